import { firstTrace, matched } from "../../../../analysis/examples/traces";
import { exampleOf, removalOf, type Finding } from "../../../../analysis/findings/finding";
import { covers, headOf, type Glob } from "../../../../analysis/patterns/glob";
import { stockSpellings } from "../../../../analysis/risks/concern";
import { isRiskyAction } from "../../../../effects/effect";
import { removing } from "../../../../policy/edit";
import { callOf, subjectOf } from "../../../../trace/call";
import { decidingRule } from "../../../../trace/explain";
import type { Sentence } from "../../../../trace/sentence";
import type { Trace } from "../../../../trace/trace";
import { isSuspendedInAuto } from "../../rules/auto-suspension";
import { isShell } from "../../suggest/rules";
import { holdsAgainst, rivalsOf, vouchesFor } from "../cover";
import { callsFor, sharedCommands } from "../example-calls";
import type { IndexedPolicy, IndexedRule } from "../indexed-policy";

function inSameFile(one: IndexedRule, other: IndexedRule): boolean {
  return one.source === other.source && one.file === other.file;
}

/** The rule by name, with its place when that is another file. */
function naming(other: IndexedRule, beside: IndexedRule): Sentence {
  const place = inSameFile(other, beside) ? "" : ` (${other.place})`;
  return [`${other.list} rule `, { code: other.text }, place];
}

function isStopped(trace: Trace): boolean {
  return (decidingRule(trace)?.list ?? "allow") !== "allow";
}

export function findShadowed(rule: IndexedRule, indexed: IndexedPolicy): Finding | undefined {
  if (rule.list !== "allow") return undefined;
  const guards = rule.patterns.map((pattern) =>
    indexed.guards.findCover(pattern, (guard) => holdsAgainst(guard, rule, pattern, indexed)),
  );
  const guard = guards.at(-1);
  if (!guard || guards.includes(undefined)) return undefined;
  const trace = firstTrace(
    indexed.decide,
    callsFor(rule, indexed),
    (one) => matched(one, rule) && isStopped(one),
  );
  if (!trace) return undefined;
  return {
    code: "shadowed",
    severity: "error",
    heading: [`Allow rules that always lose to the ${guard.list} rule `, { code: guard.text }],
    rule,
    message: [
      "It can never win: the ",
      ...naming(guard, rule),
      " matches the same calls, and is checked first.",
    ],
    example: exampleOf(trace),
    fix: removalOf(rule),
    groupFix:
      guard.list === "ask" && guard.source !== "managed"
        ? { title: "Remove the ask rule", edits: [removing(guard)] }
        : undefined,
    isClutter: guards.every((one) => one && inSameFile(one, rule)),
  };
}

/** As `go test* -toolexec*` does. It is there to beat the allows for `go test`, and whyask's own advice adds it. */
function stopsOnlyRisks(glob: Glob): boolean {
  const head = headOf(glob);
  const stopped = stockSpellings().filter(
    ({ call }) => subjectOf(call).startsWith(head) && covers(glob, subjectOf(call)),
  );
  return stopped.length > 0 && stopped.every(({ use }) => isRiskyAction(use));
}

/**
 * An allow meant as an exception to an ask or deny rule, which still loses to it: allow `gh api -X GET *`
 * under ask `gh api * -f *`. The reverse, allow `git *` with ask `git push *`, works as its author meant.
 */
export function findPartlyShadowed(rule: IndexedRule, indexed: IndexedPolicy): Finding | undefined {
  const pattern = rule.patterns.at(-1);
  if (rule.list !== "allow" || rule.tier !== "prefix" || !pattern || !isShell(pattern.space))
    return undefined;
  const head = headOf(pattern.glob);
  for (const { glob, owner: guard } of indexed.guards.leadingTo(pattern.space, head)) {
    if (headOf(glob) === "" || headOf(glob) === head || covers(pattern.glob, glob)) continue;
    // Only a flag can turn up among any subcommand's arguments: `git diff … reset --hard` is nobody's command.
    const isAboutFlag = /^[^\0]*\0 ?-/.test(glob);
    if (indexed.exceptionsTo(guard).length > 0) continue;
    if (!isAboutFlag && !indexed.samples.matching(pattern.glob).some((command) => covers(glob, command)))
      continue;
    const calls = sharedCommands(pattern.glob, glob, indexed).map((command) =>
      callOf(pattern.space, command),
    );
    const trace = firstTrace(indexed.decide, calls, (one) => matched(one, rule) && matched(one, guard));
    if (!trace || stopsOnlyRisks(glob)) continue;
    return {
      code: "partly-shadowed",
      severity: "info",
      heading: [`Allow rules that partly lose to the ${guard.list} rule `, { code: guard.text }],
      rule,
      message: [
        "Where the ",
        ...naming(guard, rule),
        " matches too, this allow loses, however specific it is.",
      ],
      example: exampleOf(trace),
    };
  }
  return undefined;
}

/**
 * An allow for a path that an ask or deny rule covers. It is not cleaned up unasked, since it can still
 * count for commands.
 */
export function findShadowedPath(rule: IndexedRule, indexed: IndexedPolicy): Finding | undefined {
  const [pattern] = rule.patterns;
  if (rule.list !== "allow" || rule.parsed.kind !== "path" || !pattern) return undefined;
  const guard = indexed.guards.findCover(
    pattern,
    (one) => coversAll(one, rule) && indexed.exceptionsTo(one).length === 0,
  );
  const trace = guard && firstTrace(indexed.decide, callsFor(rule, indexed), isStopped);
  if (!guard || !trace) return undefined;
  const found = { rule, example: exampleOf(trace), fix: removalOf(rule) };
  if (guard.list === "deny")
    return {
      ...found,
      code: "shadowed",
      severity: "error",
      heading: ["Allow rules that always lose to the deny rule ", { code: guard.text }],
      message: ["It can never win: the ", ...naming(guard, rule), " covers the same paths."],
    };
  return {
    ...found,
    code: "partly-shadowed",
    severity: "warning",
    heading: ["Allow rules that partly lose to the ask rule ", { code: guard.text }],
    message: [
      `For the ${rule.parsed.tool} tool it always loses to the `,
      ...naming(guard, rule),
      ". Commands that use these files still pass by it.",
    ],
  };
}

function coversAll(outer: IndexedRule, inner: IndexedRule): boolean {
  return inner.patterns.every(({ space, glob }) =>
    outer.patterns.some((theirs) => theirs.space === space && covers(theirs.glob, glob)),
  );
}

function replacesAllow(other: IndexedRule, rule: IndexedRule, indexed: IndexedPolicy): boolean {
  if (isSuspendedInAuto(other.parsed) && !isSuspendedInAuto(rule.parsed)) return false;
  // A `domain:` rule also opens the sandbox's network.
  if (other.tier === "tool") return rule.parsed.kind !== "domain";
  return rule.patterns.every((one) => vouchesFor(other, rule, one, indexed));
}

function replacesGuard(other: IndexedRule, rule: IndexedRule, indexed: IndexedPolicy): boolean {
  if (indexed.exceptionsTo(rule).length > 0) return false;
  const softensDeny =
    rule.list === "ask" && rule.tier === "exact" && rivalsOf(rule, indexed, "deny", "prefix").length > 0;
  return !softensDeny && rule.patterns.every((pattern) => holdsAgainst(other, rule, pattern, indexed));
}

/** Within one file only, since each file is also used without the others. */
export function findRedundant(rule: IndexedRule, indexed: IndexedPolicy): Finding | undefined {
  const [pattern] = rule.patterns;
  const isAllow = rule.list === "allow";
  const replaces = (other: IndexedRule): boolean => {
    if (other === rule || !inSameFile(other, rule) || !coversAll(other, rule)) return false;
    if (other.list === rule.list && other.text === rule.text) return other.index < rule.index;
    // Of two rules that cover each other, one has to stay.
    if (other.list === rule.list && coversAll(rule, other) && other.index > rule.index) return false;
    return (isAllow ? replacesAllow : replacesGuard)(other, rule, indexed);
  };
  const other = pattern && (isAllow ? indexed.allows : indexed.guards).findCover(pattern, replaces);
  if (!other) return undefined;
  const isRepeat = other.list === rule.list && coversAll(rule, other);
  const trace = firstTrace(
    indexed.decide,
    callsFor(rule, indexed),
    (one) => matched(one, rule) && matched(one, other),
  );
  return {
    code: isRepeat ? "repeated" : "redundant",
    severity: "info",
    heading: [isRepeat ? "Rules that are written twice" : "Rules that a broader rule makes unnecessary"],
    rule,
    message: isRepeat
      ? ["It says the same as ", { code: other.text }, ` (${other.place}).`]
      : ["The ", ...naming(other, rule), " already covers all that it matches."],
    example: exampleOf(trace),
    fix: removalOf(rule),
    // A line that only `Bash` allows is treated a little differently: its `&` passes, and guards see it unsplit.
    isClutter: !(isAllow && other.tier === "tool" && rule.parsed.kind === "command"),
  };
}
