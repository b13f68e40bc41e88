import type { Script } from "../../../shell/bash/syntax";
import { subjectOf, type Call } from "../../../trace/call";
import type { Match, Note } from "../../../trace/trace";
import { isCausedBy, isUnapproved } from "../causes";
import type { CompiledClaude } from "../compiled";
import { conclude, type Conclusion } from "../conclude";
import type { Results } from "../results";
import { lookWith } from "../stages";
import { notPlainOutcomes } from "./approvals";
import { bashFactsOf, type BashFacts } from "./facts";
import { findNotPlain } from "./plain-line";
import { isAcceptedEdit } from "./read-only";
import { readShellLine } from "./shell-line";
import { BASH_STAGES } from "./stages";
import { allPartsOf } from "./whole-line";

function incompleteNote({ errors: [error], parts }: Script): Note[] {
  if (!error) return [];
  // An open heredoc swallows the rest of the text, so the parser blames whatever was open around it.
  const hasOpenHeredoc = parts.some(({ redirects }) =>
    redirects.some(({ heredoc }) => heredoc?.isClosed === false),
  );
  const fault = hasOpenHeredoc
    ? "a heredoc ends only where its marker stands alone on a line, with no indent"
    : error.message.replaceAll("`", "'");
  return [{ kind: "incomplete", text: `This command looks incomplete: ${fault}.` }];
}

function mayPromptOnlyForEdits({ parts }: BashFacts, results: Results): boolean {
  const { outcome } = results.verdict;
  const editsFiles = (index: number): boolean => {
    const first = results.firstFor(index);
    return first !== undefined && isCausedBy(first, "changes-files", "redirect");
  };
  return (
    (isUnapproved(outcome) || isCausedBy(outcome, "changes-files", "redirect")) &&
    parts.some(({ command }, index) => editsFiles(index) || isAcceptedEdit(command))
  );
}

/** Auto mode spares its classifier what acceptEdits mode would let run, so it goes through the stages again as that mode. */
function tryAcceptingEdits({ line, call, matches }: BashFacts): Conclusion | undefined {
  const facts = bashFactsOf(line, call, matches, true);
  const results = lookWith(BASH_STAGES, facts);
  const { outcome } = results.verdict;
  if (outcome.decision !== "allow" && !isCausedBy(outcome, "not-plain")) return undefined;
  // Oddity "auto-edits-need-plain-line": this second try needs a plain line even where rules allow every command.
  if (outcome.decision === "allow") {
    results.stage = "otherwise";
    for (const [notPlain, spans] of notPlainOutcomes(findNotPlain(line.text, line.script)))
      results.addForLine(notPlain, allPartsOf(facts), spans);
  }
  return conclude(BASH_STAGES, facts, results);
}

export function judgeBash(
  compiled: CompiledClaude,
  call: Call,
  matches: readonly Match[],
): Conclusion & { notes: Note[] } {
  const { mode } = compiled.mode;
  const line = readShellLine(compiled, subjectOf(call));
  const facts = bashFactsOf(line, call, matches, mode === "acceptEdits");
  const results = lookWith(BASH_STAGES, facts);
  const accepted =
    mode === "auto" && mayPromptOnlyForEdits(facts, results) ? tryAcceptingEdits(facts) : undefined;
  return Object.assign(accepted ?? conclude(BASH_STAGES, facts, results), {
    notes: incompleteNote(line.script),
  });
}
