import { titleOf, type Goal, type Proposal } from "../../../../analysis/fixes/proposal";
import { adding, removing, type Edit } from "../../../../policy/edit";
import type { Call } from "../../../../trace/call";
import type { Trace } from "../../../../trace/trace";
import { AllowSearch } from "../../advice/allows";
import { applyClaudeEdits, EXCEPTION_CAUTION } from "../../editing/apply-edits";
import type { ClaudePolicy } from "../../policy";
import { compiledFor } from "../../read-policy";
import { mayChange, placeForNewRule } from "../../suggest/file";
import { piecesOf, rulesFor } from "../../suggest/rules";
import { indexPolicy, type IndexedPolicy, type IndexedRule } from "../indexed-policy";
import { hasInnerWildcard } from "./narrow";
import { excepting, narrowing, type WayPast } from "./past-guard";

const WIDTHS = [0, 1, 2];

function guardsIn({ matches }: Trace, indexed: IndexedPolicy): IndexedRule[] {
  const rules = new Set(matches.flatMap(({ rule }) => indexed.lookUp(rule)));
  return [...rules].filter(({ list, isInForce }) => list !== "allow" && isInForce);
}

/** An allow rule for each reason to prompt. `width` counts steps from the exact rule outwards. */
function allowing(policy: ClaudePolicy, call: Call, width: number): Edit[] {
  const place = placeForNewRule(compiledFor(policy), "allow");
  if (!place) return [];
  return new AllowSearch(policy, call, place)
    .gather((one, groups) =>
      rulesFor(one, place, groups)
        .slice(0, width + 1)
        .at(-1),
    )
    .map((rule) => adding(place.source, "allow", rule));
}

function pastGuards(guards: readonly IndexedRule[], trace: Trace, indexed: IndexedPolicy): Proposal[] {
  const { policy } = indexed;
  // An allow is added only where the call would have none even without the guards.
  const allows = allowing(applyClaudeEdits(policy, guards.map(removing)), trace.call, 0);
  const editsBy = (way: WayPast): Edit[] => guards.flatMap((guard) => way(guard, trace, indexed));
  const list = guards.some((guard) => guard.list === "deny") ? "deny" : "ask";
  const narrowed = editsBy(narrowing);
  const verb = narrowed.every(({ kind }) => kind === "remove") ? "Remove" : "Narrow";
  const edit = { title: `${verb} the ${list} rule`, edits: [...narrowed, ...allows] };
  // No exception is offered for a deny, which a hook cannot answer, or for an exact ask, which it would
  // cancel whole.
  if (list === "deny" || guards.every(({ tier }) => tier === "exact")) return [edit];
  const edits = [...editsBy(excepting), ...allows];
  const exception = { title: "Add an exception to the ask rule", caution: EXCEPTION_CAUTION, edits };
  // Narrower rules need no hook and hold in a pipeline too, so they come first where they lose little.
  const losesLittle = guards.every(({ patterns }) => patterns.some(({ glob }) => hasInnerWildcard(glob)));
  return losesLittle ? [edit, exception] : [exception, edit];
}

/** A new guard for the part that does the work: the first that is not merely read-only. */
function guarding(trace: Trace, list: "ask" | "deny", indexed: IndexedPolicy): Proposal[] {
  const pieces = piecesOf(trace);
  const piece =
    pieces.find(({ outcome }) => outcome.decision !== "allow") ??
    pieces.find(({ outcome }) => outcome.rule) ??
    pieces[0];
  const place = placeForNewRule(indexed.compiled, list);
  if (!piece || !place) return [];
  return rulesFor(piece.call, place)
    .slice(0, WIDTHS.length)
    .map((rule, width) => ({ title: titleOf(list, width), edits: [adding(place.source, list, rule)] }));
}

/** Changes that may give the call the wanted decision, the narrowest first. */
export function claudeProposals(policy: ClaudePolicy, call: Call, goal: Goal): Proposal[] {
  const indexed = indexPolicy(policy);
  const trace = indexed.decide(call);
  const inTheWay = guardsIn(trace, indexed).filter(
    ({ list }) => goal === "allow" || (goal === "ask" && list === "deny"),
  );
  if (inTheWay.some((rule) => !mayChange(rule, policy.context))) return [];
  if (goal === "allow" && inTheWay.length > 0) return pastGuards(inTheWay, trace, indexed);
  if (goal === "allow")
    return WIDTHS.map((width) => ({ title: titleOf(goal, width), edits: allowing(policy, call, width) }));
  if (inTheWay.length === 0) return guarding(trace, goal, indexed);
  const moved = inTheWay.flatMap((deny) => [removing(deny), adding(deny.source, "ask", deny.text)]);
  // An exact ask is checked before a prefix deny, so it softens the deny for this call alone.
  return [...guarding(trace, goal, indexed).slice(0, 1), { title: "Ask instead of denying", edits: moved }];
}
