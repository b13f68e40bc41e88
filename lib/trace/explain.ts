import { wouldMatter } from "./advice";
import { sentence, type Sentence } from "./sentence";
import {
  rootOutcome,
  type Judgement,
  type Match,
  type Outcome,
  type Remedy,
  type RuleRef,
  type Trace,
} from "./trace";

const TIER_NAMES = { tool: "whole-tool", exact: "exact", prefix: "prefix" } as const;

function explainRule(rule: RuleRef, detail: string | undefined): Sentence {
  const subject = detail === undefined ? [] : [" ", { code: detail }];
  const tier = rule.tier ? ` in the ${TIER_NAMES[rule.tier]} tier` : "";
  return [`The ${rule.list} rule `, { code: rule.text }, ` (${rule.place}) matched`, ...subject, `${tier}.`];
}

/** Why this outcome: which rule, tier, file and line, or else the built-in cause. */
export function explainOutcome(outcome: Outcome): Sentence {
  const { cause, rule, detail, overrode } = outcome;
  const own =
    cause.sentence === undefined && rule ? explainRule(rule, detail) : sentence(cause.sentence ?? "", detail);
  return overrode ? [...explainOutcome(overrode), " ", ...own] : own;
}

/** The rule behind the verdict, even where a mode or a hook then had the last word. */
export function decidingRule({ outcome }: Pick<Judgement, "outcome">): RuleRef | undefined {
  return rootOutcome(outcome).rule;
}

/** The rules that matched and did not decide. A rule that decided a part of the line has not lost. */
export function lostMatches(trace: Trace): readonly Match[] {
  const deciding = trace.parts[trace.decidingPart ?? -1];
  const atTheVerdict = new Set((deciding ?? trace).matches.map(({ rule }) => rule));
  const winners = new Set(trace.parts.map(decidingRule));
  return trace.matches.filter(
    ({ rule, clears, inactive }) =>
      rule !== decidingRule(trace) &&
      (clears === undefined || inactive !== undefined) &&
      (atTheVerdict.has(rule) || !winners.has(rule)),
  );
}

/** Why a rule that matched did not decide. */
export function explainLoss(trace: Trace, { rule, check, inactive, order }: Match): Sentence {
  if (inactive) return sentence(`It is not in force: ${inactive}.`);
  const setAside = trace.results?.find((result) => result.outcome.rule === rule && result.setAside)?.setAside;
  if (setAside) return sentence(`It has no say here: ${setAside}.`);
  const part = trace.parts[trace.decidingPart ?? -1];
  const holdsRule = (judged: Judgement): boolean => judged.matches.some((match) => match.rule === rule);
  const judged = part && !holdsRule(part) ? (trace.parts.find(holdsRule) ?? trace) : trace;
  const winner = rootOutcome(judged.outcome);
  if (!winner.rule)
    return winner.decision === "allow"
      ? [`It is not needed: ${winner.cause.label}.`]
      : [`It cannot lift this check: ${winner.cause.label}.`];
  const name = { code: winner.rule.text };
  if (order) return ["It lost to ", name, `: ${order}.`];
  if (winner.rule.list === rule.list)
    return [
      name,
      winner.check === check
        ? " decides the same, and comes first."
        : " decides the same, in an earlier tier.",
    ];
  if (winner.rule.list === "allow") return ["It lost to ", name, ", which spells out the whole line."];
  if (rule.list === "allow")
    return [
      "It lost to ",
      name,
      `: ${winner.rule.list} rules are checked first, however specific the allow.`,
    ];
  if (rule.list === "deny") return ["It lost to ", name, ": an exact ask is checked before a prefix deny."];
  return ["It lost to ", name, ", which is checked earlier."];
}

/** The rules that match and would have changed the verdict, were they in force. */
function explainInactive(trace: Trace): Sentence {
  const judged =
    trace.outcome.decision === "allow" ? trace : (trace.parts[trace.decidingPart ?? -1] ?? trace);
  const { detail, rule: winner } = rootOutcome(trace.outcome);
  // No allow would have beaten an ask or a deny rule.
  const isOfNote = ({ rule, inactive }: Match): boolean =>
    inactive !== undefined &&
    wouldMatter(rule, trace) &&
    !(rule.list === "allow" && (winner || rule.text === detail));
  const found =
    trace.matches.find((match) => match.rule.list !== "allow" && isOfNote(match)) ??
    judged.matches.find(isOfNote);
  if (!found) return [];
  const { list, text, place } = found.rule;
  return sentence(` Your ${list} rule {} (${place}) matches, but ${found.inactive}.`, text);
}

/** The verdict's sentence, with a word on the rules that the reader might have expected to decide. */
export function explainTrace(trace: Trace): Sentence {
  return [
    ...(trace.caveat ? [`${trace.caveat} `] : []),
    ...explainOutcome(trace.outcome),
    ...explainBeatenAllows(trace),
    ...explainInactive(trace),
  ];
}

function explainBeatenAllows(trace: Trace): Sentence {
  const winner = decidingRule(trace);
  if (!winner || winner.list === "allow" || trace.outcome.decision === "allow") return [];
  const judged = trace.parts[trace.decidingPart ?? -1] ?? trace;
  const beaten = judged.matches.filter(
    ({ rule, inactive, clears }) => rule.list === "allow" && !inactive && !clears,
  );
  const [only] = beaten;
  if (!only) return [];
  const losers =
    beaten.length === 1
      ? [" The allow rule ", { code: only.rule.text }, " matches"]
      : [` ${beaten.length} allow rules match`];
  const order = only.order ?? `${winner.list} rules are checked first, however specific the allow`;
  return [...losers, ` too, but ${order}.`];
}

const REMEDIES: Record<Remedy, string> = {
  "allow-rule": "An allow rule can make this run.",
  "exact-rule":
    "No wildcard rule can allow this. A rule for the exact line can, and so can allowing all of `Bash`.",
  "whole-tool":
    "No rule for this command can allow it. Only allowing all of `Bash` would, and auto mode suspends that.",
  "path-rule": "A rule for the command cannot help. A rule for the path or an additional directory can.",
  "change-rule": "Another allow rule cannot help. The rule that matched has to be narrowed or removed.",
  none: "No allow rule can help.",
};

/** What kind of rule answers this cause in general. Absent when the call runs. For one call, ask an `Advisor`. */
export function explainRemedy({ outcome }: Judgement): Sentence | undefined {
  if (outcome.decision === "allow") return undefined;
  const remedy = outcome.cause.remedy ?? rootOutcome(outcome).cause.remedy;
  return remedy && sentence(REMEDIES[remedy]);
}
