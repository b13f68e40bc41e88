import type { Place } from "../../shell/paths";
import type { Span } from "../../shell/bash/syntax";
import type { Cause, Judgement, Match, Outcome, PartTrace, Range } from "../../trace/trace";
import { CAUSES } from "./causes";
import type { HarnessMode } from "./config";
import { allowlistHazard, safeCommandHazard, type Hazard } from "./hazards";
import { joinValues } from "../../effects/run";
import type { Step } from "../../effects/line";
import type { Lists, RegexRule } from "./lists";
import { searchedTextsOf } from "./normalise";

export interface Compiled extends Lists {
  readonly mode: HarnessMode;
  readonly place: Place;
}

/** A rule that matches a part. */
interface Hit extends Match {
  readonly cause: Cause;
  /** The text that it matched. */
  readonly detail: string;
  readonly span?: Span;
  readonly hazard?: Hazard;
}

const MAX_DETAIL = 200;
const SYSTEM_FOLDER = /^(\/usr)?\/bin\//;

export const PLAN_OUTCOME: Outcome = { decision: "deny", check: "plan", cause: CAUSES.plan };

function clip(text: string): string {
  return text.length > MAX_DETAIL ? `${text.slice(0, MAX_DETAIL)}…` : text;
}

/** The last step: ask, or in auto-accept allow. */
export function otherwise(mode: HarnessMode, cause: Cause, detail: string): Outcome {
  const ask: Outcome = { decision: "ask", check: "otherwise", cause, detail: clip(detail) };
  if (mode !== "auto-accept") return ask;
  return { decision: "allow", check: "otherwise", cause: CAUSES.autoAccept, overrode: ask };
}

/** Searches the texts in turn. Only the first is as written, so only a match in it has a span. */
function search(
  regex: RegexRule,
  texts: readonly string[],
  offset: number,
): Pick<Hit, "detail" | "span"> | undefined {
  const text = texts.find((one) => regex.search(one));
  if (text === undefined) return undefined;
  const { start, end } = regex.search(text) as Span;
  const span = text === texts[0] ? { start: offset + start, end: offset + end } : undefined;
  return { detail: clip(text.slice(start, end) || text), span };
}

function dangerousHits({ dangerous }: Compiled, texts: readonly string[], offset: number): Hit[] {
  return dangerous.flatMap((pattern) => {
    const found = search(pattern, texts, offset);
    return found ? { ...found, rule: pattern.rule, check: "dangerous", cause: CAUSES.dangerous } : [];
  });
}

function safeHits({ safe }: Compiled, step: Step): Hit[] {
  const { words } = step.part;
  const isWord = (expected: string, index: number): boolean =>
    words[index]?.value === expected ||
    (index === 0 && words[0]?.value.replace(SYSTEM_FOLDER, "") === expected);
  return safe
    .filter((command) => command.words.every(isWord))
    .map(({ rule, words: { length } }) => ({
      rule,
      check: "safe",
      cause: CAUSES.safe,
      detail: clip(joinValues(words)),
      span: { start: words[0]?.start ?? 0, end: words[length - 1]?.end ?? 0 },
      hazard: safeCommandHazard(step),
    }));
}

function allowlistHits({ allowlist, place }: Compiled, step: Step, seenAs: string): Hit[] {
  return allowlist.flatMap((entry) => {
    const found = search(entry, [step.part.text, seenAs], step.part.start);
    if (!found) return [];
    const hazard = allowlistHazard(step, place, found.span);
    return { ...found, rule: entry.rule, check: "allowlist", cause: CAUSES.allowlist, hazard };
  });
}

function outcomeOf({ rule, check, cause, detail }: Hit, mode: HarnessMode): Outcome {
  const outcome: Outcome = { decision: rule.list, check, cause, rule, detail };
  if (rule.list !== "deny" || mode !== "full-auto") return outcome;
  return { decision: "ask", check, cause: CAUSES.fullAuto, overrode: outcome };
}

function matchOf({ rule, check, hazard }: Hit): Match {
  return hazard ? { rule, check, inactive: `it does not cover this ${hazard.cause.label}` } : { rule, check };
}

/** Searches the unsplit line, where a pattern can span parts or sit in a heredoc. */
export function judgeWholeLine(policy: Compiled, line: string): Judgement | undefined {
  const hits = dangerousHits(policy, [line], 0);
  return hits[0] && { outcome: outcomeOf(hits[0], policy.mode), matches: hits.map(matchOf) };
}

export function judgePart(policy: Compiled, step: Step, line: string): PartTrace {
  const { part } = step;
  const { mode } = policy;
  const seenAs = [...part.assignments.map(({ text }) => text), ...part.words.map(({ value }) => value)].join(
    " ",
  );
  const hits = [
    ...dangerousHits(policy, [...new Set(searchedTextsOf(step))], part.start),
    ...safeHits(policy, step),
    ...allowlistHits(policy, step, seenAs),
  ];
  const winner = hits.find(({ hazard }) => !hazard);
  const hazard = hits.at(-1)?.hazard;
  const outcome = winner
    ? outcomeOf(winner, mode)
    : hazard
      ? otherwise(mode, hazard.cause, line.slice(hazard.span.start, hazard.span.end))
      : otherwise(mode, CAUSES.unlisted, seenAs || part.text);
  const mark = winner ? winner.span : hazard?.span;
  const program = step.runs.at(-1)?.name ?? part;
  const isSeenThrough =
    winner?.check === "dangerous" && program.start > part.start && (mark ?? program).start >= program.start;
  const inPart = (span?: Span): Range[] =>
    span && part.start <= span.start && span.start < span.end && span.end <= part.end
      ? [{ start: span.start, end: span.end }]
      : [];
  return {
    outcome: mode === "plan" ? PLAN_OUTCOME : outcome,
    matches: hits.map(matchOf),
    range: { start: part.start, end: Math.min(part.end, line.length) },
    operator: part.operator,
    depth: part.within.filter(({ kind }) => kind !== "pipeline" && kind !== "background").length,
    seenAs,
    lookedThrough: isSeenThrough ? inPart({ start: part.start, end: program.start - 1 }) : [],
    marks: mode === "plan" ? [] : inPart(mark),
  };
}
