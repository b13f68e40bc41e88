import type { TestResult } from "../policy/run-tests";
import { describeCall } from "../trace/call";
import { explainTrace } from "../trace/explain";
import type { Location, Remark } from "./results/report";

export function remarkOfFailure({ test, trace, error = "" }: TestResult, at: Location): Remark {
  const call = describeCall(test.call);
  const found = trace
    ? `gets ${trace.outcome.decision} in ${trace.mode} mode.`
    : `cannot be judged. ${error}`;
  return {
    id: "test-failed",
    severity: "error",
    at,
    message: ["A test expects ", test.expect, " for ", { code: call }, `, which ${found}`],
    details: [
      ...(trace ? [explainTrace(trace)] : []),
      ...(test.note ? [["Its note: ", { code: test.note }]] : []),
    ],
    subject: call,
  };
}
