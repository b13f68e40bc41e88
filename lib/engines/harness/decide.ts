import type { Span } from "../../shell/bash/syntax";
import type { Place } from "../../shell/paths";
import type { Call } from "../../trace/call";
import { DECISIONS } from "../../trace/decision";
import { InputError } from "../../trace/input-error";
import { checkCommandSize } from "../../trace/limits";
import { objectionOfPart } from "../../trace/objections";
import {
  rootOutcome,
  type Decide,
  type Judgement,
  type Match,
  type Note,
  type Objection,
  type Outcome,
  type Trace,
} from "../../trace/trace";
import { CAUSES, CHECKS, TOOL_CHECKS } from "./causes";
import { HARNESS_MODES, type HarnessConfig } from "./config";
import { syntaxHazard } from "./hazards";
import { judgePart, judgeWholeLine, otherwise, PLAN_OUTCOME, type Compiled } from "./judge-part";
import { readLine, type CommandLine } from "../../effects/line";
import { compileLists } from "./lists";
import { commandOf, kindOf } from "./tools";

type Verdict = Omit<Trace, "engine" | "call" | "mode">;

function unreadable(detail: string): Outcome {
  return { decision: "ask", check: "otherwise", cause: CAUSES.unreadable, detail };
}

interface OfLine {
  readonly outcome: Outcome;
  /** Absent: all of the line. */
  readonly span?: Span;
}

/** What is wrong with the line itself, whatever its parts are. */
function lineOutcome({ mode }: Compiled, { text, script, fault }: CommandLine): OfLine | undefined {
  if (fault) return { outcome: unreadable(fault) };
  if (script.parts.length === 0)
    return { outcome: { decision: "ask", check: "otherwise", cause: CAUSES.empty } };
  const hazard = syntaxHazard(script.constructs, text);
  if (!hazard) return undefined;
  const { start, end } = hazard.span;
  return { outcome: otherwise(mode, hazard.cause, text.slice(start, end)), span: { start, end } };
}

/** Lower is stricter. Among equal decisions a dangerous pattern says the most, and a mode's leniency the next most. */
function rank(outcome: Outcome): number {
  const { decision } = rootOutcome(outcome);
  return DECISIONS.indexOf(outcome.decision) * DECISIONS.length + DECISIONS.indexOf(decision);
}

function distinctMatches(judgements: readonly Judgement[]): Match[] {
  const byRule = new Map<Match["rule"], Match>();
  for (const match of judgements.flatMap(({ matches }) => matches))
    if (!byRule.has(match.rule) || match.inactive) byRule.set(match.rule, match);
  return [...byRule.values()];
}

function decideCommand(policy: Compiled, call: Call): Verdict {
  const command = commandOf(call);
  checkCommandSize(command);
  const line = kindOf(call) === "shell" ? readLine(command, policy.place) : undefined;
  const parts = line?.steps.map((step) => judgePart(policy, step, command)) ?? [];
  const whole = judgeWholeLine(policy, command);
  const ofLine = line ? lineOutcome(policy, line) : { outcome: unreadable(`${call.tool} is not read`) };
  const outcomes = [ofLine?.outcome, ...parts.map(({ outcome }) => outcome), whole?.outcome].filter(
    (one) => one !== undefined,
  );
  const strictest = outcomes.reduce((found, next) => (rank(next) < rank(found) ? next : found));
  const isPlan = policy.mode === "plan";
  const decidingPart = isPlan ? -1 : parts.findIndex(({ outcome }) => outcome === strictest);
  const notes: Note[] = line?.script.errors.length
    ? [{ kind: "incomplete", text: "The command is incomplete, or is not valid Bash." }]
    : [];
  const aboutLine = ({ outcome, span }: OfLine): Objection => ({
    outcome,
    parts: [],
    marks: [span ?? { start: 0, end: command.length }],
  });
  const isSaidByPart = parts.some(({ matches }) =>
    matches.some(({ rule }) => rule === whole?.matches[0]?.rule),
  );
  const objections = [
    ...(ofLine ? [aboutLine(ofLine)] : []),
    ...parts.map(objectionOfPart),
    ...(whole && !isSaidByPart ? [aboutLine(whole)] : []),
  ]
    .filter(({ outcome }) => outcome.decision !== "allow")
    .sort((one, other) => rank(one.outcome) - rank(other.outcome));
  return {
    ...(!isPlan && { objections }),
    outcome: isPlan ? PLAN_OUTCOME : strictest,
    matches: distinctMatches(whole ? [...parts, whole] : parts),
    checks: CHECKS,
    parts,
    ...(decidingPart >= 0 && { decidingPart }),
    notes,
  };
}

function toolOutcome({ mode }: Compiled, call: Call): Outcome {
  if (mode === "plan") return PLAN_OUTCOME;
  const kind = kindOf(call);
  if (kind === "read" || kind === "bookkeeping")
    return { decision: "allow", check: "safe", cause: CAUSES[kind], detail: call.tool };
  return otherwise(mode, CAUSES.tool, call.tool);
}

/** Throws an `InputError` if a row of the policy is invalid. */
export function compileHarness(config: HarnessConfig, place: Place): Decide {
  const { mode } = config;
  if (!HARNESS_MODES.includes(mode))
    throw new InputError(`"${mode}" is not a harness mode. The modes are ${HARNESS_MODES.join(", ")}.`);
  const policy: Compiled = { ...compileLists(config), mode, place };
  return (call) => {
    const verdict: Verdict = kindOf(call).endsWith("shell")
      ? decideCommand(policy, call)
      : { outcome: toolOutcome(policy, call), matches: [], checks: TOOL_CHECKS, parts: [], notes: [] };
    return { engine: "harness", call, mode, ...verdict };
  };
}
