import { DEFAULT_PLACE } from "../../policy/policy";
import type { Decision } from "../../trace/decision";

/** The release whose recorded decisions the engine is held to. */
export const MODELLED_RELEASE = "2.1.358";

/** From the highest precedence to the lowest. */
export const SOURCES = ["managed", "flag", "local", "project", "user"] as const;
export type Source = (typeof SOURCES)[number];

/** The exact text of each settings file. */
export type SettingsTexts = Readonly<Partial<Record<Source, string>>>;

/** A further file of a source: a drop-in of the managed settings, or a second local file. It is never edited. */
export interface MoreSettings {
  readonly source: Source;
  readonly path: string;
  readonly text: string;
}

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

/** Something that is present and can change a verdict, and that the engine does not follow. */
export interface Unseen {
  /** A sentence for the verdict's notes. */
  readonly text: string;
  /** The verdicts that it can change. */
  readonly decisions: readonly Decision[];
  /** How the names of the tools that it bears on begin. Absent: every tool. */
  readonly tools?: readonly string[];
}

/** What was found on a machine besides its settings. A policy file does not keep it. */
export interface Machine {
  /** It is the machine that whyask runs on, so outside a browser links are read from the disk. */
  readonly isHere?: boolean;
  /** Some of its symbolic links, and what each holds. */
  readonly links?: Readonly<Record<string, string>>;
  /** The additional directories that do not exist, which Claude Code ignores. */
  readonly missingDirectories?: readonly string[];
  /** A local file may have come with the repository, so local allow rules wait for trust as the project's do. */
  readonly localNeedsTrust?: boolean;
  readonly unseen?: readonly Unseen[];
}

/** Everything besides the settings that bears on a decision. */
export interface ClaudeContext {
  readonly home: string;
  /** The folder in which the session began. */
  readonly cwd: string;
  /** Where a `cd` has taken the shell since. */
  readonly movedTo?: string;
  /** Only compiled settings have it. After a `cd`, their `cwd` is the shell's folder, and this is where it began. */
  readonly project?: string;
  /** The value of CLAUDE_CONFIG_DIR. */
  readonly configDir?: string;
  readonly machine?: Machine;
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

export function projectOf({ project, cwd }: ClaudeContext): string {
  return project ?? cwd;
}

/** The folder of the user's settings and of Claude Code's own files. */
export function configFolderOf({ configDir, home }: ClaudeContext): string {
  return configDir ?? `${home}/.claude`;
}

export function awaitsTrust(source: Source, { untrusted, machine }: ClaudeContext): boolean {
  return untrusted === true && (source === "project" || (source === "local" && !!machine?.localNeedsTrust));
}

/** Where rules alone decide: in default mode, trusted, and with no hook's answer assumed. */
export function forRulesAlone(context: ClaudeContext): ClaudeContext {
  const { home, cwd, project, configDir, session, flagFile } = context;
  return { home, cwd, project, configDir, session, flagFile, mode: "default" };
}
