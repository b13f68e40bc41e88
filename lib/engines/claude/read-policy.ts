import { remembered } from "../../trace/remembered";
import type { Decide, RuleList } from "../../trace/trace";
import { compileFiles } from "./compile";
import type { CompiledClaude } from "./compiled";
import type { Source } from "./context";
import { withExceptions } from "./exceptions";
import type { ClaudePolicy } from "./policy";
import { allFilesOf } from "./settings/all-files";
import { readSettings, type RuleEntry, type SettingsFile } from "./settings/settings";

const lastRead = new Map<Source, { text: string; file: SettingsFile }>();

/** One source's file as Claude Code reads it. An edit leaves the other sources as they were, so the last is kept. */
export function settingsFileOf({ settings }: ClaudePolicy, source: Source): SettingsFile {
  const text = settings[source] ?? "";
  const last = lastRead.get(source);
  const file = last?.text === text ? last.file : readSettings(text, source);
  lastRead.set(source, { text, file });
  return file;
}

/** Every file, from the highest precedence down. */
export function settingsFilesOf(policy: ClaudePolicy): SettingsFile[] {
  return allFilesOf(policy).map(({ source, path, text }) =>
    path ? readSettings(text, source, path) : settingsFileOf(policy, source),
  );
}

/** One list as it is written, whether or not its file is in force. */
export function entriesIn(
  policy: ClaudePolicy,
  { source, list }: { readonly source: Source; readonly list: RuleList },
): RuleEntry[] {
  return settingsFileOf(policy, source).rules.filter((entry) => entry.list === list);
}

const compiledPolicies = new WeakMap<ClaudePolicy, CompiledClaude>();

/** The policy's files, rules and mode in force. */
export function compiledFor(policy: ClaudePolicy): CompiledClaude {
  return remembered(compiledPolicies, policy, () => compileFiles(settingsFilesOf(policy), policy.context));
}

/** Decides as Claude Code does, with `whyask hook` answering for the policy's exceptions. */
export function claudeDecider(policy: ClaudePolicy): Decide {
  return withExceptions(compiledFor(policy), policy.exceptions);
}
