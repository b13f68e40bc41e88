import { getNodeValue } from "jsonc-parser";
import { SOURCE_PATHS, SOURCES, type Source } from "../engines/claude/context";
import { repairSettings } from "../engines/claude/settings/repair";
import { readSettings } from "../engines/claude/settings/settings";
import {
  DEFAULT_INSTALL,
  hookGroup,
  isOurGroup,
  type HookEvent,
  type HookInstall,
} from "../engines/harness/hook-settings";
import { InputError } from "../trace/input-error";
import { editJsonArray, type Item } from "./json-edit";
import type { ClaudePolicy, Policy } from "./policy";
import { entriesIn } from "./rule-lists";

export interface ExportedSettings {
  /** Strict JSON that Claude Code loads. */
  readonly text: string;
  /** Where the file belongs. */
  readonly path: string;
  readonly fileName: string;
  /** Set when the text installs `whyask hook`, which needs the policy file in place too. */
  readonly hook?: HookEvent;
  /** How the text differs from the policy's own, and why. */
  readonly notes: readonly string[];
}

/** Settings text with `whyask hook` installed for the event, in the place of an earlier install. */
function withHook(text: string, event: HookEvent, install: HookInstall): string {
  const value = hookGroup(event, install);
  const isSame = ({ node }: Item): boolean =>
    JSON.stringify(node && getNodeValue(node)) === JSON.stringify(value);
  return editJsonArray(text, ["hooks", event], (groups) =>
    groups.some(isSame)
      ? groups
      : [...groups.filter(({ node }) => !isOurGroup(node && getNodeValue(node))), { value }],
  );
}

/** The sources that have something to export. A harness policy's hook can go in any. */
export function exportableSources(policy: Policy): Source[] {
  return SOURCES.filter((source) => policy.kind === "harness" || policy.settings[source] !== undefined);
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

/** One source's settings file. With no edit and no exception, that is the imported text, byte for byte. */
export function exportSettings(policy: Policy, source: Source, install = DEFAULT_INSTALL): ExportedSettings {
  const path = SOURCE_PATHS[source];
  const file = { path, fileName: /[\w.-]+\.json$/.exec(path)?.[0] ?? "settings.json" };
  const needsFile = `The hook reads the policy file from ${install.policyFile}, so save it there.`;
  if (policy.kind === "harness") {
    const unattended = install.unattended ?? policy.harness.mode === "full-auto";
    return {
      ...file,
      text: withHook("", "PreToolUse", { ...install, unattended }),
      hook: "PreToolUse",
      notes: [needsFile],
    };
  }
  const { text, notes } = loadable(policy.settings[source] ?? "", source);
  if (!hasExceptionIn(policy, source)) return { ...file, text, notes };
  const hook = "PermissionRequest";
  return {
    ...file,
    text: withHook(text, hook, install),
    hook,
    notes: [...notes, `A hook answers for the exceptions. ${needsFile}`],
  };
}
