import type { Node } from "jsonc-parser";
import { itemsOf, nodeAt, propertiesOf } from "../../../policy/json-tree";
import { words } from "../word-lists";
import {
  all,
  BOOLEAN,
  keyed,
  listOf,
  mapOf,
  number,
  object,
  OBJECT,
  oneOf,
  orNull,
  skipped,
  STRING,
  STRINGS,
  tagged,
  value,
  WEB_ADDRESS,
  type Fault,
  type Shape,
} from "./shape";

/** Events whose hooks can stop a call. Claude Code would rather drop the file than run without one of them. */
const GUARD_EVENTS = words("PreToolUse PermissionRequest PreSkillShellCommand");

const OTHER_EVENTS = words(`
  ConfigChange CwdChanged DirectoryAdded Elicitation ElicitationResult FileChanged InstructionsLoaded Interrupt
  MessageDisplay Notification PermissionDenied PostCompact PostModelSwitch PostToolBatch PostToolUse
  PostToolUseFailure PreCompact PreModelSwitch SessionEnd SessionStart Setup Stop StopFailure SubagentStart
  SubagentStop TaskCompleted TaskCreated TeammateIdle UserPromptExpansion UserPromptSubmit WorktreeCreate
  WorktreeRemove`);

export const HOOK_EVENTS: ReadonlySet<string> = new Set([...GUARD_EVENTS, ...OTHER_EVENTS]);

const IN_ANY_HOOK = {
  "if statusMessage": STRING,
  once: BOOLEAN,
  timeout: number("a number of seconds above 0", (seconds) => seconds > 0),
};
const onFailure = oneOf("continue block");

export const HOOK = tagged("type", {
  command: object(
    {
      ...IN_ANY_HOOK,
      "command rewakeMessage rewakeSummary": STRING,
      args: STRINGS,
      shell: oneOf("bash powershell"),
      onFailure,
      "async asyncRewake": BOOLEAN,
    },
    "command",
  ),
  prompt: object({ ...IN_ANY_HOOK, "prompt model": STRING, continueOnBlock: BOOLEAN }, "prompt"),
  agent: object({ ...IN_ANY_HOOK, "prompt model": STRING }, "prompt"),
  http: object(
    { ...IN_ANY_HOOK, url: WEB_ADDRESS, onFailure, headers: mapOf(STRING), allowedEnvVars: STRINGS },
    "url",
  ),
  mcp_tool: object({ ...IN_ANY_HOOK, "server tool": STRING, input: OBJECT }, "server tool"),
});

const GROUP_LIST = 'a list of objects, each with a "hooks" list';
const GROUPS = listOf(object({ matcher: STRING, hooks: listOf(HOOK) }, "hooks"), GROUP_LIST);

/** For a guard the list stands or falls as a whole. For another event each entry does. */
const GUARD_GROUPS = all(
  value(GROUP_LIST, (list) => itemsOf(list).every((group) => nodeAt(group, ["hooks"]))),
  GROUPS,
);

const NO_EVENT: Shape = (node, path) => [
  { node: node.parent?.children?.[0] ?? node, path, complaint: "is not a hook event", skips: "hook" },
];

const BY_EVENT = keyed((event) =>
  GUARD_EVENTS.has(event)
    ? orNull(GUARD_GROUPS)
    : OTHER_EVENTS.has(event)
      ? skipped(orNull(GROUPS), "hook")
      : NO_EVENT,
);

export const HOOKS: Shape = orNull((node, path) => {
  if (node.type === "object") return BY_EVENT(node, path);
  const mayHoldGuard = itemsOf(node).some(({ type }) => type === "object");
  const complaint = "must be an object with a key for each event";
  return [{ node, path, complaint, skips: mayHoldGuard ? undefined : "hook" }];
});

export interface HookNodes {
  readonly event: string;
  readonly group: Node;
  readonly hook: Node;
}

/** Each hook that stands where a hook should, whether or not it is valid. */
export function hooksIn(root: Node | undefined): HookNodes[] {
  return propertiesOf(nodeAt(root, ["hooks"])).flatMap(({ key: event, value }) =>
    itemsOf(value).flatMap((group) =>
      itemsOf(nodeAt(group, ["hooks"])).map((hook) => ({ event, group, hook })),
    ),
  );
}

/** How many levels below a key Claude Code looks for a hook that is out of place. */
const STRAY_DEPTH = 3;

/** Where it does not look. Most of these keys hold names of the user's choosing. */
const NOT_SEARCHED = words(`
  additionalMarketplaces attributionProjectPolicy availableModelsMatch deniedModels enabledPlugins env
  extraKnownMarketplaces lockedEffortLevel lspServers managedMcpServers mcpServers modelSettings pluginConfigs
  skillOverrides`);
const RULE_LIST = /^permissions\.(allow|ask|deny)$/;

function looksLikeGroup(node: Node): boolean {
  const hooks = nodeAt(node, ["hooks"]);
  if (hooks?.type !== "object") return itemsOf(hooks).length > 0;
  return nodeAt(node, ["matcher"]) !== undefined || nodeAt(hooks, ["type"])?.type === "string";
}

function strayGroup(node: Node, path: string): Fault[] {
  return [{ node, path, complaint: 'looks like a hook, and belongs in the list of an event under "hooks"' }];
}

/** Under the name of an event that guards nothing, a group is known to be harmless and `countsGroups` is off. */
function straysIn(node: Node, path: string, depth: number, countsGroups: boolean): Fault[] {
  if (depth < 0 || RULE_LIST.test(path)) return [];
  if (countsGroups && looksLikeGroup(node)) return strayGroup(node, path);
  return [
    ...itemsOf(node).flatMap((item, index) => straysIn(item, `${path}[${index}]`, depth - 1, countsGroups)),
    ...propertiesOf(node).flatMap(({ key, value }) =>
      value ? straysAt(key, value, `${path}.${key}`, depth - 1, countsGroups) : [],
    ),
  ];
}

function straysAt(key: string, node: Node, path: string, depth: number, countsGroups: boolean): Fault[] {
  const isEmpty = node.type === "null" || (node.type === "array" && itemsOf(node).length === 0);
  if (GUARD_EVENTS.has(key) && !isEmpty) return [{ node, path, complaint: 'belongs directly under "hooks"' }];
  if (NOT_SEARCHED.has(key) && !path.startsWith("hooks")) return [];
  return straysIn(node, path, depth, countsGroups && !OTHER_EVENTS.has(key));
}

const STRAYS_IN_EVENTS = keyed(
  (event) => (node, path) =>
    straysIn(node, path, STRAY_DEPTH, !HOOK_EVENTS.has(event) && node.type !== "array"),
);

/** Whatever looks like a guard, and stands where it would never run. Even under an unknown key it drops the file. */
export const STRAY_HOOKS: Shape = keyed((key) => (node, path) => {
  if (OTHER_EVENTS.has(key)) {
    const strays = straysAt(key, node, path, STRAY_DEPTH, false);
    return [...strays, { node, path, complaint: 'belongs directly under "hooks"', skips: "hook" }];
  }
  if (key !== "hooks") return straysAt(key, node, path, STRAY_DEPTH, true);
  if (node.type !== "object") return straysIn(node, path, STRAY_DEPTH, true);
  return looksLikeGroup(node) ? strayGroup(node, path) : STRAYS_IN_EVENTS(node, path);
});
