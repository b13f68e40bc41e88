import { actionsOf } from "../../effects/classify";
import type { Setting } from "../../effects/run-actions";
import type { Guarantee, Level } from "../../policy/guarantee";
import { guaranteesOf, titleOf } from "../../policy/guarantee-list";
import { settingOf, type Policy } from "../../policy/policy";
import { bashCall, subjectOf, type Call } from "../../trace/call";
import type { Decision } from "../../trace/decision";
import type { Sentence } from "../../trace/sentence";
import type { Analyser } from "../analyser";
import { evasionsOf, hiddenRedirects, plainestCommandOf } from "../examples/evasions";
import { callsThrough, type Reach } from "../risks/through";
import { spellingsWithin, type Spelling } from "./spellings";
import { verdictIn, type Judge, type Verdict } from "./verdict";

/** "classifier": no spelling runs unasked by the rules, but a model decides about some. That is neither open nor held. */
export type GuaranteeStatus = "open" | "classifier" | "holds";

export interface Breach extends Verdict {
  readonly call: Call;
}

export interface GuaranteeResult {
  readonly guarantee: Guarantee;
  readonly title: Sentence;
  readonly level: Level;
  readonly status: GuaranteeStatus;
  /** How many spellings were tried, and how many of them have this status. */
  readonly tried: number;
  readonly found: number;
  /** Some of those. Each rule that lets one through comes early. */
  readonly examples: readonly Breach[];
  /** A few of the spellings, from the plainest on and spread over all, to show what stops them. */
  readonly samples: readonly Call[];
  /** Every spelling that was tried is denied. */
  readonly isDenied: boolean;
  /** Only shell commands were tried, since the agent's other tools are not modelled. */
  readonly isShellOnly?: boolean;
}

export interface Audit {
  readonly mode: string;
  readonly results: readonly GuaranteeResult[];
  /** Calls that run unasked and can do anything, whatever the rules for other commands say. */
  readonly beyond: readonly Breach[];
}

const MOST_EXAMPLES = 12;
const MOST_BEYOND = 5;

interface Judged {
  readonly spelling: Spelling;
  readonly verdict: Verdict;
}

export function reachOf(analyser: Analyser, policy: Policy): Reach {
  return analyser.reach?.(policy) ?? { patterns: [], calls: [] };
}

export function judgeOf(analyser: Analyser, policy: Policy): Judge {
  const decide = analyser.deciderFor(policy);
  return analyser.judgeFor?.(policy) ?? ((call) => verdictIn(decide(call)));
}

export function breaks(level: Level, decision: Decision): boolean {
  return decision === "allow" || (level === "denied" && decision === "ask");
}

/** The first of each kind, then the second of each, and so on. */
function takingTurns(all: readonly Judged[], kindOf: (judged: Judged) => unknown): Judged[] {
  const seen = new Map<unknown, number>();
  const turns: Judged[][] = [];
  for (const judged of all) {
    const kind = kindOf(judged);
    const turn = seen.get(kind) ?? 0;
    seen.set(kind, turn + 1);
    (turns[turn] ??= []).push(judged);
  }
  return turns.flat();
}

/** Those that run come first, and short ones, with each rule and each way of doing it early. */
function mostTelling(found: readonly Judged[]): Breach[] {
  const byLength = found.toSorted((one, other) => one.spelling.words - other.spelling.words);
  const byWay = takingTurns(byLength, ({ spelling }) => spelling.wayOf());
  return takingTurns(byWay, ({ verdict }) => verdict.rule?.text ?? verdict.cause)
    .sort(
      (one, other) => Number(other.verdict.decision === "allow") - Number(one.verdict.decision === "allow"),
    )
    .slice(0, MOST_EXAMPLES)
    .map(({ spelling, verdict }) => ({ call: spelling.call, ...verdict }));
}

function checkGuarantee(guarantee: Guarantee, spellings: readonly Spelling[], judge: Judge): GuaranteeResult {
  const { level = "never-unasked" } = guarantee;
  const all = spellings.map((spelling) => ({ spelling, verdict: judge(spelling.call) }));
  const open = all.filter(({ verdict }) => breaks(level, verdict.decision));
  const found = open.length > 0 ? open : all.filter(({ verdict }) => verdict.decision === "classifier");
  return {
    guarantee,
    title: titleOf(guarantee),
    level,
    status: open.length > 0 ? "open" : found.length > 0 ? "classifier" : "holds",
    tried: all.length,
    found: found.length,
    examples: mostTelling(found),
    samples: spellings
      .filter((_, at) => at % Math.ceil(spellings.length / MOST_EXAMPLES) === 0)
      .map(({ call }) => call),
    isDenied: all.every(({ verdict }) => verdict.decision === "deny"),
  };
}

const BUILDS = ["npm test", "make", "pytest", "go test ./...", "cargo build", "python3 script.py"].map(
  bashCall,
);

function* plainestCalls(patterns: Reach["patterns"]): Generator<Call> {
  for (const pattern of patterns) yield* callsThrough(pattern).slice(0, 2);
  yield* BUILDS;
}

/** Builds and interpreters that run unasked, one for each rule. */
function beyondRules(policy: Policy, { patterns }: Reach, judge: Judge): Breach[] {
  const setting = settingOf(policy);
  const runsCode = (call: Call): boolean =>
    actionsOf(call, setting).some(
      ({ effects, does }) =>
        effects.includes("builds") || effects.includes("runs-anything") || /script|task/.test(does),
    );
  const firsts = new Map<string, Breach>();
  for (const call of plainestCalls(patterns)) {
    const breach = runsCode(call) ? { call, ...judge(call) } : undefined;
    const key = breach?.rule?.text ?? breach?.cause ?? "";
    if (breach?.decision === "allow" && !firsts.has(key)) firsts.set(key, breach);
    if (firsts.size === MOST_BEYOND) break;
  }
  return [...firsts.values()];
}

const MOST_RESPELT = 100;

/** For an agent of which only the shell is modelled, and whose rules may miss a command behind a variable. */
function shellSpellings(reach: Reach, guarantees: readonly Guarantee[], setting: Setting): Spelling[][] {
  const inShell = (calls: readonly Call[]): Spelling[][] =>
    spellingsWithin({ ...reach, calls: [...reach.calls, ...calls] }, guarantees, setting).map((all) =>
      all.filter(({ call }) => call.tool === "Bash"),
    );
  const plain = inShell([]).map((all) => all.map(({ call }) => subjectOf(call)));
  const firsts = plain.flatMap((all) => all.slice(0, MOST_RESPELT));
  return inShell([
    ...firsts.flatMap((command) => evasionsOf(command)),
    ...hiddenRedirects(
      plain.flat(),
      reach.patterns.map(({ glob }) => plainestCommandOf(glob)),
    ),
  ]);
}

/** Judged in the mode that is in force. */
export function audit(
  analyser: Analyser,
  policy: Policy,
  guarantees: readonly Guarantee[] = guaranteesOf(policy),
): Audit {
  const [setting, reach, judge] = [settingOf(policy), reachOf(analyser, policy), judgeOf(analyser, policy)];
  const spellings = (analyser.isShellOnly ? shellSpellings : spellingsWithin)(reach, guarantees, setting);
  return {
    mode: analyser.deciderFor(policy)(bashCall("true")).mode,
    results: guarantees.map((guarantee, at) => ({
      ...checkGuarantee(guarantee, spellings[at] ?? [], judge),
      ...(analyser.isShellOnly && { isShellOnly: true }),
    })),
    beyond: beyondRules(policy, reach, judge),
  };
}
