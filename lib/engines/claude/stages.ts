import type { Call } from "../../trace/call";
import type { Check, Match, Outcome, PartTrace, Range, RuleRef } from "../../trace/trace";
import { byRule, type StageOutcome } from "./causes";
import type { CompiledClaude, Setup } from "./compiled";
import { outcomeAt, Results } from "./results";
import { winnerAt } from "./rules/call-rules";

/** A part's text as rules see it. */
export interface SeenText {
  readonly text: string;
  /** Where it begins in the line. What stands before that in the part was looked through. */
  readonly start: number;
}

/** What is known about a part of a command before any stage runs. */
export interface PartFacts extends Pick<PartTrace, "range" | "operator" | "depth"> {
  /** Every rule that matches it, in force or not. */
  readonly matches: readonly Match[];
  /** Where a rule's literal text stands in it. */
  marksOf(rule: RuleRef): readonly Range[];
  /** The text that this rule matched. With no rule, the barest text that an allow rule is tried on. */
  seenBy(rule?: RuleRef): SeenText;
}

/** What is known about a call before any stage runs. */
export interface CallFacts {
  readonly compiled: CompiledClaude;
  readonly call: Call;
  /** The rules that match the call as a whole. */
  readonly matches: readonly Match[];
  /** Empty for a call that is not a command. */
  readonly parts: readonly PartFacts[];
  /** Whether the call changes nothing, given why it prompts. In plan mode a hook can allow only such a call. */
  onlyReads(prompt: Outcome): boolean;
}

/** One step in the order of checks. It has either `look` or `revise`, and those that look come first. */
export interface Stage<Facts extends CallFacts> {
  readonly id: string;
  readonly label: string | ((setup: Setup) => string);
  /** Absent: every policy has this stage. */
  isUsed?(setup: Setup): boolean;
  /** Records all that it finds, even where an earlier stage has decided. */
  look?(facts: Facts, results: Results): void;
  /** What it finds can replace the verdict so far. */
  readonly overrules?: true;
  /** Replaces an outcome, or leaves it by returning nothing. */
  revise?(outcome: Outcome, facts: Facts): StageOutcome | undefined;
}

/** The stage at which the rules of one list and tier are consulted. */
export function ruleStage(id: string, label: string): Stage<CallFacts> {
  return { id, label, look: (facts, results) => recordRules(id, facts, results) };
}

/** The stage that approves a call of one part which no rule has allowed. */
export function builtInStage<Facts extends CallFacts>(
  approve: (facts: Facts) => StageOutcome | undefined,
): Stage<Facts> {
  return {
    id: "built-in",
    label: "Built-in approvals",
    look(facts, results) {
      const approval = results.approvalOf(0) ? undefined : approve(facts);
      if (approval) results.addForPart(0, approval);
    },
  };
}

export function recordRules(check: string, { parts, matches }: CallFacts, results: Results): void {
  for (let index = 0; index === 0 || index < parts.length; index++) {
    const part = parts[index];
    const winner = winnerAt(part?.matches ?? matches, check);
    if (winner) results.addForPart(index, byRule(winner.rule), part?.marksOf(winner.rule));
  }
}

export function checksOf<Facts extends CallFacts>(stages: readonly Stage<Facts>[], setup: Setup): Check[] {
  return stages
    .filter((stage) => stage.isUsed?.(setup) ?? true)
    .map(({ id, label, revise, overrules }) => ({
      id,
      label: typeof label === "string" ? label : label(setup),
      ...((revise ?? overrules) && { revises: true }),
    }));
}

export function suspendsShellAllows({ mode, switches }: Setup): boolean {
  return mode.usesClassifier && switches.classifyAllShell;
}

/** Runs the stages that look. */
export function lookWith<Facts extends CallFacts>(stages: readonly Stage<Facts>[], facts: Facts): Results {
  const results = new Results(
    facts.parts.length,
    suspendsShellAllows(facts.compiled) && facts.parts.length > 0,
  );
  for (const stage of stages) {
    if (!stage.look || stage.isUsed?.(facts.compiled) === false) continue;
    results.stage = stage.id;
    stage.look(facts, results);
  }
  return results;
}

/** Runs the stages that revise. */
export function reviseWith<Facts extends CallFacts>(
  stages: readonly Stage<Facts>[],
  facts: Facts,
  found: Outcome,
): Outcome {
  let outcome = found;
  for (const stage of stages) {
    if (!stage.revise || stage.isUsed?.(facts.compiled) === false) continue;
    const revised = stage.revise(outcome, facts);
    if (revised) outcome = outcomeAt(stage.id, revised);
  }
  return outcome;
}
