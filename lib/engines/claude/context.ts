import { DEFAULT_PLACE } from "../../policy/policy";

/** The release whose recorded decisions the engine is held to. */
export const MODELLED_RELEASE = "2.1.358";

/** From the highest precedence to the lowest. */
export const SOURCES = ["managed", "flag", "local", "project", "user"] as const;
export type Source = (typeof SOURCES)[number];

/** The exact text of each settings file. */
export type SettingsTexts = Readonly<Partial<Record<Source, string>>>;

/** Where each source's file belongs. */
export const SOURCE_PATHS: Record<Source, string> = {
  managed: "/etc/claude-code/managed-settings.json",
  flag: "the file given to --settings",
  local: ".claude/settings.local.json",
  project: ".claude/settings.json",
  user: "~/.claude/settings.json",
};

/** Absent when the name does not tell, as with `settings.json`. */
export function sourceOfFileName(fileName: string): Source | undefined {
  if (/^managed-settings\b/i.test(fileName)) return "managed";
  return /\bsettings\.local\b/i.test(fileName) ? "local" : undefined;
}

export const MODES = ["default", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions"] as const;
export type Mode = (typeof MODES)[number];

/** Everything besides the settings that bears on a decision. */
export interface ClaudeContext {
  readonly home: string;
  readonly cwd: string;
  readonly session: "terminal" | "headless";
  /** As given by `--permission-mode`. Absent: the settings decide. */
  readonly mode?: Mode;
  /** The workspace's trust dialog was never accepted. */
  readonly untrusted?: boolean;
  /** The vendor has switched auto mode off. */
  readonly autoCircuitBroken?: boolean;
  /** What a PreToolUse hook answers. */
  readonly preToolUse?: "allow" | "ask" | "deny";
  /** What a PermissionRequest hook answers. */
  readonly permissionRequest?: "allow" | "deny";
  /** Early releases let a PreToolUse allow skip the rules. */
  readonly hookAllowSkipsRules?: boolean;
  /** The file given to `--settings`. Its folder anchors that source's `/x` rules. */
  readonly flagFile?: string;
  /** Fixes may change this source alone, even if it is managed. It is for one run, and is never stored. */
  readonly onlyFileToChange?: Source;
}

export const DEFAULT_CONTEXT: ClaudeContext = { ...DEFAULT_PLACE, session: "terminal" };
