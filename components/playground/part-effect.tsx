import clsx from "clsx";
import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { summariseTrace, type TraceSummary } from "@/lib/effects/summary";
import { settingOf, type Policy } from "@/lib/policy/policy";
import { remembered } from "@/lib/trace/remembered";
import type { Trace } from "@/lib/trace/trace";
import { visible } from "@/lib/trace/visible";

interface PartEffectProps {
  readonly policy: Policy;
  readonly trace: Trace;
  readonly index: number;
}

const summaries = new WeakMap<Trace, TraceSummary>();

/** What one part would do. It needs the catalogue, so it is fetched on demand. */
export function PartEffect({ policy, trace, index }: PartEffectProps): ReactNode {
  const summary = remembered(summaries, trace, () => summariseTrace(trace, settingOf(policy))).parts[index];
  return (
    summary && (
      <span className={clsx("flex gap-1", summary.isRisky && "text-ink font-semibold")}>
        {summary.isRisky && <TriangleAlert aria-label="Risky:" className="mt-px size-3.25 shrink-0" />}
        It would {visible(summary.does)}.
      </span>
    )
  );
}
