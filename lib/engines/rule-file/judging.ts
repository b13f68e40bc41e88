// The pieces of a trace that the agents have in common.
import { ANY, type Glob } from "../../analysis/patterns/glob";
import type { Part, Script, Span } from "../../shell/bash/syntax";
import { strictest } from "../../trace/decision";
import type { Cause, Judgement, Match, Note, Outcome, PartTrace } from "../../trace/trace";
import type { FileRule } from "./model";

export const RULES_CHECK = "rules";
export const RULE_CAUSE: Cause = { id: "rule", label: "rule" };

export function outcomeOfRule({ ref }: FileRule, detail?: string): Outcome {
  return { decision: ref.list, check: RULES_CHECK, cause: RULE_CAUSE, rule: ref, detail };
}

/** `order` says how this agent picks among rules that match: "the last match wins". */
export function matchesOf(rules: readonly FileRule[], order: string): Match[] {
  return rules.map(({ ref }) => ({ rule: ref, check: RULES_CHECK, order }));
}

export function partTrace(
  { start, end, part }: Span & { readonly part?: Part },
  seenAs: string,
  { outcome, matches }: Judgement,
): PartTrace {
  const depth = part?.within.filter(({ kind }) => kind !== "pipeline").length ?? 0;
  const operator = part?.operator ?? "";
  return { outcome, matches, range: { start, end }, operator, depth, seenAs, lookedThrough: [], marks: [] };
}

/** The first of the strictest decides, and every rule that matched is listed once. */
export function strictestOf(first: Judgement, ...others: readonly Judgement[]): Judgement {
  const all = [first, ...others];
  const { outcome } = strictest(all, (judged) => judged.outcome.decision) ?? first;
  const matches = new Map(all.flatMap(({ matches }) => matches).map((match) => [match.rule, match]));
  return { outcome, matches: [...matches.values()] };
}

/** The commands that begin with these words. */
export function prefixGlobs(words: string): Glob[] {
  return [words, `${words} ${ANY}`];
}

export function syntaxNotes({ errors }: Script): Note[] {
  const text = "This is not a whole shell command, and the agent's own parser may read it otherwise.";
  return errors.length > 0 ? [{ kind: "incomplete", text }] : [];
}
