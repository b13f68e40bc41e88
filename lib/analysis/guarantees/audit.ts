import { actionsOf, classify } from "../../effects/classify";
import type { Guarantee, Level } from "../../policy/guarantee";
import { guaranteesOf, titleOf } from "../../policy/guarantee-list";
import type { Policy } from "../../policy/policy";
import { bashCall, subjectOf, type Call } from "../../trace/call";
import type { Decision } from "../../trace/decision";
import { decidingRule } from "../../trace/explain";
import type { Sentence } from "../../trace/sentence";
import type { RuleRef, Trace } from "../../trace/trace";
import type { Analyser } from "../analyser";
import { settingOf, type Concern } from "../risks/concern";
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

/** The first example for each rule, then the second for each, and so on. */
function spread(breaches: readonly Breach[]): Breach[] {
  const seen = new Map<string, number>();
  const ranked = breaches.map((breach) => {
    const key = breach.rule?.text ?? breach.cause;
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return { breach, rank: (seen.get(key) ?? 0) + (breach.decision === "allow" ? 0 : breaches.length) };
  });
  return ranked.sort((one, other) => one.rank - other.rank).map(({ breach }) => breach);
}

export function checkGuarantee(analyser: Analyser, policy: Policy, guarantee: Guarantee): GuaranteeResult {
  const { level = "never-unasked" } = guarantee;
  const traces = tracesOf(analyser, policy, concernOf(guarantee, settingOf(policy)));
  const open = traces.filter(({ outcome }) => breaks(level, outcome.decision));
  const found = open.length > 0 ? open : traces.filter(({ outcome }) => outcome.decision === "classifier");
  return {
    guarantee,
    title: titleOf(guarantee),
    level,
    status: open.length > 0 ? "open" : found.length > 0 ? "classifier" : "holds",
    tried: traces.length,
    found: found.length,
    examples: spread(found.map(breachOf)).slice(0, MOST_EXAMPLES),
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
