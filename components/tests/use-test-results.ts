import { useMemo } from "react";
import { deciderFor } from "@/lib/policy/judge";
import type { Policy } from "@/lib/policy/policy";
import { runTests, type TestResult } from "@/lib/policy/run-tests";

export function useTestResults(policy: Policy): readonly TestResult[] {
  // Compiled inside each test, so that a policy that cannot be compiled fails its tests with the reason.
  return useMemo(() => runTests(policy.tests, (call) => deciderFor(policy)(call)), [policy]);
}
