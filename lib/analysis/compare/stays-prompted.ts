import { holdsAgainst } from "../cover";
import { isSimple } from "../examples/samples";
import { BUILT_IN_APPROVALS, isBare, programOf, spansCommands } from "../patterns/command-shape";
import { ANY, headOf, headsMeet, intersect, type Glob } from "../patterns/glob";
import type { Pattern } from "../patterns/rule-patterns";
import type { Rule, Survey } from "../survey";

/** Whether a call that no rule matches ends in a prompt, or worse. */
function promptsByDefault({ compiled: { mode, context, switches } }: Survey): boolean {
  const isManual = mode.mode === "default" || mode.mode === "dontAsk";
  return isManual && context.preToolUse === undefined && !switches.sandbox;
}

/**
 * Whether the commands of a lost ask rule still prompt without it, in every spelling: no allow rule and no
 * built-in approval reaches them, or a remaining guard covers the place where one does.
 */
export function staysPrompted(ask: Rule, lost: Pattern, after: Survey): boolean {
  const program = programOf(lost.glob);
  if (ask.list !== "ask" || lost.space !== "Bash" || !promptsByDefault(after)) return false;
  if (program === undefined || !isBare(lost.glob)) return false;

  const isHarmless = (allow: Glob): boolean => {
    const theirs = programOf(allow);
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
