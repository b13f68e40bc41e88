import { getNodeValue } from "jsonc-parser";
import { editJsonArray, type Item } from "../../../policy/json-edit";
import { itemsOf, nodeAt } from "../../../policy/json-tree";
import { InputError } from "../../../trace/input-error";
import type { ExportedSettings, HookEvent, HookInstall, SettingsExport } from "../../engine";
import { SOURCE_PATHS, SOURCES, type Source } from "../context";
import type { ClaudePolicy } from "../policy";
import { entriesIn } from "../read-policy";
import { repairSettings } from "../settings/repair";
import { EXPLAINING_HOOK, readSettings } from "../settings/settings";
import { withoutHiddenValues } from "./hidden-values";
import { explainingGroup, hookGroup, isEarlierInstall, policyPathOf, type HookGroup } from "./hook";

const WITHOUT_WHYASK: Record<HookEvent, string> = {
  PreToolUse: "every call is blocked",
  PermissionRequest: "the prompts stay",
};
const HIDDEN_NOTE =
  "The values that whyask open hides, such as those in env, are left out. Do not replace the real file with this one.";
const HOW_TO_INSTALL =
  'To install it, run "npm ci", "npm pack" and "npm install -g ./whyask-*.tgz" in a checkout of whyask.';

/** Settings text with `whyask hook` installed for the event, in the place of an earlier install. */
function withHook(
  text: string,
  event: HookEvent,
  value: HookGroup,
  isEarlier = ({ node }: Item): boolean => isEarlierInstall(node && getNodeValue(node), value),
): string {
  const isSame = ({ node }: Item): boolean =>
    JSON.stringify(node && getNodeValue(node)) === JSON.stringify(value);
  return editJsonArray(text, ["hooks", event], (groups) =>
    groups.some(isSame) ? groups : [...groups.filter((group) => !isEarlier(group)), { value }],
  );
}

function fileOf(source: Source): Pick<ExportedSettings, "path" | "fileName"> {
  const path = SOURCE_PATHS[source];
  return { path, fileName: /[\w.-]+\.json$/.exec(path)?.[0] ?? "settings.json" };
}

function hasExceptionIn(policy: ClaudePolicy, source: Source): boolean {
  const asks = entriesIn(policy, { source, list: "ask" });
  return policy.exceptions.some(({ ask }) => asks.some(({ text }) => text === ask));
}

/** The text itself if Claude Code loads it, else repaired, else an `InputError` with the first cause. */
function loadable(given: string, source: Source): { text: string; notes: string[] } {
  if (given.trim() === "") return { text: "{}\n", notes: [] };
  const repaired = repairSettings(given);
  const text = repaired ?? given;
  const error = readSettings(text, source).problems.find(({ severity }) => severity === "error");
  if (error)
    throw new InputError(
      `Claude Code would not load the ${source} settings, so they are not exported. Line ${error.line}, column ${error.column}: ${error.message}`,
    );
  const note =
    "Comments and stray commas were taken out, since Claude Code would ignore the file. Its rules will be in force.";
  return { text, notes: repaired === undefined ? [] : [note] };
}

/** The settings text with `whyask hook` installed in it. */
export function exportWithHook(
  text: string,
  source: Source,
  hook: HookEvent,
  install: HookInstall,
): ExportedSettings {
  const group = hookGroup(hook, install, source);
  const path = policyPathOf(install, source).replace(/^\$CLAUDE_PROJECT_DIR\/(.*)/s, "$1 in the project");
  const notes = [
    `The hook reads the policy file from ${path}, so save it there.`,
    `whyask must be installed on every machine that uses these settings, or ${WITHOUT_WHYASK[hook]}. ${HOW_TO_INSTALL}`,
  ];
  return { ...fileOf(source), text: withHook(text, hook, group), hook, notes };
}

/** The settings text with `whyask hook --explain` in it, in the place of an earlier install. */
export function withExplainingHook(text: string, source: Source, program: string): string {
  const value = explainingGroup(program, source);
  const isEarlier = ({ node }: Item): boolean => {
    const hooks = itemsOf(nodeAt(node, ["hooks"]));
    return hooks.length === 1 && EXPLAINING_HOOK.test(String(nodeAt(hooks[0], ["command"])?.value));
  };
  return withHook(text, "PreToolUse", value, isEarlier);
}

export const CLAUDE_EXPORT: SettingsExport<ClaudePolicy> = {
  sources: ({ settings }) => SOURCES.filter((source) => settings[source] !== undefined),
  installsHook: hasExceptionIn,

  /** With no edit and no exception, this is the imported text, byte for byte. */
  file(policy, source: Source, install) {
    const { text: loaded, notes } = loadable(policy.settings[source] ?? "", source);
    const text = withoutHiddenValues(loaded);
    if (text !== loaded) notes.push(HIDDEN_NOTE);
    if (!hasExceptionIn(policy, source)) return { ...fileOf(source), text, notes };
    const hooked = exportWithHook(text, source, "PermissionRequest", install);
    return { ...hooked, notes: [...notes, "A hook answers for the exceptions.", ...hooked.notes] };
  },
};
