import { engineOf } from "../engines/registry";
import { asKeyLines, asLines, formatJson } from "../policy/json";
import { engineFieldsOf, type Policy } from "../policy/policy";
import { describeCall } from "../trace/call";

/** A part of the policy as text, before and after, for a line-by-line difference. */
export interface SectionDiff {
  readonly label: string;
  readonly before: string;
  readonly after: string;
}

function sectionsOf(policy: Policy): Map<string, string> {
  const tests = policy.tests.map(
    ({ call, expect, note }) => `${expect}: ${describeCall(call)}${note ? ` (${note})` : ""}`,
  );
  return new Map([
    ["Name", asLines([policy.name])],
    ...(engineOf(policy).sections?.(policy) ?? [["Rules", formatJson(engineFieldsOf(policy))] as const]),
    ["Context", asKeyLines(policy.context)],
    ["Tests", asLines(tests)],
  ]);
}

/** The parts that differ. Empty when the two policies read the same. */
export function differingSections(before: Policy, after: Policy): SectionDiff[] {
  const [old, now] = [sectionsOf(before), sectionsOf(after)];
  return [...new Set([...old.keys(), ...now.keys()])]
    .map((label) => ({ label, before: old.get(label) ?? "", after: now.get(label) ?? "" }))
    .filter((change) => change.before !== change.after);
}
