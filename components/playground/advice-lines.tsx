import type { ReactNode } from "react";
import { Prose } from "@/components/ui/code";
import type { Policy } from "@/lib/policy/policy";
import { useAdvice } from "@/lib/store/decide";
import { explainMissed } from "@/lib/trace/advice";
import type { Trace } from "@/lib/trace/trace";

/** The rules that were meant for the call and miss it, and then what would make it run. */
export function AdviceLines({
  policy,
  trace,
}: {
  readonly policy: Policy;
  readonly trace: Trace;
}): ReactNode {
  const advice = useAdvice(policy, trace);
  return (
    <>
      {explainMissed(advice, trace).map((missed, index) => (
        <p key={index} className="text-[15px] leading-6.5">
          <Prose>{missed}</Prose>{" "}
        </p>
      ))}
      {advice.remedy && (
        <p className="text-muted leading-6">
          <Prose>{advice.remedy}</Prose>{" "}
        </p>
      )}
    </>
  );
}
