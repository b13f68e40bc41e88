import type { Call } from "../../../../trace/call";
import type { Decision } from "../../../../trace/decision";

export interface Observed {
  /** "not-judged": the tool refused its input before any permission check. */
  decision: Decision | "not-judged";
  reasonType?: string;
  reason?: string;
  askRule?: string;
  blockedPath?: string;
  /** In a terminal: the screen, from this call down, while its prompt was open. */
  screen?: string[];
  /** In a terminal: how long after the call was proposed its prompt was drawn, and its line was in the transcript. */
  promptAfterMs?: number;
  inTranscriptAfterMs?: number;
}

/** Folders to lay out. A relative path starts at the project. */
export interface Layout {
  /** Git repositories, besides the project. */
  repositories?: string[];
  /** Each worktree's folder, and the repository that it belongs to. */
  worktrees?: Record<string, string>;
  folders?: string[];
  /** Each file's exact text, or its JSON. */
  files?: Record<string, string | object>;
  /** Each symbolic link, and what it holds. */
  links?: Record<string, string>;
  /** Files that are added to their repository's index. */
  tracked?: string[];
}

/** What a session left behind. */
export interface Kept {
  /** The lines of each transcript, by its path. */
  transcripts: Record<string, unknown[]>;
  /** What each hook was given, in order. */
  hookEvents: unknown[];
  /** Each settings file that the program wrote. */
  saved: Record<string, string>;
}

/** The format of `whyask batch`, with what only a real run needs. */
export interface Scenario {
  name?: string;
  mode?: string;
  settings?: Partial<Record<string, string | Record<string, unknown>>>;
  hookDecision?: string;
  promptHookDecision?: string;
  /** For anything but a decision: the JSON that a hook prints, by its event. */
  hookPrints?: Record<string, object>;
  /** Whether the project is trusted, or else the folders that are. */
  trusted?: boolean | string[];
  files?: string[];
  layout?: Layout;
  /** The folder that the program starts in, if not the project. */
  start?: string;
  /** The value of CLAUDE_CONFIG_DIR. */
  configDir?: string;
  /** Run in a terminal, and not headless. */
  terminal?: boolean;
  /** Keep the transcripts, the hook events and the saved settings. */
  keep?: boolean;
  /** First make sure that this release hands its commands to the guard, and stop if it does not. */
  checksGuard?: boolean;
  calls: (string | (ScriptedCall & { observed?: Observed }))[];
}

export interface ScriptedCall extends Call {
  /** In a terminal: the keys that answer its prompt, as tmux names them. Escape, unless given. */
  keys?: string[];
  /** The folder that the shell reports afterwards. It stands in for a `cd`, since no command is run. */
  movesTo?: string;
  /** A subagent proposes it. */
  bySubagent?: boolean;
}

export interface Recording extends Scenario {
  version: string;
  startedIn?: string;
  kept?: Kept;
  calls: (ScriptedCall & { observed: Observed })[];
}

export function parseLines<Line>(text: string): Line[] {
  return text
    .split("\n")
    .filter((line) => line.trim() !== "")
    .map((line) => JSON.parse(line) as Line);
}
