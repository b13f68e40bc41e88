import type { Glob } from "../../analysis/patterns/glob";
import type { Translator } from "../../analysis/translation/translator";
import type { PlacedRule } from "../../policy/edit";
import type { Check, Judgement, Note, PartTrace } from "../../trace/trace";
import type { RuleFilePolicy } from "./policy";

/** A rule of one agent. Each engine adds what it matches by. */
export interface FileRule {
  readonly ref: PlacedRule;
  /** The commands that it is written for, from which examples are made. Empty if there is no telling. */
  readonly globs: readonly Glob[];
}

export interface FileProblem {
  /**
   * "dropped": the agent goes on without the whole file. "refused": it does not start.
   * "unknown": whyask cannot tell what the file says. "ignored": this piece does not do what it seems to.
   */
  readonly kind: "dropped" | "refused" | "unknown" | "ignored";
  /** A sentence. It may quote the user's text, so it is never read as markup. */
  readonly message: string;
  readonly offset: number;
  readonly length: number;
}

export interface Reading<Rule extends FileRule = FileRule> {
  readonly rules: readonly Rule[];
  readonly problems: readonly FileProblem[];
}

/** Thrown inside a reader for a problem after which no rule of the file counts. */
export class Unreadable extends Error {
  readonly problem: FileProblem;

  constructor(kind: FileProblem["kind"], message: string, at: { offset: number; length: number }) {
    super(message);
    this.problem = { kind, message, offset: at.offset, length: at.length };
  }
}

export interface JudgedLine extends Judgement {
  readonly parts: readonly PartTrace[];
  readonly notes?: readonly Note[];
}

/** All that is particular to one agent. It is fetched only when a policy needs it. */
export interface AgentModel<Rule extends FileRule = FileRule> {
  readonly checks: readonly Check[];
  /** How it picks among rules that match: "the last match wins". */
  readonly order: string;
  readonly translator: Translator;
  /** The text of the example's file. */
  readonly example: string;
  /** What else bears on a verdict, and is not in the policy. */
  readonly unseen: string;
  /** May throw `Unreadable`. */
  read(text: string, source: string): Reading<Rule>;
  judge(rules: readonly Rule[], policy: RuleFilePolicy): (command: string) => JudgedLine;
  /** Whether `winner` beats `loser` on every command that `loser` matches. */
  alwaysBeats(winner: Rule, loser: Rule): boolean;
}
