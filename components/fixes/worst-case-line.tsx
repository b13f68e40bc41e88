import { CircleHelp, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Code } from "@/components/ui/code";
import { explainWorstCase, type WorstCase } from "@/lib/effects/worst-case";
import { describeCall } from "@/lib/trace/call";
import { visible } from "@/lib/trace/visible";

/** The worst that a rule or a change lets the agent do, with an example where that is risky. */
export function WorstCaseLine({ worstCase }: { readonly worstCase: WorstCase }): ReactNode {
  const { isRisky, effects, call } = worstCase;
  const Icon = isRisky ? TriangleAlert : effects.includes("unknown") ? CircleHelp : undefined;
  return (
    <p className="flex gap-1.5 text-[13px]">
      {Icon && <Icon aria-hidden className="mt-0.5 size-3.5 shrink-0" />}
      <span className="min-w-0">
        <span className={isRisky ? "font-semibold" : "text-muted"}>
          {visible(explainWorstCase(worstCase))}
        </span>
        {isRisky && (
          <>
            {" "}
            For example: <Code>{describeCall(call)}</Code>
          </>
        )}
      </span>
    </p>
  );
}
