import type { Exception } from "../../claude/exceptions";
import { parseRule } from "../../claude/rule";
import { bashCall, subjectOf, type Call } from "../../trace/call";
import { holdsAgainst, rivalsOf, vouchesFor } from "../cover";
import { callsFor, exceptionCalls, sharedCommands } from "../examples/calls";
import { holdsOperator } from "../patterns/command-shape";
import { ANY, covers, headOf, type Glob } from "../patterns/glob";
import { patternsOf, type Pattern } from "../patterns/rule-patterns";
import type { Rule, Survey } from "../survey";
import { aboutRule, aboutSetting, type Opening } from "./opening";
import { staysPrompted } from "./stays-prompted";

// The engine is monotone: more guards and fewer allows never loosen a decision, in any spelling of a command.
// So only a lost guard, a gained allow or a gained exception can, apart from the quirks at the end.

const PATH_GLOBS = "path globs that may overlap are not compared with each other";

function unknownOf({ parsed }: Rule): string | undefined {
  return parsed.kind === "path" && /[*?[]/.test(parsed.content.replace(/\/\*\*$/, ""))
    ? PATH_GLOBS
    : undefined;
}

function twinOf(rule: Rule, pattern: Pattern, survey: Survey): Rule | undefined {
  const index = rule.list === "allow" ? survey.allows : survey.guards;
  return index.findCover(pattern, ({ list, text }) => list === rule.list && text === rule.text);
}

function isDormantIn(survey: Survey, rule: Rule): boolean {
  return survey.lookUp(rule).some(({ isInForce }) => !isInForce);
}

function isGuarded(rule: Rule, pattern: Pattern, survey: Survey): boolean {
  return (
    survey.guards.findCover(pattern, (guard) => holdsAgainst(guard, rule, pattern, survey)) !== undefined
  );
}

/** Commands where the glob meets each rule that could bear on it, as it stands and behind that rule's wrapper. */
function* meetings(glob: Glob, others: Survey["allows"], survey: Survey): Generator<Call> {
  for (const other of others.near("Bash", headOf(glob)))
    yield* sharedCommands(glob, other.glob, survey).map(bashCall);
  const [command] = survey.samples.commandsFor([glob]);
  if (command === undefined) return;
  for (const other of others.near("Bash", "")) {
    const isOpen = other.glob.endsWith(ANY);
    const spellings = [`${ANY} ${command}`, `${ANY}/${command}`, `${command} # ${ANY}`].slice(isOpen ? 0 : 2);
    if (isOpen) yield bashCall(headOf(other.glob) + command);
    if (!other.glob.includes(ANY)) yield bashCall(other.glob);
    else
      yield* spellings
        .flatMap((spelling) => sharedCommands(spelling, other.glob, survey).slice(0, 2))
        .map(bashCall);
  }
}

function* callsThrough(
  rule: Rule,
  patterns: readonly Pattern[],
  others: Survey["allows"],
  survey: Survey,
): Generator<Call> {
  const calls = callsFor(rule, survey);
  yield* calls;
  // A line break cancels the built-in approvals, so a rule for a read-only command shows only there.
  if (rule.parsed.tool === "Bash")
    yield* calls.slice(0, 1).map((call) => bashCall(`${subjectOf(call)}\n${subjectOf(call)}`));
  if (rule.list === "allow") return;
  for (const { space, glob } of patterns) if (space === "Bash") yield* meetings(glob, others, survey);
}

/** A flag where the wildcard begins is the usual way past a guard that has been anchored to what follows. */
function withFlagFirst({ space, glob }: Pattern, { samples }: Survey): Call[] {
  const head = headOf(glob);
  if (space !== "Bash" || !/^\S+ \S.* $/.test(head)) return [];
  const command = samples.matching(glob, true).find((one) => one[head.length] !== "-");
  return command === undefined ? [] : [bashCall(`${head}--verbose ${command.slice(head.length)}`)];
}

function lostGuards(before: Survey, after: Survey): Opening[] {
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

function gainedAllows(before: Survey, after: Survey): Opening[] {
  // Guards also see the unsplit line when only a whole-tool allow passes it, so a narrower allow can pass more.
  const guardsWholeLines = before.guards.rules.some(({ patterns }) => patterns.some(holdsOperator));
  const vouches = (old: Rule, allow: Rule, pattern: Pattern): boolean =>
    old.tier === "tool" && allow.parsed.kind === "command"
      ? !guardsWholeLines
      : vouchesFor(old, allow, pattern, before);
  return after.allows.rules.flatMap((allow) => {
    const gained = allow.patterns.filter(
      (pattern) =>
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
function wasExcepted(ask: Rule, { except }: Exception, before: Survey): boolean {
  const rule = parseRule(except, "allow");
  return patternsOf(rule, "allow", "project", before.compiled.context).every(({ space, glob }) =>
    before.exceptionsTo(ask).some((old) => old.space === space && covers(old.glob, glob)),
  );
}

function gainedExceptions(before: Survey, after: Survey): Opening[] {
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

/** Lines that a deny such as `curl * | bash` matches, as they stand and with the command piped in. */
function linesWith(command: string, deny: Rule, survey: Survey): Call[] {
  const lines = callsFor(deny, survey).map(subjectOf);
  const joined = lines
    .slice(0, 1)
    .map((line) => line.replace(/ ?[|;&]/, (operator) => ` | ${command}${operator}`));
  return [...lines, ...joined].map(bashCall);
}

/** The ways in which a new ask rule loosens a decision. */
function looseningAsks(before: Survey, after: Survey): Opening[] {
  const { mode, context } = after.compiled;
  const gained = after.guards.rules.filter(
    (ask) => ask.list === "ask" && ask.patterns.some((pattern) => !twinOf(ask, pattern, before)),
  );
  if (gained.length > 0 && context.permissionRequest === "allow")
    return [aboutSetting(["The list of ask rules"], "a hook turns every prompt into an approval")];
  // Such a deny sees the unsplit line only when no ask rule matches a part of it.
  const lineDenies = before.guards.rules.filter(
    ({ list, tier, patterns }) => list === "deny" && tier === "prefix" && patterns.some(holdsOperator),
  );
  // With no terminal, auto mode denies a critical removal, unless an ask rule matches the line.
  const softensRemoval = mode.usesClassifier && context.session === "headless";
  return gained.flatMap((ask) => {
    if (ask.patterns.every(({ space }) => space !== "Bash")) return [];
    // An exact ask is checked before a prefix deny.
    const softensDeny = ask.tier === "exact" && rivalsOf(ask, before, "deny", "prefix").length > 0;
    if (!softensDeny && !softensRemoval && lineDenies.length === 0) return [];
    function* calls(): Generator<Call> {
      const [command = ""] = callsFor(ask, after).map(subjectOf);
      for (const deny of lineDenies) yield* linesWith(command, deny, before);
      if (softensRemoval) yield bashCall(`${command} && rm -rf /`);
      yield* callsThrough(ask, ask.patterns, before.guards, after);
    }
    return { ...aboutRule(ask, "is new"), calls };
  });
}

/** The changes of rules that cannot be shown to loosen nothing. */
export function ruleOpenings(before: Survey, after: Survey): Opening[] {
  return [lostGuards, gainedExceptions, gainedAllows, looseningAsks].flatMap((find) => find(before, after));
}
