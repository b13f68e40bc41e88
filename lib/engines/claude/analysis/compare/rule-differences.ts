import { aboutRule, type Difference } from "../../../../analysis/compare/difference";
import { covers, headOf } from "../../../../analysis/patterns/glob";
import { bashCall, type Call } from "../../../../trace/call";
import type { Exception } from "../../exceptions";
import { parseRule } from "../../rules/rule";
import { holdsAgainst, twinOf, vouchesFor } from "../cover";
import { exceptionCalls } from "../example-calls";
import type { IndexedPolicy, IndexedRule } from "../indexed-policy";
import { patternsOf, type Pattern } from "../rule-patterns";
import { callsThrough } from "./candidates";
import { looseningAsks, looseningLosses, patternsCanPassMore } from "./loosening-oddities";
import { staysPrompted } from "./stays-prompted";

// Adding an ask or deny rule, or removing an allow, does not loosen a decision. So only a lost ask or deny,
// a new allow or a new exception can, apart from the cases in loosening-oddities.ts.

const PATH_GLOBS = "path globs that may overlap are not compared with each other";

function unknownOf({ parsed }: IndexedRule): string | undefined {
  return parsed.kind === "path" && /[*?[]/.test(parsed.content.replace(/\/\*\*$/, ""))
    ? PATH_GLOBS
    : undefined;
}

function isDormantIn(indexed: IndexedPolicy, rule: IndexedRule): boolean {
  return indexed.lookUp(rule).some(({ isInForce }) => !isInForce);
}

function isGuarded(rule: IndexedRule, pattern: Pattern, indexed: IndexedPolicy): boolean {
  return (
    indexed.guards.findCover(pattern, (guard) => holdsAgainst(guard, rule, pattern, indexed)) !== undefined
  );
}

/**
 * `gh api * -f *` narrowed to `gh api repos* -f *` no longer stops `gh api --verbose repos/… -f …`, so such
 * a call is tried.
 */
function withFlagFirst({ space, glob }: Pattern, { samples }: IndexedPolicy): Call[] {
  const head = headOf(glob);
  if (space !== "Bash" || !/^\S+ \S.* $/.test(head)) return [];
  const command = samples.matching(glob, true).find((one) => one[head.length] !== "-");
  return command === undefined ? [] : [bashCall(`${head}--verbose ${command.slice(head.length)}`)];
}

function lostGuards(before: IndexedPolicy, after: IndexedPolicy): Difference[] {
  return before.guards.rules.flatMap((guard) => {
    const lost = guard.patterns.filter(
      (pattern) =>
        !twinOf(guard, pattern, after) &&
        !isGuarded(guard, pattern, after) &&
        !staysPrompted(guard, pattern, after),
    );
    if (lost.length === 0) return [];
    const about = aboutRule(guard, isDormantIn(after, guard) ? "is no longer in force" : "is gone");
    return {
      ...about,
      unknown: unknownOf(guard),
      telling: lost.flatMap((pattern) => withFlagFirst(pattern, before)),
      calls: () => callsThrough(guard, lost, after.allows, after),
    };
  });
}

function gainedAllows(before: IndexedPolicy, after: IndexedPolicy): Difference[] {
  const canPassMore = patternsCanPassMore(before);
  const vouches = (old: IndexedRule, allow: IndexedRule, pattern: Pattern): boolean =>
    old.tier === "tool" && allow.parsed.kind === "command"
      ? !canPassMore
      : vouchesFor(old, allow, pattern, before);
  return after.allows.rules.flatMap((allow) => {
    const gained = allow.patterns.filter(
      (pattern) =>
        !twinOf(allow, pattern, before) &&
        !before.allows.findCover(pattern, (old) => vouches(old, allow, pattern)) &&
        !isGuarded(allow, pattern, after),
    );
    if (gained.length === 0) return [];
    const about = aboutRule(allow, isDormantIn(before, allow) ? "comes into force" : "is new");
    return {
      ...about,
      unknown: unknownOf(allow),
      calls: () => callsThrough(allow, gained, after.allows, after),
    };
  });
}

/** Whether the old policy already excepted all that this exception does. */
function wasExcepted(ask: IndexedRule, { except }: Exception, before: IndexedPolicy): boolean {
  const rule = parseRule(except, "allow");
  return patternsOf(rule, "allow", "project", before.compiled.context).every(({ space, glob }) =>
    before.exceptionsTo(ask).some((old) => old.space === space && covers(old.glob, glob)),
  );
}

function gainedExceptions(before: IndexedPolicy, after: IndexedPolicy): Difference[] {
  return after.policy.exceptions.flatMap((exception) => {
    // An exception to a rule that is itself new only takes back part of that rule.
    const ask = before.guards.rules.find(({ list, text }) => list === "ask" && text === exception.ask);
    if (!ask || wasExcepted(ask, exception, before)) return [];
    return {
      ...aboutRule(ask, "is new"),
      subject: ["The exception ", { code: exception.except }, " to ", { code: exception.ask }],
      calls: () => exceptionCalls(ask, exception.except, after),
    };
  });
}

/** The changes of rules that cannot be shown to loosen nothing. */
export function ruleDifferences(before: IndexedPolicy, after: IndexedPolicy): Difference[] {
  return [lostGuards, gainedExceptions, gainedAllows, looseningAsks, looseningLosses].flatMap((find) =>
    find(before, after),
  );
}
