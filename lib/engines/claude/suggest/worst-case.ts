import { ANY, globOf } from "../../../analysis/patterns/glob";
import { sensitiveFileCalls } from "../../../analysis/risks/concern";
import { callsThrough, distinctCalls, type CommandPattern } from "../../../analysis/risks/through";
import { worstCaseOf } from "../../../analysis/risks/worst-case";
import { matched } from "../../../analysis/examples/traces";
import { MAX_EXAMPLE_LENGTH } from "../../../analysis/examples/samples";
import type { OwnPrograms } from "../../../effects/effect";
import type { WorstCase } from "../../../effects/worst-case";
import { commandLanguageOf, subjectOf, type Call } from "../../../trace/call";
import type { Decide } from "../../../trace/trace";
import { samplesOf } from "../builder/samples";
import { deciderOfRules, type RulePlace } from "../builder/try-rule";
import { parseRule, type ParsedRule } from "../rules/rule";
import { EDITING_TOOLS, READING_TOOLS } from "../tools";

/** The commands that a rule matches, with a whole tool as one wildcard. */
export function commandPatternsOf(rule: ParsedRule): CommandPattern[] {
  const { tool } = rule;
  if (rule.kind === "command")
    return rule.pattern.alternatives.map((segments) => ({ tool, glob: globOf(segments) })).toReversed();
  return rule.kind === "tool" && ["Bash", "PowerShell"].includes(tool) ? [{ tool, glob: ANY }] : [];
}

export function samplesOfRule(text: string, place: RulePlace): Call[] {
  if (text.length > MAX_EXAMPLE_LENGTH) return [];
  return samplesOf([text], place)
    .matching.slice(0, 2)
    .map(({ call }) => call);
}

/** Calls that an allow rule may match, with every risky one that the catalogue can spell. */
function callsThroughRule(text: string, place: RulePlace): Call[] {
  const rule = parseRule(text, "allow");
  if (rule.kind === "dead" || text.length > MAX_EXAMPLE_LENGTH) return [];
  const patterns = commandPatternsOf(rule);
  if (patterns.length > 0) return distinctCalls(patterns.flatMap((pattern) => callsThrough(pattern)));
  const isForFiles = READING_TOOLS.has(rule.tool) || EDITING_TOOLS.has(rule.tool);
  return [
    ...samplesOfRule(text, place),
    ...(isForFiles ? sensitiveFileCalls(place.context).filter(({ tool }) => !commandLanguageOf(tool)) : []),
  ];
}

export interface Weighing {
  /** By default, of a policy with this rule alone. */
  readonly decide?: Decide;
  readonly programs?: OwnPrograms;
  /** Calls to leave out. */
  readonly skips?: (call: Call) => boolean;
}

const MANY_CALLS = 60;

/** The worst that runs through an allow rule. Absent when nothing was found to run through it. */
export function worstCaseOfRule(
  text: string,
  place: RulePlace,
  { decide = deciderOfRules([text], place), programs, skips }: Weighing = {},
): WorstCase | undefined {
  const [calls, setting] = [callsThroughRule(text, place), { ...place.context, programs }];
  const runs = (call: Call): boolean => {
    const trace = decide(call);
    return trace.outcome.decision === "allow" && matched(trace, { text, list: "allow" }) && !skips?.(call);
  };
  // Where asks stop most of the calls, as they do for `gh api *`, it is quicker to classify only the rest.
  const sample = calls.length < MANY_CALLS ? [] : calls.filter((_, at) => at % (MANY_CALLS / 2) === 1);
  const isMostlyStopped = 2 * sample.filter(runs).length < sample.length;
  return isMostlyStopped ? worstCaseOf(calls.filter(runs), setting) : worstCaseOf(calls, setting, runs);
}

/** Whether this allow rule, with no ask beside it, lets nothing risky run but the call itself. */
export function isSafeAlone(text: string, place: RulePlace, asked: Call, programs?: OwnPrograms): boolean {
  const without = deciderOfRules([], place);
  const skips = (call: Call): boolean =>
    subjectOf(call) === subjectOf(asked).trim() || without(call).outcome.decision === "allow";
  return !worstCaseOfRule(text, place, { programs, skips })?.isRisky;
}
