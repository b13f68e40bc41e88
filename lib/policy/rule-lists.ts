import type { Source } from "../engines/claude/context";
import { readSettings, type RuleEntry, type SettingsFile } from "../engines/claude/settings/settings";
import type { RuleList } from "../trace/trace";
import type { ClaudePolicy } from "./policy";

const lastRead = new Map<Source, { text: string; file: SettingsFile }>();

/** One source's file as Claude Code reads it. An edit leaves the other sources as they were, so the last is kept. */
export function settingsFileOf({ settings }: ClaudePolicy, source: Source): SettingsFile {
  const text = settings[source] ?? "";
  const last = lastRead.get(source);
  const file = last?.text === text ? last.file : readSettings(text, source);
  lastRead.set(source, { text, file });
  return file;
}

/** One list as it is written, whether or not its file is in force. */
export function entriesIn(
  policy: ClaudePolicy,
  { source, list }: { readonly source: Source; readonly list: RuleList },
): RuleEntry[] {
  return settingsFileOf(policy, source).rules.filter((entry) => entry.list === list);
}
