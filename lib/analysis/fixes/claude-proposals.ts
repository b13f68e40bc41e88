import type { Source } from "../../claude/context";
import { ruleChoices } from "../../policy/builder/choices";
import { spellRule } from "../../policy/builder/spell";
import type { ClaudePolicy } from "../../policy/policy";
import { parseShell } from "../../shell/parse";
import { callOf, subjectOf, type Call } from "../../trace/call";
import { decidingRule } from "../../trace/explain";
import type { Sentence } from "../../trace/sentence";
import { rootOutcome, type RuleList, type Trace } from "../../trace/trace";
import { adding, applySteps, removing, type Step } from "../change";
import { isSimple } from "../examples/samples";
import { whyTooBroad } from "../findings/broad";
import { ANY, covers } from "../patterns/glob";
import { ruleTextOf } from "../patterns/rule-text";
import { matched, surveyOf, type Rule, type Survey } from "../survey";
import { narrow } from "./narrow";
import { EXCEPTION_CAUTION, type Goal, type Proposal } from "./proposal";

/** From the exact call, through its subcommand, to its program. */
const WIDTHS = [0, 1, 2];

/** Where a new rule counts: in the file that already holds the most rules, unless that file cannot take it. */
function homeFor({ compiled }: Survey): Source {
  const usable = (["project", "local", "user", "flag"] as const).filter(
    (source) =>
      !(source === "project" && compiled.context.untrusted) &&
      compiled.files.every((file) => file.source !== source || file.status === "loaded"),
  );
  const sizeOf = (source: Source): number =>
    compiled.files.find((file) => file.source === source)?.rules.length ?? -1;
  return usable.toSorted((one, other) => sizeOf(other) - sizeOf(one))[0] ?? "local";
}

/** Rules for one simple call, the narrowest first. */
function rulesFor(call: Call, list: RuleList, survey: Survey): string[] {
  const [group] = ruleChoices(call, { list, source: homeFor(survey), context: survey.compiled.context });
  const [exact, ...wider] = (group?.choices ?? []).map(({ rule }) => rule).toReversed();
  // A prefix that ends in a file name or a flag is hardly wider than the exact line.
  const kept = wider.filter(
    (rule) => call.tool !== "Bash" || /^Bash\((\w+=\S* )*\S+( [a-z][a-z-]*)* \*\)$/.test(rule),
  );
  return [...(exact === undefined ? [] : [exact]), ...kept].filter(
    (rule) => list !== "allow" || !whyTooBroad(rule),
  );
}

function atWidth(rules: readonly string[], width: number): string[] {
  return rules.slice(0, width + 1).slice(-1);
}

/** Each part as a call of its own, without its redirects. A call that has no parts stands for itself. */
function piecesOf(trace: Trace): { call: Call; outcome: Trace["outcome"] }[] {
  const command = subjectOf(trace.call);
  const pieces = trace.parts.map(({ range, outcome }) => ({
    call: callOf(trace.call.tool, withoutRedirects(command.slice(range.start, range.end))),
    outcome,
  }));
  return pieces.length > 0 ? pieces : [trace];
}

function withoutRedirects(command: string): string {
  const [part] = parseShell(command).parts;
  return part && part.redirects.length > 0
    ? [...part.assignments, ...part.words].map(({ text }) => text).join(" ")
    : command;
}

/** The allow rules that the call still needs, for just the parts that need them. */
function neededAllows(trace: Trace, width: number, survey: Survey): string[] {
  const { cause, detail = "" } = rootOutcome(trace.outcome);
  if (cause.remedy === "exact-rule")
    return [spellRule("Bash", subjectOf(trace.call).trim())].filter((rule) => !rule.includes("*"));
  if (cause.remedy === "path-rule")
    return atWidth(
      rulesFor(callOf(cause.id === "outside-read" ? "Read" : "Edit", detail), "allow", survey),
      width,
    );
  if (cause.remedy !== "allow-rule" && cause.remedy !== undefined) return [];
  const waiting = piecesOf(trace).filter(({ outcome }) => outcome.decision !== "allow");
  return (waiting.length > 0 ? waiting : piecesOf(trace)).flatMap(({ call }) =>
    atWidth(rulesFor(call, "allow", survey), width),
  );
}

/** The texts of a call that a guard's patterns are held against. */
function textsOf(trace: Trace): string[] {
  const command = subjectOf(trace.call);
  return trace.parts.flatMap(({ range, seenAs }) => [command.slice(range.start, range.end), seenAs]);
}

function narrowing(guard: Rule, trace: Trace, survey: Survey): Step[] {
  if (guard.parsed.kind !== "command") return [removing(guard)];
  const textsExpected = (isAllowed: boolean): string[] =>
    survey.policy.tests
      .filter(({ expect }) => (expect === "allow") === isAllowed)
      .map(({ call }) => survey.decide(call))
      .filter((test) => matched(test, guard) && subjectOf(test.call) !== subjectOf(trace.call))
      .flatMap((test) => (isAllowed ? textsOf(test) : test.parts.map(({ seenAs }) => seenAs)));
  const known = survey.samples.all
    .flatMap(({ call, expect }) => (call.tool === "Bash" && expect !== "allow" ? subjectOf(call) : []))
    .filter((command) => isSimple(command) && !/['"]/.test(command));
  return narrow(guard, {
    release: [...textsOf(trace), ...textsExpected(true)],
    keep: textsExpected(false),
    known,
  });
}

/** The call up to where the guard's next literal begins, or else as it stands: `gh api -X GET search/*`. */
function exceptionsFor(guard: Rule, trace: Trace, survey: Survey): string[] {
  // The hook never answers for a line of several commands.
  if (trace.parts.length > 1) return [];
  const command = trace.parts[0]?.seenAs;
  const [exact] = rulesFor(trace.call, "allow", survey);
  if (command === undefined) return exact === undefined ? [] : [exact];
  const beginnings = [...command.matchAll(/[ /]/g)].map(({ index }) => command.slice(0, index + 1) + ANY);
  const heads = guard.patterns.map(({ glob }) => glob.split(ANY, 1)[0] ?? "");
  const tested = survey.policy.tests.flatMap(({ call, expect }) =>
    expect === "allow" ? [] : subjectOf(call),
  );
  const beyond = beginnings.filter(
    (glob) =>
      heads.every((head) => glob.length > head.length + 1) &&
      !/ -[\w-]+ \0$|\/\0$/.test(glob.replace(/ [^ /]+\/\0$/, " x")) &&
      !tested.some((text) => covers(glob, text)),
  );
  return [
    ...beyond
      .slice(0, 2)
      .toReversed()
      .map((glob) => ruleTextOf(trace.call.tool, glob)),
    ...(beyond.length > 0 || exact === undefined ? [] : [exact]),
  ];
}

const MAX_ROUNDS = 8;

interface Tactic {
  readonly title: string;
  readonly width: number;
  /** What to do about an ask or deny rule in the way. Absent: give up. */
  readonly past?: (guard: Rule, trace: Trace, survey: Survey) => Step[];
  readonly caution?: Sentence;
}

/** Removes one obstacle after another, until the call runs or nothing more can be done. */
function pursue(policy: ClaudePolicy, call: Call, { width, past }: Tactic): Step[] {
  const steps: Step[] = [];
  const handled = new Set<Rule>();
  const start = surveyOf(policy);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const survey = round === 0 ? start : surveyOf(applySteps(policy, steps));
    const trace = survey.decide(call);
    if (trace.outcome.decision === "allow") break;
    const decider = decidingRule(trace);
    // A step names a rule by its position in the original policy.
    const guard =
      decider &&
      start.guards.rules.find(
        ({ list, text, source }) =>
          list === decider.list && text === decider.text && source === decider.source,
      );
    const isNew = guard && !handled.has(guard);
    const next = isNew
      ? (past?.(guard, trace, start) ?? [])
      : neededAllows(guard ? unguarded(call, survey) : trace, width, survey).map((rule) =>
          adding(homeFor(start), "allow", rule),
        );
    if (guard) handled.add(guard);
    const known = new Set(steps.map((step) => JSON.stringify(step)));
    const fresh = [...new Map(next.map((step) => [JSON.stringify(step), step]))].flatMap(([key, step]) =>
      known.has(key) ? [] : step,
    );
    if (fresh.length === 0) break;
    steps.push(...fresh);
  }
  return steps;
}

/** The trace as it would be without the ask rules that match, which is what an exception is held to. */
function unguarded(call: Call, survey: Survey): Trace {
  const asks = survey
    .decide(call)
    .matches.flatMap(({ rule }) => (rule.list === "ask" && survey.ruleOf(rule)) || []);
  return surveyOf(applySteps(survey.policy, asks.map(removing))).decide(call);
}

function tacticsToRun(trace: Trace, survey: Survey): Tactic[] {
  const guards = trace.matches.flatMap(
    ({ rule, inactive }) => (rule.list !== "allow" && !inactive && survey.ruleOf(rule)) || [],
  );
  const [guard] = guards;
  if (!guard)
    return WIDTHS.map((width) => ({ width, title: width === 0 ? "Allow just this" : "Allow calls like it" }));
  if (guards.some(({ source }) => source === "managed")) return [];
  const list = guards.some((one) => one.list === "deny") ? "deny" : "ask";
  const excepting = (list === "ask" ? exceptionsFor(guard, trace, survey) : [])
    .slice(0, 1)
    .map((except): Tactic => ({
      title: "Add an exception to the ask rule",
      width: 0,
      past: ({ text }) => [{ kind: "add-exception", exception: { ask: text, except } }],
      caution: EXCEPTION_CAUTION,
    }));
  const removal: Tactic = { title: `Remove the ${list} rule`, width: 0, past: (rule) => [removing(rule)] };
  const isNarrowable = guards.some((one) => narrowing(one, trace, survey).length > 1);
  return [
    ...excepting,
    isNarrowable ? { title: `Narrow the ${list} rule`, width: 0, past: narrowing } : removal,
  ];
}

/** A new guard for the part that does the work: the first that is not merely read-only. */
function guarding(trace: Trace, list: "ask" | "deny", survey: Survey): Proposal[] {
  const pieces = piecesOf(trace);
  const piece =
    pieces.find(({ outcome }) => outcome.decision !== "allow") ??
    pieces.find(({ outcome }) => outcome.rule) ??
    pieces[0];
  const verb = list === "ask" ? "Ask for" : "Deny";
  return (piece ? rulesFor(piece.call, list, survey) : []).slice(0, WIDTHS.length).map((rule, width) => ({
    title: width === 0 ? `${verb} just this` : `${verb} calls like it`,
    steps: [adding(homeFor(survey), list, rule)],
  }));
}

/** Changes that may give the call the wanted decision, the narrowest first. */
export function claudeProposals(policy: ClaudePolicy, call: Call, goal: Goal): Proposal[] {
  const survey = surveyOf(policy);
  const trace = survey.decide(call);
  if (goal === "allow")
    return tacticsToRun(trace, survey).map((tactic) => ({
      title: tactic.title,
      caution: tactic.caution,
      steps: pursue(policy, call, tactic),
    }));
  const denies = trace.matches.flatMap(
    ({ rule, inactive }) => (rule.list === "deny" && !inactive && survey.ruleOf(rule)) || [],
  );
  if (goal === "deny" || denies.length === 0) return guarding(trace, goal, survey);
  if (denies.some(({ source }) => source === "managed")) return [];
  const moved = denies.flatMap((deny) => [removing(deny), adding(deny.source, "ask", deny.text)]);
  return [...guarding(trace, goal, survey).slice(0, 1), { title: "Ask instead of denying", steps: moved }];
}
