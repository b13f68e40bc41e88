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

export function changeTest<Kind extends Policy>(policy: Kind, index: number, test: PolicyTest): Kind {
  return { ...policy, tests: policy.tests.with(index, test) };
}

export function removeTests<Kind extends Policy>(policy: Kind, indexes: readonly number[]): Kind {
  const gone = new Set(indexes);
  return { ...policy, tests: policy.tests.filter((_, index) => !gone.has(index)) };
}
