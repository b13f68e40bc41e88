import type { Call } from "./call";
import type { Decision } from "./decision";

/** Half-open offsets into the call's subject. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

export const RULE_LISTS = ["deny", "ask", "allow"] as const;
export type RuleList = (typeof RULE_LISTS)[number];

export type Tier = "tool" | "exact" | "prefix";

/** A rule as its author wrote it, and where. */
export interface RuleRef {
  readonly text: string;
  readonly list: RuleList;
  /** A settings source such as "project", or the list of a harness policy. */
  readonly source: string;
  /** Where to find it, in words: "project settings, line 4". */
  readonly place: string;
  readonly tier?: Tier;
  /** The path of its file, if that is a further one of its source. Such a rule is never edited. */
  readonly file?: string;
}

/** One step in an engine's order of checks. */
export interface Check {
  readonly id: string;
  readonly label: string;
  /** It runs on the verdict so far, as a mode or a hook does, so every call reaches it. */
  readonly revises?: boolean;
}

/** The kind of rule that answers a cause in general. What holds for one call is its trace's `advice`. */
export type Remedy = "allow-rule" | "exact-rule" | "whole-tool" | "path-rule" | "change-rule" | "none";

/** Why a check decided. Each engine keeps its causes in a table. */
export interface Cause {
  readonly id: string;
  /** A few words for a badge or a ranking: "built-in read-only". */
  readonly label: string;
  /** A plain sentence, in which `{}` stands for the outcome's detail. Absent when a rule decided. */
  readonly sentence?: string;
  /** Absent when the call runs. */
  readonly remedy?: Remedy;
}

export interface Outcome {
  readonly decision: Decision;
  /** The id of the check that decided. */
  readonly check: string;
  readonly cause: Cause;
  readonly rule?: RuleRef;
  /** The user's text that the cause is about: a path, a variable, a program. */
  readonly detail?: string;
  /** The outcome that a mode, a hook or an exception replaced with this one. */
  readonly overrode?: Outcome;
  /** Set by an engine whose agent runs this call unasked only because a sandbox confines it. */
  readonly isSandboxed?: boolean;
}

export interface Match {
  readonly rule: RuleRef;
  /** The id of the check at which this rule is consulted. */
  readonly check: string;
  /** Set when the rule matches but is not in force: "auto mode suspends it". */
  readonly inactive?: string;
  /** Set for a path rule that lets one of a command's files pass. It decides nothing, and has not lost. */
  readonly clears?: string;
  /** How the agent picks among rules that match, where deny, ask and allow are not tried in turn: "the last match wins". */
  readonly order?: string;
}

/** One thing that a check found. Its outcome is that of the check alone, before any mode or hook. */
export interface CheckResult {
  readonly outcome: Outcome;
  /** The indexes of the parts that it bears on. */
  readonly parts: readonly number[];
  /** The text that it is about. */
  readonly marks: readonly Range[];
  /** Why it has no say in this verdict: "an exact rule cannot span a pipe". Backticks mark code. */
  readonly setAside?: string;
}

/** One reason why a call does not simply run. Its outcome is what the mode and the hooks make of it. */
export type Objection = CheckResult;

export interface Judgement {
  readonly outcome: Outcome;
  /** Every rule that matched, the winner included. */
  readonly matches: readonly Match[];
}

/** One simple command of a shell line. */
export interface PartTrace extends Judgement {
  readonly range: Range;
  /** The operator before it ("&&", "|", "\n"), or "" when it comes first in its script. */
  readonly operator: string;
  /** How many groups, loops and substitutions enclose it. */
  readonly depth: number;
  /** The part as rules see it: without quotes, redirects and what was looked through. */
  readonly seenAs: string;
  /** Wrappers and variables in front that the deciding check looked past. */
  readonly lookedThrough: readonly Range[];
  /** The text that the deciding rule matched literally, or that the deciding check objects to. */
  readonly marks: readonly Range[];
}

/** Something to say beside the verdict. Backticks in the text mark code. */
export interface Note {
  readonly kind: "incomplete" | "documented" | "unseen" | "mode" | "settings";
  readonly text: string;
}

/** The ids of the engines that the library exports, as keys. */
export interface EngineIds {
  claude: true;
  harness: true;
}

/** Everything an engine knows about one decision, as plain data. The verdict is `outcome.decision`. */
export interface Trace extends Judgement {
  /** The id of any engine in the registry. */
  readonly engine: keyof EngineIds | (string & {});
  readonly call: Call;
  /** The mode in force, which may differ from the one asked for. */
  readonly mode: string;
  /** The order of checks for this kind of call. */
  readonly checks: readonly Check[];
  /** In source order. Empty for a call that is not a shell command. */
  readonly parts: readonly PartTrace[];
  /** The index of the part that decided. Absent when the line was judged as a whole. */
  readonly decidingPart?: number;
  readonly notes: readonly Note[];
  /** A sentence without which the verdict would mislead, such as that the agent drops the file. It is said first. */
  readonly caveat?: string;
  /** All that the checks found, in their order. An engine that stops at its first find leaves it out. */
  readonly results?: readonly CheckResult[];
  /** Every reason to prompt or deny, the deciding one first. Read it with `objectionsOf`. */
  readonly objections?: readonly Objection[];
}

/** What an engine compiles a policy into. Throws an `InputError` for a command past the size limit. */
export type Decide = (call: Call) => Trace;

/** The outcome before any mode, hook or exception replaced it. */
export function rootOutcome(outcome: Outcome): Outcome {
  return outcome.overrode ? rootOutcome(outcome.overrode) : outcome;
}
