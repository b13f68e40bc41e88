import type { Node } from "jsonc-parser";
import {
  itemsOf,
  nodeAt,
  parseWithFaults,
  placesIn,
  propertiesOf,
  type TextPlace,
} from "../../../policy/json-tree";
import { checkFileSize, checkRuleCount } from "../../../trace/limits";
import { RULE_LISTS, type RuleList } from "../../../trace/trace";
import { MODES, type Mode, type Source } from "../context";
import { isRejected, parseRule } from "../rules/rule";
import { SANDBOX_LISTS, SANDBOX_SWITCHES, type SandboxSettings } from "../sandbox/settings";
import { hooksIn } from "./hook-keys";
import { faultsIn, KEYS } from "./keys";
import type { Fault } from "./shape";

export interface Problem extends TextPlace {
  /** An error makes Claude Code drop the file, or refuse to start. A warning costs only the part that it names. */
  readonly severity: "error" | "warning";
  readonly code: "syntax" | "bad-value" | "not-a-rule" | "misplaced-list" | "repeated-key" | "skipped-hook";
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

/** `whyask hook --explain` and nothing else, which never decides. */
export const EXPLAINING_HOOK = /^[^;&|`(\n]*whyask[^\s;&|`(]* hook --explain( \|\| exit 1)?$/;

export function canDecideCalls({ event, action }: HookEntry): boolean {
  return (event === "PreToolUse" || event === "PermissionRequest") && !EXPLAINING_HOOK.test(action);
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
  /** @deprecated These three are for the library's users. Use the `sandbox` beside the switches. */
  readonly sandbox?: boolean;
  readonly sandboxAutoAllow?: boolean;
  readonly sandboxAllowsUnsandboxed?: boolean;
  /** Managed allow rules, directories and granting modes are withheld while a deny or ask list beside them cannot be read. */
  readonly withholdAllows: boolean;
  readonly useAutoDuringPlan?: boolean;
}

/** What a file holds, as far as it can be read. None of it is in force unless `status` is "loaded". */
export interface SettingsFile {
  readonly source: Source;
  /** Set for a further file of its source. */
  readonly path?: string;
  /** "dropped": Claude Code ignores the whole file. "fatal": it refuses to start. */
  readonly status: "loaded" | "dropped" | "fatal";
  readonly problems: readonly Problem[];
  readonly rules: readonly RuleEntry[];
  readonly defaultMode?: Mode;
  readonly additionalDirectories: readonly string[];
  readonly sandbox: SandboxSettings;
  /** @deprecated Use `sandbox`. */
  readonly sandboxExcludedCommands: readonly string[];
  readonly switches: Switches;
  /** The switches that it sets to false, which lifts them in the lower files of its source. */
  readonly switchedOff?: readonly string[];
  readonly hooks: readonly HookEntry[];
  /** Top-level keys that Claude Code does not publish. If it knows one, a wrong value there may drop the file. */
  readonly uncheckedKeys: readonly string[];
}

type ReportProblem = (
  severity: Problem["severity"],
  code: Problem["code"],
  at: { offset: number; length: number },
  message: string,
) => void;

function stringsOf(node: Node | undefined): string[] {
  return itemsOf(node).flatMap((item) => (item.type === "string" ? [String(item.value)] : []));
}

/** Managed settings load in spite of any bad value, unless a broken guard hook leaves nothing of them. */
function isNothingLeft(root: Node | undefined, faults: readonly Fault[]): boolean {
  const broken = new Set(faults.flatMap(({ path, skips }) => (skips ? [] : path)));
  return (
    [...broken].some((path) => path.startsWith("hooks")) &&
    propertiesOf(root).every(
      ({ key, value }) =>
        key === "hooks" || broken.has(key) || (value?.type === "object" && propertiesOf(value).length === 0),
    )
  );
}

function checkValues(root: Node | undefined, source: Source, report: ReportProblem): void {
  const faults = faultsIn(root);
  const isLenient = source === "managed" && !isNothingLeft(root, faults);
  for (const { node, path, complaint, skips } of faults) {
    const severity = skips || isLenient ? "warning" : "error";
    const code = skips === "hook" ? "skipped-hook" : "bad-value";
    report(severity, code, node, `"${path}" ${complaint}.`);
  }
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
  return hooksIn(root).map(({ event, group, hook }) => ({
    event,
    matcher: textAt(group, "matcher") ?? "",
    action: textAt(hook, "command") ?? textAt(hook, "url") ?? textAt(hook, "prompt") ?? "",
  }));
}

/**
 * Whether a switch is on, if the file sets it. Only managed settings load with a bad value. There, null sets
 * nothing, a quoted true or false counts as that, and any other, in the key or around it, counts as `strict`.
 */
function switchAt(root: Node | undefined, path: string, strict: boolean): boolean | undefined {
  let node = root?.type === "object" ? root : undefined;
  for (const key of path.split(".")) {
    if (node && node.type !== "object" && node.type !== "null") return strict;
    node = nodeAt(node, [key]);
  }
  if (!node || node.type === "null") return undefined;
  return /^(true|false)$/.test(String(node.value)) ? String(node.value) === "true" : strict;
}

/** A list that is no list, or of which Claude Code can use no entry. */
function isUnreadable(root: Node | undefined, list: RuleList): boolean {
  const node = nodeAt(root, ["permissions", list]);
  if (node?.type !== "array") return node !== undefined && node.type !== "null";
  return itemsOf(node).length > 0 && stringsOf(node).every((rule) => isRejected(parseRule(rule, list)));
}

/** The keys behind each switch that restricts. */
const SWITCH_KEYS = {
  managedRulesOnly: ["allowManagedPermissionRulesOnly"],
  disableAuto: ["disableAutoMode", "permissions.disableAutoMode"],
  disableBypass: ["permissions.disableBypassPermissionsMode"],
  blockReadsOutside: ["permissions.blockReadsOutsideWorkingDirectories"],
  blockWritesOutside: ["permissions.blockWritesOutsideWorkingDirectories"],
  denyInsteadOfPrompting: ["permissions.denyInsteadOfPrompting"],
  classifyAllShell: ["autoMode.classifyAllShell"],
};

function readSwitches(root: Node | undefined, source: Source): Switches {
  const restrictions = Object.entries(SWITCH_KEYS).map(([name, paths]) => [
    name,
    paths.some((path) => switchAt(root, path, true)),
  ]);
  return {
    ...(Object.fromEntries(restrictions) as Record<keyof typeof SWITCH_KEYS, boolean>),
    withholdAllows: source === "managed" && (isUnreadable(root, "deny") || isUnreadable(root, "ask")),
    useAutoDuringPlan: switchAt(root, "useAutoModeDuringPlan", false),
  };
}

/** A mode that does not exist counts as the default one. So does one that grants, while allows are withheld. */
function readMode(root: Node | undefined, { withholdAllows }: Switches): Mode | undefined {
  const node = nodeAt(root, ["permissions", "defaultMode"]);
  if (!node || node.type === "null") return undefined;
  const mode = MODES.find((name) => name === node.value) ?? "default";
  return withholdAllows && mode !== "plan" && mode !== "dontAsk" ? "default" : mode;
}

/** The switches of the sandbox that restrict when they are on. The others do when they are off. */
const RESTRICTING = /^enabled$|Only$|^failIf/;

function readSandbox(root: Node | undefined): SandboxSettings {
  const at = (path: string): Node | undefined => nodeAt(root, ["sandbox", ...path.split(".")]);
  // A `sandbox` that is no object locks the rest, and does not turn the sandbox on.
  const isLeftUnset = (path: string): boolean => !path.includes(".") && RESTRICTING.test(path) && !at(path);
  return Object.fromEntries([
    ...SANDBOX_LISTS.map((path) => [path, stringsOf(at(path))]),
    ...SANDBOX_SWITCHES.map((path) => [
      path,
      isLeftUnset(path) ? undefined : switchAt(root, `sandbox.${path}`, RESTRICTING.test(path)),
    ]),
  ]) as SandboxSettings;
}

/** Reads one settings file as Claude Code does. Throws an `InputError` only past a size limit. */
export function readSettings(text: string, source: Source, path?: string): SettingsFile {
  checkFileSize(text, path ?? `The ${source} settings file`);
  const { root, faults } = parseWithFaults(text);
  const placeOf = placesIn(text);
  const problems: Problem[] = [];
  const report: ReportProblem = (severity, code, at, message) =>
    problems.push({ severity, code, message, ...placeOf(at) });

  for (const fault of faults) report("error", "syntax", fault, fault.message);
  if (root && root.type !== "object" && faults.length === 0)
    report("error", "syntax", root, "Settings must be a JSON object: { … }.");
  checkValues(root, source, report);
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

  const switches = readSwitches(root, source);
  const sandbox = readSandbox(root);
  const isBroken = problems.some(({ severity }) => severity === "error");
  return {
    source,
    ...(path && { path }),
    status: !isBroken ? "loaded" : source === "managed" ? "fatal" : "dropped",
    problems,
    rules,
    defaultMode: readMode(root, switches),
    additionalDirectories: switches.withholdAllows
      ? []
      : stringsOf(nodeAt(root, ["permissions", "additionalDirectories"])),
    sandbox,
    sandboxExcludedCommands: sandbox.excludedCommands,
    switches: {
      ...switches,
      sandbox: sandbox.enabled,
      sandboxAutoAllow: sandbox.autoAllowBashIfSandboxed,
      sandboxAllowsUnsandboxed: sandbox.allowUnsandboxedCommands,
    },
    switchedOff: Object.entries(SWITCH_KEYS).flatMap(([name, paths]) =>
      paths.every((key) => switchAt(root, key, true) === false) ? name : [],
    ),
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
      .filter((key) => key !== HOOKS_LEFT_OUT && !KEYS.has(key)),
  };
}
