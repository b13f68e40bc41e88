import { explainWorstCase, worstAmong } from "../../../effects/worst-case";
import { explainAdding, type Advice } from "../../../trace/advice";
import { subjectOf, type Call } from "../../../trace/call";
import { causeOfStop, objectionsOf } from "../../../trace/objections";
import { sentence, type Sentence } from "../../../trace/sentence";
import type { Trace } from "../../../trace/trace";
import { spellRule } from "../builder/spell";
import type { RulePlace } from "../builder/try-rule";
import type { CompiledClaude } from "../compiled";
import type { ClaudePolicy } from "../policy";
import { compiledFor } from "../read-policy";
import { sandboxForecast } from "../sandbox/forecast";
import { suspendsShellAllows } from "../stages";
import { placeForNewRule } from "../suggest/file";
import { exactCommandRule, isShell, rulesFor } from "../suggest/rules";
import { isSafeAlone, worstCaseOfRule } from "../suggest/worst-case";
import { AllowSearch } from "./allows";
import { missedRules } from "./missed-rules";

const MAX_REASONS = 30;

/** A commit message of several lines would never match again, and the `*` of `src/*.ts` would match far more. */
const POOR_AS_EXACT = /\n|^Bash\(.*\*(?<! \*(?=\)$))/s;

/** Sets of rules that cover little more than the call and nothing else that is risky, the narrowest first. */
function* narrowRules(
  search: AllowSearch,
  call: Call,
  place: RulePlace,
  { programs }: ClaudePolicy,
): Generator<readonly string[]> {
  const firstSafe = (rules: readonly string[], one: Call): string | undefined =>
    rules.find((rule) => isSafeAlone(rule, place, one, programs));
  yield search.gather((one, groups) =>
    firstSafe(
      rulesFor(one, place, groups).filter((rule) => !POOR_AS_EXACT.test(rule)),
      one,
    ),
  );
  yield search.gather((one, groups) => firstSafe(rulesFor(one, place, groups).slice(1, 2), one));
  const exact = isShell(call.tool) ? exactCommandRule(call.tool, subjectOf(call).trim()) : undefined;
  if (exact && search.isReliable(exact) && firstSafe([exact], call)) yield [exact];
}

/** Sets of rules that nobody should add lightly. They are tried so that "no rule can help" is true when it is said. */
function* broadRules(search: AllowSearch, call: Call): Generator<readonly string[]> {
  const choiceAt = (index: number): string[] => search.gather((_, [group]) => group?.choices.at(index)?.rule);
  yield choiceAt(-1);
  yield choiceAt(-2);
  const widest = choiceAt(0);
  yield widest;
  yield [call.tool];
  yield [call.tool, ...widest, "Read(//**)", "Edit(//**)"];
}

function firstThatWorks(
  search: AllowSearch,
  sets: Iterable<readonly string[]>,
): readonly string[] | undefined {
  for (const rules of sets) if (rules.length > 0 && search.runsWith(rules)) return search.withoutSpare(rules);
  return undefined;
}

function whyNoRuleHelps(compiled: CompiledClaude, trace: Trace, search: AllowSearch): Sentence {
  if (suspendsShellAllows(compiled) && trace.parts.length > 0)
    return sentence("No allow rule can help: with `autoMode.classifyAllShell`, auto mode suspends them all.");
  // Rules with shell syntax were not tried, so there may be one that works.
  const mightWork = (): boolean =>
    causeOfStop(trace.outcome).cause.remedy !== "none" ||
    search.runsWith([spellRule("Bash", subjectOf(trace.call).trim())]);
  if (compiled.mode.usesClassifier && trace.parts.length > 0 && mightWork())
    return ["No allow rule was found that auto mode is sure to keep in force."];
  return ["No allow rule can help."];
}

function explainRisk(rules: readonly string[], place: RulePlace, { programs }: ClaudePolicy): string {
  const worst = worstAmong(rules.map((rule) => worstCaseOfRule(rule, place, { programs })));
  return worst?.isRisky ? ` ${explainWorstCase(worst)}` : "";
}

function remedyFor(policy: ClaudePolicy, trace: Trace): Omit<Advice, "missed"> {
  const compiled = compiledFor(policy);
  const objections = objectionsOf(trace);
  if (objections.length === 0) return {};
  if (objections.length > MAX_REASONS)
    return { remedy: [`With over ${MAX_REASONS} reasons, no rule is looked for.`] };

  const place = placeForNewRule(compiled, "allow") ?? {
    list: "allow",
    source: "managed",
    context: compiled.context,
  };
  const search = new AllowSearch(policy, trace.call, place);
  const guard = causeOfStop(trace.outcome).rule;
  const isGuarded = guard !== undefined && guard.list !== "allow";
  const mustChange = "The rule that matched has to be narrowed or removed.";
  const narrow = firstThatWorks(search, narrowRules(search, trace.call, place, policy));
  const rules = narrow ?? firstThatWorks(search, broadRules(search, trace.call));
  if (!rules)
    return {
      remedy: isGuarded
        ? [`Another allow rule cannot help. ${mustChange}`]
        : whyNoRuleHelps(compiled, trace, search),
    };
  // A whole line's allow can beat an ask rule for a later command, which is no way to treat an ask rule.
  if (isGuarded && policy.exceptions.length === 0) return { remedy: [mustChange] };

  const needsExact = objections.some(({ outcome }) => causeOfStop(outcome).cause.remedy === "exact-rule");
  return {
    remedy: [
      narrow && needsExact ? "No wildcard rule can allow this line. " : "",
      ...explainAdding(rules, `the ${place.source} settings`, !narrow),
      narrow ? "" : explainRisk(rules, place, policy),
      place.source === "managed" ? " Only an administrator can change those." : "",
    ],
    add: { source: place.source, rules, ...(!narrow && { isBroad: true }) },
  };
}

/** The rule that would make the call run, confirmed by deciding again with it, and the rules that just miss. */
export function advise(policy: ClaudePolicy, trace: Trace): Advice {
  return {
    ...remedyFor(policy, trace),
    missed: missedRules(policy, trace),
    forecast: sandboxForecast(compiledFor(policy), trace),
  };
}
