import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Headline } from "@/components/compare/comparison-view";
import { CallLink } from "@/components/ui/call-link";
import { Prose } from "@/components/ui/code";
import type { ReviewedFix } from "@/lib/analysis/fixes/fixes";
import type { Goal } from "@/lib/analysis/fixes/proposal";
import { describeCall, type Call } from "@/lib/trace/call";
import { EditList } from "./edit-list";
import { GateNotes } from "./gate-notes";
import { TestOutcome } from "./test-outcome";

const SIDE_EFFECTS_SHOWN = 2;

interface FixCardProps {
  readonly fix: ReviewedFix;
  readonly call: Call;
  readonly goal: Goal;
  /** Its buttons. */
  readonly children: ReactNode;
}

function OtherCalls({
  title,
  calls,
}: {
  readonly title: string;
  readonly calls: readonly Call[];
}): ReactNode {
  return (
    calls.length > 0 && (
      <div className="flex flex-col gap-1">
        <p className="font-semibold">{title}</p>
        {calls.slice(0, SIDE_EFFECTS_SHOWN).map((call, index) => (
          <CallLink key={index} call={call} />
        ))}
      </div>
    )
  );
}

export function FixCard({ fix, call, goal, children }: FixCardProps): ReactNode {
  const { looser, stricter } = fix.comparison;
  const besides = (shifts: typeof looser): Call[] =>
    shifts.map((shift) => shift.call).filter((other) => !describeCall(call).includes(describeCall(other)));
  return (
    <div className="flex flex-col gap-2 text-[13px]">
      <h3 className="text-sm font-semibold">{fix.title}</h3>
      {fix.worstCase?.isRisky && <GateNotes gated={fix} />}
      <EditList cutsFamilies edits={fix.edits} />
      {!fix.worstCase?.isRisky && <GateNotes gated={fix} />}
      {fix.caution && (
        <p className="flex gap-1.5">
          <TriangleAlert aria-hidden className="mt-0.5 size-3.5 shrink-0" />
          <span className="min-w-0">
            <Prose>{fix.caution}</Prose>
          </span>
        </p>
      )}
      <TestOutcome tests={fix.tests} />
      <OtherCalls title={goal === "allow" ? "It also lets through" : "It loosens"} calls={besides(looser)} />
      <OtherCalls title={goal === "deny" ? "It also blocks" : "It also asks for"} calls={besides(stricter)} />
      {looser.length === 0 && <Headline comparison={fix.comparison} />}
      <div className="mt-1 flex flex-wrap gap-2">{children}</div>
    </div>
  );
}
