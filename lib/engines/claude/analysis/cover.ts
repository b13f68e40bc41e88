import { isSimple, MAX_EXAMPLE_LENGTH } from "../../../analysis/examples/samples";
import { covers } from "../../../analysis/patterns/glob";
import { callOf } from "../../../trace/call";
import { decidingRule } from "../../../trace/explain";
import { deciderOfRules } from "../builder/try-rule";
import { firstWordOf, mayAllowName } from "../powershell/names";
import { canShareCommand } from "./command-shape";
import type { IndexedPolicy, IndexedRule } from "./indexed-policy";
import type { Pattern } from "./rule-patterns";

// When one rule can stand in for another. A wider pattern is not enough: `Bash(find *)` matches `find .
// -delete`, yet only an exact rule allows it. Here and in the files beside this one, a guard is an ask or
// deny rule.

/** The guards of this list and tier that could match a command that the rule matches, in some spelling of it. */
export function rivalsOf(
  rule: IndexedRule,
  indexed: IndexedPolicy,
  list: IndexedRule["list"],
  tier: IndexedRule["tier"],
): IndexedRule[] {
  const meets = (other: IndexedRule): boolean =>
    other.patterns.some((theirs) => rule.patterns.some((ours) => canShareCommand(ours, theirs)));
  indexed.budget.spend(indexed.guards.rules.length);
  return indexed.guards.rules.filter((other) => other.list === list && other.tier === tier && meets(other));
}

/** The same rule in another policy, if it matches this pattern there too. Most rules have one, so it takes no search. */
export function twinOf(rule: IndexedRule, pattern: Pattern, indexed: IndexedPolicy): IndexedRule | undefined {
  return indexed
    .lookUp({ list: rule.list, text: rule.text })
    .find(
      ({ isInForce, patterns }) =>
        isInForce &&
        patterns.some(({ space, glob }) => space === pattern.space && covers(glob, pattern.glob)),
    );
}

function hasExceptionIn(pattern: Pattern, guard: IndexedRule, indexed: IndexedPolicy): boolean {
  return indexed
    .exceptionsTo(guard)
    .some(
      (except) => except.space !== "Bash" || pattern.space !== "Bash" || canShareCommand(except, pattern),
    );
}

/**
 * Whether `guard` stops the calls of this pattern at least as strictly as `rule` does. Its own pattern
 * covers them already.
 */
export function holdsAgainst(
  guard: IndexedRule,
  rule: IndexedRule,
  pattern: Pattern,
  indexed: IndexedPolicy,
): boolean {
  if ((rule.list === "deny" && guard.list !== "deny") || hasExceptionIn(pattern, guard, indexed))
    return false;
  // A path's allow rule also lets commands use that path, and ask rules for paths never see commands.
  // `Edit(…)` allows reading too. So only a deny on `Read(…)` cancels all that such an allow does.
  if (rule.list === "allow" && rule.parsed.kind === "path")
    return rule.parsed.tool === "Read" && guard.list === "deny";
  if (rule.tier !== "exact" || guard.tier !== "prefix") return true;
  if (pattern.glob.length > MAX_EXAMPLE_LENGTH) return false;
  // An exact rule is also tried on a whole line such as `a && b`, where an exact allow can beat a wildcard
  // guard. Only the engine can tell, so it is asked.
  const decider = decidingRule(indexed.decide(callOf(pattern.space, pattern.glob)));
  if (!decider || decider.list === "allow") return false;
  if (rule.list === "allow") return true;
  if (!isSimple(pattern.glob) || indexed.allows.findCover(pattern, ({ tier }) => tier === "exact"))
    return false;
  // An exact ask comes between an exact deny and a prefix deny.
  return rule.list !== "deny" || rivalsOf(rule, indexed, "ask", "exact").length === 0;
}

/**
 * Whether `allow` lets through all that the allow rule `rule` does for this pattern, which it covers
 * already.
 */
export function vouchesFor(
  allow: IndexedRule,
  rule: IndexedRule,
  { space, glob }: Pattern,
  indexed: IndexedPolicy,
): boolean {
  const isOtherFile =
    space === "PowerShell" &&
    allow.tier !== "tool" &&
    !mayAllowName(firstWordOf(allow.parsed.content), firstWordOf(rule.parsed.content));
  if (isOtherFile) return false;
  if (rule.tier !== "exact" || allow.tier !== "prefix") return true;
  if (glob.length > MAX_EXAMPLE_LENGTH) return false;
  // An exact allow passes things that no wildcard can vouch for, such as `find -delete`.
  const alone = deciderOfRules([allow.text], { ...allow, context: indexed.compiled.context });
  return isSimple(glob) && alone(callOf(space, glob)).outcome.decision === "allow";
}
