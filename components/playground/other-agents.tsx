import { useCallback, type ReactNode } from "react";
import { useAnalysis } from "@/components/analysis/use-analysis";
import { DecisionBadge } from "@/components/ui/decision-badge";
import type { VerdictElsewhere } from "@/lib/engines/analysers";
import type { Policy } from "@/lib/policy/policy";
import type { Call } from "@/lib/trace/call";

/** The same command under this policy's translation for each other agent. Nothing, where it has none. */
export function OtherAgents({ policy, call }: { readonly policy: Policy; readonly call: Call }): ReactNode {
  const { result = [], isStale } = useAnalysis<VerdictElsewhere[]>(
    useCallback((analyst) => analyst.verdictsElsewhere(policy, call), [policy, call]),
  );
  return (
    result.length > 0 && (
      <p
        role="group"
        aria-label="In other agents"
        aria-busy={isStale}
        className="text-muted flex flex-wrap items-center gap-x-3 gap-y-1.5 px-1 text-[13px]"
      >
        <span className="basis-full">With these rules exported to another agent:</span>
        {result.map(({ agent, release, decision, isSandboxed }) => (
          <span key={agent} title={`${agent} ${release}`} className="flex items-center gap-1.5">
            {agent} <DecisionBadge decision={decision} /> {isSandboxed && "in its sandbox"}
          </span>
        ))}
      </p>
    )
  );
}
