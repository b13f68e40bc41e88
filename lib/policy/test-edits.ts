import { dequal } from "dequal/lite";
import type { Call } from "../trace/call";
import type { Policy, PolicyTest } from "./policy";

function keyOf({ tool, input }: Call): string {
  return JSON.stringify([tool, Object.entries(input).sort(([one], [other]) => one.localeCompare(other))]);
}

/** The policy's test of this very call, if it has one. */
export function testOf(policy: Policy, call: Call): PolicyTest | undefined {
  const key = keyOf(call);
  return policy.tests.find((test) => keyOf(test.call) === key);
}

/** Adds tests. One for a call that is tested already takes that test's place, and keeps its note unless it has one. */
export function addTests<Kind extends Policy>(policy: Kind, added: readonly PolicyTest[]): Kind {
  const tests = [...policy.tests];
  const positions = new Map(tests.map((test, index) => [keyOf(test.call), index]));
  for (const test of added) {
    const index = positions.get(keyOf(test.call)) ?? tests.length;
    positions.set(keyOf(test.call), index);
    tests[index] = { ...tests[index], ...test };
  }
  return { ...policy, tests };
}

/** Where a test stands now. Not remembered, since another tab may delete or change tests at any time. */
export function positionOfTest({ tests }: Policy, test: PolicyTest | undefined): number {
  return tests.findIndex((other) => dequal(other, test));
}

/** Another test than `old` that is for this call. */
export function rivalTest(policy: Policy, call: Call, old?: PolicyTest): PolicyTest | undefined {
  return testOf(removeTests(policy, [positionOfTest(policy, old)]), call);
}

/** Puts a test in the place of `old` and of any other test for its call. With neither there, it is added. */
export function saveTest<Kind extends Policy>(policy: Kind, test: PolicyTest, old?: PolicyTest): Kind {
  const index = positionOfTest(policy, old);
  if (index < 0 || rivalTest(policy, test.call, old)) return addTests(removeTests(policy, [index]), [test]);
  return { ...policy, tests: policy.tests.with(index, test) };
}

export function removeTests<Kind extends Policy>(policy: Kind, indexes: readonly number[]): Kind {
  const gone = new Set(indexes);
  return { ...policy, tests: policy.tests.filter((_, index) => !gone.has(index)) };
}
