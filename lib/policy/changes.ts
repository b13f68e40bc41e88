import { SOURCES } from "../engines/claude/context";
import { describeCall } from "../trace/call";
import type { Policy } from "./policy";

/** A part of the policy as text, before and after, for a line-by-line difference. */
export interface Change {
  readonly label: string;
  readonly before: string;
  readonly after: string;
}

function lines(items: readonly string[]): string {
  return items.map((item) => `${item}\n`).join("");
}

function fields(object: object): string {
  return lines(
    Object.entries(object)
      .flatMap(([key, value]) => (value === undefined ? [] : [`${key}: ${value}`]))
      .sort(),
  );
}

function ruleSections(policy: Policy): [string, string][] {
  if (policy.kind === "harness") {
    const { mode, safeCommands, dangerousPatterns, allowlist, guardian } = policy.harness;
    return [
      ["Mode", lines([mode])],
      ["Dangerous patterns", lines(dangerousPatterns)],
      ["Safe commands", lines(safeCommands)],
      ["Allowlist", lines(allowlist)],
      ["Guardian", fields(guardian)],
    ];
  }
  return [
    ...SOURCES.map((source): [string, string] => [`The ${source} settings`, policy.settings[source] ?? ""]),
    [
      "Families",
      lines(policy.families.map(({ source, list, template }) => `${list} ${template} (${source})`)),
    ],
    ["Exceptions", lines(policy.exceptions.map(({ ask, except }) => `ask ${ask}, except ${except}`))],
  ];
}

function sectionsOf(policy: Policy): Map<string, string> {
  const tests = policy.tests.map(
    ({ call, expect, note }) => `${expect}: ${describeCall(call)}${note ? ` (${note})` : ""}`,
  );
  return new Map([
    ["Name", lines([policy.name])],
    ...ruleSections(policy),
    ["Context", fields(policy.context)],
    ["Tests", lines(tests)],
  ]);
}

/** The parts that differ. Empty when the two policies read the same. */
export function changesBetween(before: Policy, after: Policy): Change[] {
  const [old, now] = [sectionsOf(before), sectionsOf(after)];
  return [...new Set([...old.keys(), ...now.keys()])]
    .map((label) => ({ label, before: old.get(label) ?? "", after: now.get(label) ?? "" }))
    .filter((change) => change.before !== change.after);
}
