import { actionsOf, classify } from "../../effects/classify";
import type { Setting } from "../../effects/run-actions";
import type { Guarantee, Level } from "../../policy/guarantee";
import { guaranteesOf, titleOf } from "../../policy/guarantee-list";
import { settingOf, type Policy } from "../../policy/policy";
import { bashCall, describeCall, subjectOf, type Call } from "../../trace/call";
import type { Decision } from "../../trace/decision";
import { decidingRule } from "../../trace/explain";
import type { Sentence } from "../../trace/sentence";
import type { RuleRef, Trace } from "../../trace/trace";
import type { Analyser } from "../analyser";
import { type Concern } from "../risks/concern";
import { callsThrough, distinctCalls } from "../risks/through";
import { concernOf } from "./concerns";

/** "classifier": no spelling runs unasked by the rules, but a model decides about some. That is neither open nor held. */
export type GuaranteeStatus = "open" | "classifier" | "holds";

export interface Breach {
  readonly call: Call;
  readonly decision: Decision;
  /** The rule that lets it through. */
  readonly rule?: RuleRef;
  /** What lets it through, where no rule does: "read-only". */
  readonly cause: string;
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
  /** Every spelling that was tried is denied. */
  readonly isDenied: boolean;
}

export interface Audit {
  readonly mode: string;
  readonly results: readonly GuaranteeResult[];
  /** Calls that run unasked and can do anything, whatever the rules for other commands say. */
  readonly beyond: readonly Breach[];
}

const MOST_EXAMPLES = 12;
const MOST_BEYOND = 5;

function breachOf(trace: Trace): Breach {
  const { call, outcome } = trace;
  // In `cd app && git push -f` it is the rule for the last part that matters.
  const rule =
    trace.parts.length > 1
      ? trace.parts.findLast((part) => part.outcome.rule)?.outcome.rule
      : decidingRule(trace);
  return { call, decision: outcome.decision, rule, cause: outcome.cause.label };
}

/** The traces of every spelling of the concern: the stock ones, and those that the policy's own patterns lead to. */
export function tracesOf(analyser: Analyser, policy: Policy, concern: Concern): Trace[] {
  const setting = settingOf(policy);
  const { patterns = [], calls = [] } = analyser.reach?.(policy) ?? {};
  // PowerShell is a tool that has to be switched on, so it is searched only where a rule speaks of it.
  const usesPowerShell = patterns.some(({ tool }) => tool === "PowerShell");
  const stock = concern.calls().filter(({ tool }) => usesPowerShell || tool !== "PowerShell");
  const own = distinctCalls([
    ...calls,
    ...patterns.flatMap((pattern) => callsThrough(pattern, concern.probes)),
  ]);
  const known = new Set(stock.map((call) => `${call.tool} ${subjectOf(call)}`));
  const more = own.filter(
    (call) => !known.has(`${call.tool} ${subjectOf(call)}`) && concern.isMet(classify(call, setting)),
  );
  return [...distinctCalls(stock), ...more].map(analyser.deciderFor(policy));
}

export function breaks(level: Level, decision: Decision): boolean {
  return decision === "allow" || (level === "denied" && decision === "ask");
}

/** The first of each kind, then the second of each, and so on. */
function takingTurns(breaches: readonly Breach[], kindOf: (breach: Breach) => unknown): Breach[] {
  const seen = new Map<unknown, number>();
  const ranked = breaches.map((breach) => {
    const kind = kindOf(breach);
    const turn = seen.get(kind) ?? 0;
    seen.set(kind, turn + 1);
    return { breach, turn };
  });
  return ranked.sort((one, other) => one.turn - other.turn).map(({ breach }) => breach);
}

/** Those that run come first, and short ones, with each rule and each way of doing it early. */
function mostTelling(breaches: readonly Breach[], concern: Concern, setting: Setting): Breach[] {
  const wayOf = ({ call }: Breach): unknown => {
    const [offence] = concern.offences(classify(call, setting));
    return offence?.run ? offence.applied.use : call.tool;
  };
  // A bare `python3` shows less than `python3 -c …` does.
  const wordsIn = ({ call }: Breach): number =>
    describeCall(call).match(/ /g)?.length ?? Number.MAX_SAFE_INTEGER;
  const byLength = breaches.toSorted((one, other) => wordsIn(one) - wordsIn(other));
  return takingTurns(takingTurns(byLength, wayOf), ({ rule, cause }) => rule?.text ?? cause)
    .sort((one, other) => Number(other.decision === "allow") - Number(one.decision === "allow"))
    .slice(0, MOST_EXAMPLES);
}

export function checkGuarantee(analyser: Analyser, policy: Policy, guarantee: Guarantee): GuaranteeResult {
  const { level = "never-unasked" } = guarantee;
  const setting = settingOf(policy);
  const concern = concernOf(guarantee, setting);
  const traces = tracesOf(analyser, policy, concern);
  const open = traces.filter(({ outcome }) => breaks(level, outcome.decision));
  const found = open.length > 0 ? open : traces.filter(({ outcome }) => outcome.decision === "classifier");
  return {
    guarantee,
    title: titleOf(guarantee),
    level,
    status: open.length > 0 ? "open" : found.length > 0 ? "classifier" : "holds",
    tried: traces.length,
    found: found.length,
    examples: mostTelling(found.map(breachOf), concern, setting),
    isDenied: traces.every(({ outcome }) => outcome.decision === "deny"),
  };
}

const BUILDS = ["npm test", "make", "pytest", "go test ./...", "cargo build", "python3 script.py"].map(
  bashCall,
);

/** Builds and interpreters that run unasked, one for each rule. */
function beyondRules(analyser: Analyser, policy: Policy): Breach[] {
  const [setting, decide] = [settingOf(policy), analyser.deciderFor(policy)];
  const { patterns = [] } = analyser.reach?.(policy) ?? {};
  const runsCode = (call: Call): boolean =>
    actionsOf(call, setting).some(
      ({ effects, does }) =>
        effects.includes("builds") || effects.includes("runs-anything") || /script|task/.test(does),
    );
  const firsts = new Map<string, Breach>();
  for (const call of [...patterns.flatMap((pattern) => callsThrough(pattern).slice(0, 2)), ...BUILDS]) {
    const breach = firsts.size < MOST_BEYOND && runsCode(call) ? breachOf(decide(call)) : undefined;
    const key = breach?.rule?.text ?? breach?.cause ?? "";
    if (breach?.decision === "allow" && !firsts.has(key)) firsts.set(key, breach);
  }
  return [...firsts.values()];
}

/** Judged in the mode that is in force. */
export function audit(
  analyser: Analyser,
  policy: Policy,
  guarantees: readonly Guarantee[] = guaranteesOf(policy),
): Audit {
  return {
    mode: analyser.deciderFor(policy)(bashCall("true")).mode,
    results: guarantees.map((guarantee) => checkGuarantee(analyser, policy, guarantee)),
    beyond: beyondRules(analyser, policy),
  };
}
