import { isSimple } from "../../../../analysis/examples/samples";
import { ANY, headOf, headsMeet, intersect, type Glob } from "../../../../analysis/patterns/glob";
import { BUILT_IN_APPROVALS, isBare, programOfGlob, spansCommands } from "../command-shape";
import { holdsAgainst } from "../cover";
import type { IndexedPolicy, IndexedRule } from "../indexed-policy";
import type { Pattern } from "../rule-patterns";

/** Whether a call that no rule matches ends in a prompt, or worse. */
function promptsByDefault({ compiled: { mode, context, sandbox } }: IndexedPolicy): boolean {
  const isManual = mode.mode === "default" || mode.mode === "dontAsk";
  return isManual && context.preToolUse === undefined && !sandbox.isOn;
}

/**
 * Whether removing this ask rule changes nothing, because its commands prompt anyway: `git push` does,
 * unless something like `Bash(git *)` allows it. Where an allow does reach them, another ask or deny rule
 * has to cover that.
 */
export function staysPrompted(ask: IndexedRule, lost: Pattern, after: IndexedPolicy): boolean {
  const program = programOfGlob(lost.glob);
  if (ask.list !== "ask" || lost.space !== "Bash" || !promptsByDefault(after)) return false;
  if (program === undefined || !isBare(lost.glob)) return false;

  const isHarmless = (allow: Glob): boolean => {
    const theirs = programOfGlob(allow);
    if (!allow.includes(ANY) && (theirs === undefined || !isSimple(allow)))
      return !allow.replace(/['"\\]/g, "").includes(program);
    if (theirs !== program) return theirs !== undefined && isSimple(allow);
    if (!isBare(allow)) return false;
    // The lost rule could have matched by running on past the allowed command, into a redirect or a comment.
    if (spansCommands(lost) && !allow.endsWith(ANY) && headsMeet(headOf(allow), headOf(lost.glob)))
      return false;
    for (const glob of intersect(lost.glob, allow, after.budget)) {
      const shared = { space: lost.space, glob };
      if (!after.guards.findCover(shared, (guard) => holdsAgainst(guard, ask, shared, after))) return false;
    }
    return true;
  };

  if (!BUILT_IN_APPROVALS.every(isHarmless)) return false;
  for (const { glob } of after.allows.near("Bash", "")) if (!isHarmless(glob)) return false;
  return true;
}
