import { getNodeValue, type Node } from "jsonc-parser";
import { nodeAt, parseWithFaults, placesIn, type TextPlace } from "../../../policy/json-tree";
import { checkFileSize, checkRuleCount } from "../../../trace/limits";
import { RULE_LISTS, type RuleList } from "../../../trace/trace";
import type { Mode, Source } from "../context";
import { SANDBOX_LISTS, SANDBOX_SWITCHES, type SandboxSettings } from "../sandbox/settings";
import { CHECKED_KEYS } from "./keys";

export interface Problem extends TextPlace {
  /** An error makes Claude Code drop the file, or refuse to start. A warning costs only the part that it names. */
  readonly severity: "error" | "warning";
  readonly code: "syntax" | "bad-value" | "not-a-rule" | "misplaced-list" | "repeated-key";
  readonly message: string;
}

export interface RuleEntry extends TextPlace {
  readonly text: string;
  readonly list: RuleList;
  /** Its position in the JSON array. */
  readonly index: number;
}

export interface HookEntry {
  readonly event: string;
  readonly matcher: string;
  /** The command, URL or prompt. It is listed and never run. */
  readonly action: string;
}

export function canDecideCalls({ event }: HookEntry): boolean {
  return event === "PreToolUse" || event === "PermissionRequest";
}

/** The keys besides rules and modes that change a decision. */
export interface Switches {
  readonly managedRulesOnly: boolean;
  readonly disableAuto: boolean;
  readonly disableBypass: boolean;
  readonly blockReadsOutside: boolean;
  readonly blockWritesOutside: boolean;
  readonly denyInsteadOfPrompting: boolean;
  readonly classifyAllShell: boolean;
  /** Managed allow rules are withheld while a deny or ask list beside them cannot be read. */
  readonly withholdAllows: boolean;
  readonly useAutoDuringPlan?: boolean;
}

/** What a file holds, as far as it can be read. None of it is in force unless `status` is "loaded". */
export interface SettingsFile {
  readonly source: Source;
  /** "dropped": Claude Code ignores the whole file. "fatal": it refuses to start. */
  readonly status: "loaded" | "dropped" | "fatal";
  readonly problems: readonly Problem[];
  readonly rules: readonly RuleEntry[];
  readonly defaultMode?: Mode;
  readonly additionalDirectories: readonly string[];
  readonly sandbox: SandboxSettings;
  readonly switches: Switches;
  readonly hooks: readonly HookEntry[];
  /** Top-level keys that we do not validate. A wrong type in one may still make Claude Code drop the file. */
  readonly uncheckedKeys: readonly string[];
}

type ReportProblem = (
  severity: Problem["severity"],
  code: Problem["code"],
  at: { offset: number; length: number },
  message: string,
) => void;

function propertiesOf(node: Node | undefined): { key: string; keyNode: Node; value?: Node }[] {
  if (node?.type !== "object") return [];
  return (node.children ?? []).flatMap(({ children: [keyNode, value] = [] }) =>
    keyNode ? [{ key: String(keyNode.value), keyNode, value }] : [],
  );
}

function itemsOf(node: Node | undefined): Node[] {
  return node?.type === "array" ? (node.children ?? []) : [];
}

function stringsOf(node: Node | undefined): string[] {
  return itemsOf(node).flatMap((item) => (item.type === "string" ? [String(item.value)] : []));
}

/** Reports each bad value, and returns the keys that have one. */
function checkValues(
  root: Node | undefined,
  severity: Problem["severity"],
  report: ReportProblem,
): Set<string> {
  const invalid = new Set<string>();
  for (const { path, schema, expected } of CHECKED_KEYS) {
    const node = nodeAt(root, path);
    if (!node || schema.safeParse(getNodeValue(node)).success) continue;
    invalid.add(path.join("."));
    report(severity, "bad-value", node, `"${path.join(".")}" must be ${expected}.`);
  }
  return invalid;
}

/** Where people put rules that Claude Code never reads, and the list that each was meant to be. */
export const MISPLACED_LISTS: readonly { path: readonly string[]; list: RuleList }[] = [
  ...RULE_LISTS.flatMap((list) => [
    { path: [list], list },
    { path: ["permissions", list.charAt(0).toUpperCase() + list.slice(1)], list },
  ]),
  ...[[], ["permissions"]].flatMap((parent) => [
    { path: [...parent, "allowedTools"], list: "allow" as const },
    { path: [...parent, "disallowedTools"], list: "deny" as const },
  ]),
];

/** A link leaves hooks out. Under this key it names those of their events that can change a verdict. */
export const HOOKS_LEFT_OUT = "whyaskHooksLeftOut";

function checkIgnoredKeys(root: Node | undefined, report: ReportProblem): void {
  const inPermissions = propertiesOf(nodeAt(root, ["permissions"]));
  for (const { key, keyNode } of propertiesOf(root))
    if (/^(allow|ask|deny|defaultMode|additionalDirectories)$/.test(key))
      report("warning", "misplaced-list", keyNode, `Claude Code ignores "${key}" outside "permissions".`);
  for (const { key, keyNode } of inPermissions)
    if (/^(allow|ask|deny)$/i.test(key) && key !== key.toLowerCase())
      report(
        "warning",
        "misplaced-list",
        keyNode,
        `Claude Code ignores "${key}". The key is "${key.toLowerCase()}".`,
      );
  for (const { key, keyNode } of [...propertiesOf(root), ...inPermissions])
    if (key === "allowedTools" || key === "disallowedTools")
      report(
        "warning",
        "misplaced-list",
        keyNode,
        `Claude Code ignores "${key}". The list is "${key === "allowedTools" ? "allow" : "deny"}", inside "permissions".`,
      );
  for (const properties of [propertiesOf(root), inPermissions]) {
    const lastOf = new Map(properties.map(({ key, keyNode }) => [key, keyNode]));
    for (const { key, keyNode } of properties)
      if (lastOf.get(key) !== keyNode)
        report("warning", "repeated-key", keyNode, `"${key}" is repeated, and only the last one counts.`);
  }
}

function readHooks(root: Node | undefined): HookEntry[] {
  const textAt = (node: Node, key: string): string | undefined => nodeAt(node, [key])?.value?.toString();
  return propertiesOf(nodeAt(root, ["hooks"])).flatMap(({ key: event, value }) =>
    itemsOf(value).flatMap((group) =>
      itemsOf(nodeAt(group, ["hooks"])).map((hook) => ({
        event,
        matcher: textAt(group, "matcher") ?? "",
        action: textAt(hook, "command") ?? textAt(hook, "url") ?? textAt(hook, "prompt") ?? "",
      })),
    ),
  );
}

function readSwitches(root: Node | undefined, invalid: ReadonlySet<string>): Switches {
  const valueAt = (path: string): unknown => nodeAt(root, path.split("."))?.value;
  // Only managed settings load with a bad value, and then it counts as the restrictive one.
  const isOn = (path: string): boolean =>
    valueAt(path) === true || valueAt(path) === "disable" || invalid.has(path);
  const choice = (path: string): boolean | undefined =>
    valueAt(path) === undefined ? undefined : valueAt(path) === true;
  return {
    managedRulesOnly: isOn("allowManagedPermissionRulesOnly"),
    disableAuto: isOn("disableAutoMode") || isOn("permissions.disableAutoMode"),
    disableBypass: isOn("permissions.disableBypassPermissionsMode"),
    blockReadsOutside: isOn("permissions.blockReadsOutsideWorkingDirectories"),
    blockWritesOutside: isOn("permissions.blockWritesOutsideWorkingDirectories"),
    denyInsteadOfPrompting: isOn("permissions.denyInsteadOfPrompting"),
    classifyAllShell: isOn("autoMode.classifyAllShell"),
    withholdAllows: invalid.has("permissions.deny") || invalid.has("permissions.ask"),
    useAutoDuringPlan: choice("useAutoModeDuringPlan"),
  };
}

function readSandbox(root: Node | undefined): SandboxSettings {
  const at = (path: string): Node | undefined => nodeAt(root, ["sandbox", ...path.split(".")]);
  return Object.fromEntries([
    ...SANDBOX_LISTS.map((path) => [path, stringsOf(at(path))]),
    ...SANDBOX_SWITCHES.map((path) => [path, at(path) && at(path)?.value === true]),
  ]) as SandboxSettings;
}

/** Reads one settings file as Claude Code does. Throws an `InputError` only past a size limit. */
export function readSettings(text: string, source: Source): SettingsFile {
  checkFileSize(text, `The ${source} settings file`);
  const { root, faults } = parseWithFaults(text);
  const placeOf = placesIn(text);
  const problems: Problem[] = [];
  const report: ReportProblem = (severity, code, at, message) =>
    problems.push({ severity, code, message, ...placeOf(at) });

  for (const fault of faults) report("error", "syntax", fault, fault.message);
  if (root && root.type !== "object" && faults.length === 0)
    report("error", "syntax", root, "Settings must be a JSON object: { … }.");
  const invalid = checkValues(root, source === "managed" ? "warning" : "error", report);
  checkIgnoredKeys(root, report);

  const rules: RuleEntry[] = [];
  for (const list of RULE_LISTS) {
    const items = itemsOf(nodeAt(root, ["permissions", list]));
    checkRuleCount(rules.length + items.length);
    items.forEach((item, index) => {
      if (item.type === "string") rules.push({ text: String(item.value), list, index, ...placeOf(item) });
      else report("warning", "not-a-rule", item, "A rule must be a string, so this entry is skipped.");
    });
  }

  const mode = nodeAt(root, ["permissions", "defaultMode"])?.value as Mode | "manual" | undefined;
  const isBroken = problems.some(({ severity }) => severity === "error");
  return {
    source,
    status: !isBroken ? "loaded" : source === "managed" ? "fatal" : "dropped",
    problems,
    rules,
    defaultMode: mode === "manual" || invalid.has("permissions.defaultMode") ? "default" : mode,
    additionalDirectories: stringsOf(nodeAt(root, ["permissions", "additionalDirectories"])),
    sandbox: readSandbox(root),
    switches: readSwitches(root, invalid),
    hooks: [
      ...readHooks(root),
      ...stringsOf(nodeAt(root, [HOOKS_LEFT_OUT])).map((event) => ({
        event,
        matcher: "",
        action: "(left out of the link)",
      })),
    ],
    uncheckedKeys: propertiesOf(root)
      .map(({ key }) => key)
      .filter((key) => key !== HOOKS_LEFT_OUT && !CHECKED_KEYS.some(({ path }) => path[0] === key)),
  };
}
