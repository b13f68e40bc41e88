import type { Check, Note, RuleRef } from "../../trace/trace";
import type { ClaudeContext, Source } from "./context";
import type { Links } from "./links";
import type { CommandIndex } from "./rules/command-index";
import type { CommandPattern } from "./rules/command-pattern";
import type { PathPattern } from "./rules/path-pattern";
import type { ParsedRule } from "./rules/rule";
import type { Sandbox } from "./sandbox/settings";
import type { ModeInForce } from "./settings/mode";
import type { RuleEntry, SettingsFile, Switches } from "./settings/settings";

export interface Rule {
  readonly ref: RuleRef;
  readonly source: Source;
  readonly entry: RuleEntry;
  readonly parsed: ParsedRule;
  /** Its position among all rules, by source and then by line. Of equals, the first is named as the winner. */
  readonly order: number;
  /** Why it is not in force. It is still matched, so that a trace can say so. */
  readonly inactive?: string;
}

export interface CommandRule {
  readonly rule: Rule;
  readonly pattern: CommandPattern;
}

export interface PathRule {
  readonly rule: Rule;
  readonly pattern: PathPattern;
}

/** Each has an order of checks of its own. A "command" is one of Bash. */
export type CallKind = "command" | "powershell" | "file" | "other";

/** Settings and their context, made ready to decide many calls. */
export interface CompiledClaude {
  /** With its paths resolved. */
  readonly context: ClaudeContext;
  /** From the highest precedence down, dropped files included. */
  readonly files: readonly SettingsFile[];
  readonly rules: readonly Rule[];
  readonly mode: ModeInForce;
  /** The working directory, then the additional ones. */
  readonly directories: readonly string[];
  /** The same without those that only the project adds, which a block on reads or writes outside does not trust. */
  readonly ownDirectories: readonly string[];
  /** Its folders or its rules name a drive. Elsewhere `C:/a` in a Bash command is a relative path. */
  readonly isForWindows: boolean;
  readonly links: Links;
  readonly switches: Switches;
  readonly sandbox: Sandbox;
  /** What holds for every verdict: dropped files, and modes that were not granted. */
  readonly notes: readonly Note[];
  readonly checks: Readonly<Record<CallKind, readonly Check[]>>;
  readonly bashRules: CommandIndex<CommandRule>;
  readonly pathRules: Readonly<Record<"Read" | "Edit", readonly PathRule[]>>;
  /** The rules that are matched against a call as a whole. */
  readonly callRules: readonly Rule[];
}

/** What determines which stages a policy has, and which of its rules are in force. */
export type Setup = Pick<CompiledClaude, "context" | "links" | "mode" | "switches" | "sandbox">;
