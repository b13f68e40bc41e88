import { isLooser } from "../../trace/decision";
import type { CheckResult, Match, Outcome, Range, Remedy } from "../../trace/trace";
import { isCausedBy, type StageOutcome } from "./causes";

const NONE: readonly never[] = [];

const COMMAND_RULE_REMEDIES = new Set<Remedy | undefined>(["allow-rule", "exact-rule", "whole-tool"]);

/** Which of two results says more about a line. When neither does, the one that was found first stands. */
function outranks({ outcome, parts }: CheckResult, earlier: CheckResult): boolean {
  const { decision, rule } = earlier.outcome;
  if (outcome.decision !== decision) return isLooser(decision, outcome.decision);
  // Of two rules, the one for the leftmost part is named.
  if (rule) return outcome.rule !== undefined && (parts[0] ?? 0) < (earlier.parts[0] ?? 0);
  return isCausedBy(earlier.outcome, "runs-nothing") && !isCausedBy(outcome, "runs-nothing");
}

function stronger(earlier: CheckResult | undefined, result: CheckResult): CheckResult {
  return earlier === undefined || outranks(result, earlier) ? result : earlier;
}

/**
 * What the stages have found so far. Each part is decided by the first result about it, and the call by the
 * strictest among those and the results about the whole line. A call without parts counts as the part 0.
 */
export class Results {
  readonly all: CheckResult[] = [];
  /** The rules that match the whole line and none of its parts. */
  readonly lineMatches: Match[] = [];
  /** The id of the stage that is running. */
  stage = "";
  private readonly firsts: (CheckResult | undefined)[] = [];
  private readonly approvals: (Outcome | undefined)[] = [];
  private readonly withLine: (CheckResult | undefined)[] = [];
  private strongest: CheckResult | undefined;

  /** With `noAllowHelps`, no outcome holds out the hope of a rule for the command. */
  constructor(
    private readonly partCount: number,
    private readonly noAllowHelps: boolean,
  ) {}

  /** What decides the call so far. */
  get verdict(): CheckResult {
    if (!this.strongest) throw new Error("No stage has found anything yet.");
    return this.strongest;
  }

  /** What decides the part by itself. */
  firstFor(part: number): Outcome | undefined {
    return this.firsts[part]?.outcome;
  }

  /** What decides the part, given the line around it. */
  verdictFor(part: number): CheckResult {
    return this.withLine[part] ?? this.verdict;
  }

  /** The first allow for the part, whether or not something else has stopped it. */
  approvalOf(part: number): Outcome | undefined {
    return this.approvals[part];
  }

  /** Whether the command itself is denied, and not just a file that it names. What else is wrong then hardly matters. */
  isDeniedOutright(part: number): boolean {
    const first = this.firstFor(part);
    return first?.decision === "deny" && first.check !== "deny-path";
  }

  lacksApproval(part: number): boolean {
    return this.approvals[part] === undefined && !this.isDeniedOutright(part);
  }

  addForPart(part: number, outcome: StageOutcome, marks: readonly Range[] = NONE): void {
    const result = this.record(outcome, this.partCount === 0 ? NONE : [part], marks);
    if (outcome.decision === "allow") this.approvals[part] ??= result.outcome;
    if (this.firsts[part]) return;
    this.firsts[part] = result;
    this.weigh(result);
  }

  addForLine(outcome: StageOutcome, parts: readonly number[], marks: readonly Range[]): void {
    this.weigh(this.record(outcome, parts, marks));
  }

  /** Makes this the verdict for the line and all of these parts, whatever was found before. */
  overrule(outcome: StageOutcome, parts: readonly number[], marks: readonly Range[]): void {
    this.strongest = this.record(outcome, parts, marks);
    for (const part of parts) this.withLine[part] = this.strongest;
  }

  /** Keeps a result for the trace that has no say in the verdict. */
  setAside(why: string, outcome: StageOutcome, parts: readonly number[], marks: readonly Range[]): void {
    this.all.push({ outcome: outcomeAt(this.stage, outcome), parts, marks, setAside: why });
  }

  private record(outcome: StageOutcome, parts: readonly number[], marks: readonly Range[]): CheckResult {
    const isHopeless = this.noAllowHelps && COMMAND_RULE_REMEDIES.has(outcome.cause.remedy);
    const honest = isHopeless
      ? { ...outcome, cause: { ...outcome.cause, remedy: "none" as const } }
      : outcome;
    const result = { outcome: outcomeAt(this.stage, honest), parts, marks };
    this.all.push(result);
    return result;
  }

  private weigh(result: CheckResult): void {
    this.strongest = stronger(this.strongest, result);
    for (const part of result.parts) this.withLine[part] = stronger(this.withLine[part], result);
  }
}

export function outcomeAt(check: string, { decision, cause, rule, detail, overrode }: StageOutcome): Outcome {
  return { decision, check, cause, rule, detail, overrode };
}
