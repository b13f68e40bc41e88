import type { ClaudePolicy } from "../../policy/policy";
import type { Call } from "../../trace/call";
import type { Trace } from "../../trace/trace";
import { adding, applySteps, removing, type Step } from "../change";
import { surveyOf, type Rule, type Survey } from "../survey";
import { homeFor, neededAllows, piecesOf, rulesFor } from "./new-rules";
import { excepting, narrowing, type WayPast } from "./past-guard";
import { EXCEPTION_CAUTION, titleOf, type Goal, type Proposal } from "./proposal";

const WIDTHS = [0, 1, 2];
const MAX_ROUNDS = 8;

function guardsIn({ matches }: Trace, survey: Survey): Rule[] {
  const rules = new Set(matches.flatMap(({ rule }) => survey.lookUp(rule)));
  return [...rules].filter(({ list, isInForce }) => list !== "allow" && isInForce);
}

/** Adds allow rules, for one obstacle after another, until the call runs or no rule can do more. */
function allowing(policy: ClaudePolicy, call: Call, width: number): Step[] {
  const home = homeFor(surveyOf(policy));
  const rules = new Set<string>();
  const steps = (): Step[] => [...rules].map((rule) => adding(home, "allow", rule));
  for (let round = 0, size = -1; round < MAX_ROUNDS && size < rules.size; round++) {
    size = rules.size;
    const survey = surveyOf(applySteps(policy, steps()));
    const trace = survey.decide(call);
    if (trace.outcome.decision !== "allow")
      for (const rule of neededAllows(trace, width, survey)) rules.add(rule);
  }
  return steps();
}

function pastGuards(guards: readonly Rule[], trace: Trace, survey: Survey): Proposal[] {
  const { policy } = survey;
  // An allow is added only where the call would have none even without the guards.
  const allows = allowing(applySteps(policy, guards.map(removing)), trace.call, 0);
  const stepsBy = (way: WayPast): Step[] => guards.flatMap((guard) => way(guard, trace, survey));
  const list = guards.some((guard) => guard.list === "deny") ? "deny" : "ask";
  const narrowed = stepsBy(narrowing);
  const verb = narrowed.every(({ kind }) => kind === "remove") ? "Remove" : "Narrow";
  const edit = { title: `${verb} the ${list} rule`, steps: [...narrowed, ...allows] };
  // A hook cannot answer a denial, and an exact rule leaves nothing to ask for beside its exception.
  if (list === "deny" || guards.every(({ tier }) => tier === "exact")) return [edit];
  const steps = [...stepsBy(excepting), ...allows];
  return [{ title: "Add an exception to the ask rule", caution: EXCEPTION_CAUTION, steps }, edit];
}

/** A new guard for the part that does the work: the first that is not merely read-only. */
function guarding(trace: Trace, list: "ask" | "deny", survey: Survey): Proposal[] {
  const pieces = piecesOf(trace);
  const piece =
    pieces.find(({ outcome }) => outcome.decision !== "allow") ??
    pieces.find(({ outcome }) => outcome.rule) ??
    pieces[0];
  return (piece ? rulesFor(piece.call, list, survey) : [])
    .slice(0, WIDTHS.length)
    .map((rule, width) => ({ title: titleOf(list, width), steps: [adding(homeFor(survey), list, rule)] }));
}

/** Changes that may give the call the wanted decision, the narrowest first. */
export function claudeProposals(policy: ClaudePolicy, call: Call, goal: Goal): Proposal[] {
  const survey = surveyOf(policy);
  const trace = survey.decide(call);
  const inTheWay = guardsIn(trace, survey).filter(
    ({ list }) => goal === "allow" || (goal === "ask" && list === "deny"),
  );
  if (inTheWay.some(({ source }) => source === "managed")) return [];
  if (goal === "allow" && inTheWay.length > 0) return pastGuards(inTheWay, trace, survey);
  if (goal === "allow")
    return WIDTHS.map((width) => ({ title: titleOf(goal, width), steps: allowing(policy, call, width) }));
  if (inTheWay.length === 0) return guarding(trace, goal, survey);
  const moved = inTheWay.flatMap((deny) => [removing(deny), adding(deny.source, "ask", deny.text)]);
  // An exact ask is checked before a prefix deny, so it softens the deny for this call alone.
  return [...guarding(trace, goal, survey).slice(0, 1), { title: "Ask instead of denying", steps: moved }];
}
