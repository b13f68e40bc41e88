import { because, isCausedBy, isCritical } from "../causes";
import type { Results } from "../results";
import { willBeApproved } from "./approvals";
import { checkRemoval } from "./critical";
import { partsAt, type BashFacts, type BashPart } from "./facts";
import { collect, type MarkedOutcome } from "./marked";
import { checkPaths } from "./path-checks";
import { LONGEST_ANALYSED } from "./text-checks";

const PATHS_UNCHECKED = "Claude Code checks paths only once it can read the whole line";

function addForLine(facts: BashFacts, results: Results, { outcome, span }: MarkedOutcome): void {
  results.addForLine(outcome, partsAt(facts, span), [span]);
}

export function findDeniedPaths({ parts }: BashFacts, results: Results): void {
  for (const [index, { paths }] of parts.entries())
    for (const { outcome, span } of paths.denials) results.addForPart(index, outcome, [span]);
}

/** Oddity "group-hides-protected": `(touch .git/a)` prompts for its parentheses, which a whole-tool allow lifts. */
function firmPathPrompt(
  { unvouched, unsafe, line }: BashFacts,
  { paths, command }: BashPart,
): MarkedOutcome | undefined {
  const [prompt] = paths.prompts;
  if (!prompt || !isCausedBy(prompt.outcome, "protected")) return undefined;
  const first = unvouched.length === 0 ? unsafe[0] : undefined;
  if (first && isCausedBy(first.outcome, "cd-twice") && line.cd?.isBehindPipe(command)) return prompt;
  return first && isCausedBy(first.outcome, "group", "cd-twice", "cd-git", "git-structure")
    ? undefined
    : prompt;
}

/** Critical removals, and then protected paths: the prompts that no allow rule lifts. */
export function findNeverAllowed(facts: BashFacts, results: Results): void {
  const { line, parts, unvouched } = facts;
  for (const [index, { command }] of parts.entries())
    for (const { outcome, span } of collect(line.text, (report) => checkRemoval(line, command, report)))
      results.addForPart(index, outcome, [span]);
  // Oddity "open-substitution-critical": `tool $(a` counts as a critical removal.
  for (const found of unvouched) if (isCritical(found.outcome)) addForLine(facts, results, found);
  for (const [index, part] of parts.entries()) {
    const prompt = firmPathPrompt(facts, part);
    if (prompt) results.addForPart(index, prompt.outcome, [prompt.span]);
  }
}

export function findUnvouched(facts: BashFacts, results: Results): void {
  for (const found of facts.unvouched) if (!isCritical(found.outcome)) addForLine(facts, results, found);
}

/** What the paths would come to once the line can be read. Whoever mends `tool $X > out` meets the redirect next. */
function previewPaths({ line, parts, unvouched, acceptsEdits }: BashFacts, results: Results): void {
  for (const [index, { command }] of parts.entries()) {
    const { denials, prompts } = checkPaths(line, command, acceptsEdits);
    for (const { outcome, span } of [...denials, ...prompts])
      if (!unvouched.some((found) => found.span.start >= span.start && found.span.end <= span.end))
        results.setAside(PATHS_UNCHECKED, outcome, [index], [span]);
  }
}

function findBackground(facts: BashFacts, results: Results): void {
  const { line, parts } = facts;
  const backgrounds = line.script.constructs.filter(({ kind }) => kind === "background");
  if (backgrounds.length === 0) return;
  const wouldRun = parts.every((part, index) => !results.firstFor(index) && willBeApproved(facts, part));
  const last = line.text.length > LONGEST_ANALYSED ? 1 : undefined;
  for (const { end } of backgrounds.slice(0, last)) {
    const outcome = because(wouldRun ? "background" : "background-too", "&");
    addForLine(facts, results, { outcome, span: { start: end - 1, end } });
  }
}

/** Groups and changes of directory, then the paths of each part, then `&`. */
export function findUnsafe(facts: BashFacts, results: Results): void {
  const { line, parts, unsafe } = facts;
  for (const found of unsafe) addForLine(facts, results, found);
  for (const [index, part] of parts.entries())
    for (const prompt of part.paths.prompts)
      if (prompt !== firmPathPrompt(facts, part)) results.addForPart(index, prompt.outcome, [prompt.span]);
  if (!line.isAnalysed && line.text.length <= LONGEST_ANALYSED) previewPaths(facts, results);
  findBackground(facts, results);
}
