import type { ReactNode } from "react";
import { Prose } from "@/components/ui/code";
import type { Policy } from "@/lib/policy/policy";
import { useAdvice } from "@/lib/store/decide";
import { explainAdvice } from "@/lib/trace/advice";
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
      {explainAdvice(advice, trace).map((words, index) => (
        <p key={index} className="text-[15px] leading-6.5">
          <Prose>{words}</Prose>{" "}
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
