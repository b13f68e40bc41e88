import { explainAdding, type Advice } from "../../../trace/advice";
import { subjectOf, type Call } from "../../../trace/call";
import { causeOfStop, objectionsOf } from "../../../trace/objections";
import { sentence, type Sentence } from "../../../trace/sentence";
import type { Trace } from "../../../trace/trace";
import type { RulePlace } from "../builder/try-rule";
import type { CompiledClaude } from "../compiled";
import type { ClaudePolicy } from "../policy";
import { compiledFor } from "../read-policy";
import { suspendsShellAllows } from "../stages";
import { placeForNewRule } from "../suggest/file";
import { exactCommandRule, ruleChoices, rulesFor } from "../suggest/rules";
import { AllowSearch } from "./allows";
import { missedRules } from "./missed-rules";

const MAX_REASONS = 30;

/** Sets of rules to try, the narrowest first. Each comes with what the reader should know of it. */
function* candidates(
  search: AllowSearch,
  call: Call,
  place: RulePlace,
): Generator<[readonly string[], string]> {
  // An exact rule for a commit message of several lines would never match again.
  yield [search.gather((one) => rulesFor(one, place).find((rule) => !rule.includes("\n"))), ""];
  yield [search.gather((one) => rulesFor(one, place)[1]), ""];
  const exact = call.tool === "Bash" ? exactCommandRule(subjectOf(call).trim()) : undefined;
  if (exact && search.isReliable(exact)) yield [[exact], ""];

  const tooWide = " That allows far more than this call, and no narrower rule was found.";
  const choices = (one: Call): string[] => ruleChoices(one, place)[0]?.choices.map(({ rule }) => rule) ?? [];
  const widest = search.gather((one) => choices(one)[0]);
  yield [search.gather((one) => choices(one).at(-1)), tooWide];
  yield [search.gather((one) => choices(one).at(-2)), tooWide];
  yield [widest, tooWide];
  yield [[call.tool], tooWide];
  yield [[call.tool, ...widest, "Read(//**)", "Edit(//**)"], tooWide];
}

function whyNoRuleHelps(compiled: CompiledClaude, trace: Trace): Sentence {
  if (suspendsShellAllows(compiled) && trace.parts.length > 0)
    return sentence("No allow rule can help: with `autoMode.classifyAllShell`, auto mode suspends them all.");
  // Rules with shell syntax were not tried, so there may be one that works.
  if (compiled.mode.usesClassifier && trace.parts.length > 0 && causeOfStop(trace.outcome).cause.remedy !== "none")
    return ["No allow rule was found that auto mode is sure to keep in force."];
  return ["No allow rule can help."];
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
  for (const [tried, caution] of candidates(search, trace.call, place)) {
    if (tried.length === 0 || !search.runsWith(tried)) continue;
    // A whole line's allow can beat an ask rule for a later command, which is no way to treat an ask rule.
    if (isGuarded && policy.exceptions.length === 0) return { remedy: [mustChange] };
    const rules = search.withoutSpare(tried);
    const needsExact = objections.some(({ outcome }) => causeOfStop(outcome).cause.remedy === "exact-rule");
    const warning = needsExact && caution === "" ? " No wildcard rule can allow this line." : caution;
    const onlyAdmin = place.source === "managed" ? " Only an administrator can change those." : "";
    return {
      remedy: [...explainAdding(rules, `the ${place.source} settings`), warning + onlyAdmin],
      add: { source: place.source, rules },
    };
  }
  return {
    remedy: isGuarded ? [`Another allow rule cannot help. ${mustChange}`] : whyNoRuleHelps(compiled, trace),
  };
}

/** The rule that would make the call run, confirmed by deciding again with it, and the rules that just miss. */
export function advise(policy: ClaudePolicy, trace: Trace): Advice {
  return { ...remedyFor(policy, trace), missed: missedRules(policy, trace) };
}
