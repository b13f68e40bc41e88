import { InputError } from "../trace/input-error";
import type { Decide, Trace } from "../trace/trace";
import type { PolicyTest } from "./policy";

export interface TestResult {
  readonly test: PolicyTest;
  readonly passed: boolean;
  /** Absent when the call could not be judged. `error` then says why. */
  readonly trace?: Trace;
  readonly error?: string;
}

export function runTests(tests: readonly PolicyTest[], decide: Decide): TestResult[] {
  return tests.map((test) => {
    try {
      const trace = decide(test.call);
      return { test, trace, passed: trace.outcome.decision === test.expect };
    } catch (error) {
      if (error instanceof InputError) return { test, passed: false, error: error.message };
      throw error;
    }
  });
}
