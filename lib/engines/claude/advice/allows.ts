import { callOf, subjectOf, type Call } from "../../../trace/call";
import { causeOfStop, objectionsOf } from "../../../trace/objections";
import { rootOutcome, type Objection, type Trace } from "../../../trace/trace";
import { remembered } from "../../../trace/remembered";
import type { RulePlace } from "../builder/try-rule";
import { withRules } from "../compile";
import { withExceptions } from "../exceptions";
import type { ClaudePolicy } from "../policy";
import { compiledFor } from "../read-policy";
import { mayBeSuspended } from "../rules/auto-suspension";
import { exactCommandRule, piecesOf, ruleChoices, type ChoiceGroup } from "../suggest/rules";

/** Picks one allow rule for a simple call, or none. */
export type RulePicker = (call: Call, groups: ChoiceGroup[]) => string | undefined;

/** Mending one reason to prompt can bring out another, but never this many in a row. */
const MAX_ROUNDS = 4;

/** Tries allow rules on one call, without editing the policy. */
export class AllowSearch {
  // The search runs on every keystroke, and its attempts overlap, so each answer is worked out once.
  private readonly traces = new Map<string, Trace>();
  private readonly choices = new Map<string, ChoiceGroup[]>();

  constructor(
    private readonly policy: ClaudePolicy,
    private readonly call: Call,
    private readonly place: RulePlace,
  ) {}

  /** Whether the engine can be relied on for what this rule does. */
  isReliable(rule: string): boolean {
    return !compiledFor(this.policy).mode.usesClassifier || !mayBeSuspended(rule);
  }

  runsWith(rules: readonly string[]): boolean {
    return this.traceWith(rules).outcome.decision === "allow";
  }

  /** Adds a rule for each reason to prompt that a rule can answer. The call may still not run with them. */
  gather(pick: RulePicker): string[] {
    const rules = new Set<string>();
    for (let round = 0, size = -1; round < MAX_ROUNDS && size < rules.size; round++) {
      size = rules.size;
      const trace = this.traceWith([...rules]);
      const objections = objectionsOf(trace).filter(({ setAside }) => setAside === undefined);
      const needsExact = objections.some(({ outcome }) => rootOutcome(outcome).cause.remedy === "exact-rule");
      const found = needsExact
        ? [exactCommandRule(this.call.tool, subjectOf(this.call).trim())]
        : objections.flatMap((objection) =>
            callsBehind(objection, trace).map((call) => pick(call, this.choicesFor(call))),
          );
      for (const rule of found) if (rule !== undefined && this.isReliable(rule)) rules.add(rule);
    }
    return [...rules];
  }

  /** Rules with which the call runs, less each that it can do without. */
  withoutSpare(rules: readonly string[]): readonly string[] {
    return rules.reduce((kept, rule) => {
      const others = kept.filter((other) => other !== rule);
      return others.length > 0 && this.runsWith(others) ? others : kept;
    }, rules);
  }

  private choicesFor(call: Call): ChoiceGroup[] {
    return remembered(this.choices, JSON.stringify(call), () => ruleChoices(call, this.place));
  }

  private traceWith(rules: readonly string[]): Trace {
    const added = rules.map((text) => ({ source: this.place.source, list: "allow" as const, text }));
    return remembered(this.traces, JSON.stringify(rules), () =>
      withExceptions(withRules(compiledFor(this.policy), added), this.policy.exceptions)(this.call),
    );
  }
}

/** The simple calls that need a rule, for this objection to go. */
function callsBehind({ outcome, parts }: Objection, trace: Trace): Call[] {
  const { cause, detail = "" } = causeOfStop(outcome);
  if (cause.remedy === "path-rule") return [callOf(cause.id === "outside-read" ? "Read" : "Edit", detail)];
  if ((cause.remedy ?? "allow-rule") !== "allow-rule") return [];
  if (trace.parts.length === 0) return [trace.call];
  return piecesOf(trace).flatMap(({ call }, index) => (parts.includes(index) ? call : []));
}
