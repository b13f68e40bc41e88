import { deciderOfRules } from "../policy/builder/try-rule";
import { callOf } from "../trace/call";
import { decidingRule } from "../trace/explain";
import { isSimple, MAX_EXAMPLE_LENGTH } from "./examples/samples";
import { canShareCommand } from "./patterns/command-shape";
import type { Pattern } from "./patterns/rule-patterns";
import type { Rule, Survey } from "./survey";

// That one pattern covers another is not enough for one rule to stand in for another: tiers and exceptions count too.

/** The guards of this list and tier that could match a command that the rule matches, in some spelling of it. */
export function rivalsOf(rule: Rule, survey: Survey, list: Rule["list"], tier: Rule["tier"]): Rule[] {
  const meets = (other: Rule): boolean =>
    other.patterns.some((theirs) => rule.patterns.some((ours) => canShareCommand(ours, theirs)));
  survey.budget.spend(survey.guards.rules.length);
  return survey.guards.rules.filter((other) => other.list === list && other.tier === tier && meets(other));
}

/** The same rule in another policy, if it matches this pattern there too. */
export function twinOf(rule: Rule, pattern: Pattern, survey: Survey): Rule | undefined {
  const index = rule.list === "allow" ? survey.allows : survey.guards;
  return index.findCover(pattern, ({ list, text }) => list === rule.list && text === rule.text);
}

function hasExceptionIn(pattern: Pattern, guard: Rule, survey: Survey): boolean {
  return survey
    .exceptionsTo(guard)
    .some(
      (except) => except.space !== "Bash" || pattern.space !== "Bash" || canShareCommand(except, pattern),
    );
}

/** Whether a guard of `survey`, which covers this pattern of `rule`, is at least as strict as the rule there. */
export function holdsAgainst(guard: Rule, rule: Rule, pattern: Pattern, survey: Survey): boolean {
  if ((rule.list === "deny" && guard.list !== "deny") || hasExceptionIn(pattern, guard, survey)) return false;
  // A path's allow rule also counts for commands, which its ask rules never see, and `Edit(…)` bears on reading too.
  if (rule.list === "allow" && rule.parsed.kind === "path")
    return rule.parsed.tool === "Read" && guard.list === "deny";
  if (rule.tier !== "exact" || guard.tier !== "prefix") return true;
  if (pattern.glob.length > MAX_EXAMPLE_LENGTH) return false;
  // An exact rule also matches a whole line, where an exact allow can even pass what a wildcard guard names.
  const decider = decidingRule(survey.decide(callOf(pattern.space, pattern.glob)));
  if (!decider || decider.list === "allow") return false;
  if (rule.list === "allow") return true;
  if (!isSimple(pattern.glob) || survey.allows.findCover(pattern, ({ tier }) => tier === "exact"))
    return false;
  // An exact ask comes between an exact deny and a prefix deny.
  return rule.list !== "deny" || rivalsOf(rule, survey, "ask", "exact").length === 0;
}

/** Whether an allow rule, which covers this pattern of the allow rule `rule`, lets through all that it does. */
export function vouchesFor(allow: Rule, rule: Rule, { space, glob }: Pattern, survey: Survey): boolean {
  if (rule.tier !== "exact" || allow.tier !== "prefix") return true;
  if (glob.length > MAX_EXAMPLE_LENGTH) return false;
  // An exact allow passes things that no wildcard can vouch for, such as `find -delete`.
  const alone = deciderOfRules([allow.text], { ...allow, context: survey.compiled.context });
  return isSimple(glob) && alone(callOf(space, glob)).outcome.decision === "allow";
}
