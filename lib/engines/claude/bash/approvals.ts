import { because, becauseNotPlain, becauseUnapproved, isCausedBy, type StageOutcome } from "../causes";
import type { Results } from "../results";
import { winnerAt } from "../rules/call-rules";
import { isDynamic, type Command } from "./command";
import { staysInPlace } from "./directory";
import type { BashFacts, BashPart } from "./facts";
import { overlaps } from "./marked";
import { readsThroughXargs } from "./path-checks";
import { findNotPlain, type NotPlain } from "./plain-line";
import { isAcceptedEdit, isReadOnly, isReadOnlyInQuotes } from "./read-only";
import { LONGEST_ANALYSED } from "./text-checks";
import { isToleratedAssignment } from "./wrappers";

const ONE_SIMPLE_ASSIGNMENT = /^\w+=[\w./:-]*$/;
const LONGEST_NAMED = 80;

/** Whether each command inside its `"$(…)"` only reads. */
function substitutesOnlyReads({ words }: Command, commands: readonly Command[]): boolean {
  if (!words.some(isDynamic)) return true;
  const nested = words
    .filter(isDynamic)
    .flatMap(({ expansions }) => expansions.flatMap(({ parts }) => parts));
  return commands.every((other) => !nested.includes(other.part) || isReadOnlyInQuotes(other));
}

function builtInApproval(
  { compiled, line, acceptsEdits }: BashFacts,
  command: Command,
): StageOutcome | undefined {
  const { words, part, program, args } = command;
  if (words.length === 0 && part.redirects.length === 0) return because("runs-nothing");
  if (staysInPlace(command, compiled.context)) return because("runs-nothing");
  if (!part.assignments.every(({ text }) => isToleratedAssignment(text))) return undefined;
  if (readsThroughXargs(compiled, command)) return undefined;
  if (isReadOnly(command) && substitutesOnlyReads(command, line.commands))
    return because(
      "read-only",
      program === "git" || program === "docker" ? `${program} ${args[0]}` : program,
    );
  return acceptsEdits && isAcceptedEdit(command) ? because("accepts-edits") : undefined;
}

/** Whether an allow rule or a built-in approval will pass the part, for a stage that comes before those. */
export function willBeApproved(facts: BashFacts, { matches, command }: BashPart): boolean {
  const allow = winnerAt(matches, "allow-exact") ?? winnerAt(matches, "allow-prefix");
  return (allow ?? builtInApproval(facts, command)) !== undefined;
}

export function approveBuiltIn(facts: BashFacts, results: Results): void {
  if (facts.parts.length === 0) results.addForPart(0, because("runs-nothing"));
  for (const [index, { command }] of facts.parts.entries()) {
    const approval = results.approvalOf(index) ? undefined : builtInApproval(facts, command);
    if (approval) results.addForPart(index, approval);
  }
}

function lackOfApproval({ compiled }: BashFacts, part: BashPart): StageOutcome {
  const { command, paths } = part;
  const name = part.seenBy().text || command.part.text;
  if (paths.changes !== undefined) return because("changes-files", paths.changes);
  const shown = name.length > LONGEST_NAMED ? `${name.slice(0, LONGEST_NAMED)}…` : name;
  return readsThroughXargs(compiled, command) ?? becauseUnapproved(shown, part.matches);
}

/** One outcome for each kind of thing that keeps the line from being plain, with all of its places. */
export function notPlainOutcomes(found: readonly NotPlain[]): [StageOutcome, NotPlain["span"][]][] {
  const byName = new Map<string, NotPlain["span"][]>();
  for (const { name, span } of found) if (!byName.get(name)?.push(span)) byName.set(name, [span]);
  return [...byName].map(([name, spans]) => [becauseNotPlain(name), spans]);
}

/** The parts whose only approval is a built-in one, which needs a plain line. */
function partsNeedingPlainLine({ line, parts }: BashFacts, results: Results): number[] {
  const onlyAssigns =
    line.commands.every(({ words }) => words.length === 0) && !ONE_SIMPLE_ASSIGNMENT.test(line.text.trim());
  const needing: number[] = [];
  for (let index = 0; index < parts.length; index++) {
    const approval = results.approvalOf(index);
    if (!approval || approval.rule || results.isDeniedOutright(index)) continue;
    if (onlyAssigns || isCausedBy(approval, "read-only", "accepts-edits")) needing.push(index);
  }
  return needing;
}

/** Oddity "approval-needs-plain-line": `ls; pwd` runs, and the same on two lines prompts. */
function withdrawApprovals(facts: BashFacts, results: Results): void {
  const { line, unvouched, unsafe } = facts;
  const needing = partsNeedingPlainLine(facts, results);
  if (needing.length === 0 || line.text.length > LONGEST_ANALYSED) return;
  // The `$X` of `ls $X` is not plain either, but an earlier stage has marked it already.
  const marked = unvouched.concat(unsafe);
  const isMarked = ({ span }: NotPlain): boolean => marked.some((earlier) => overlaps(earlier.span, span));
  const found = findNotPlain(line.text, line.script).filter((one) => !isMarked(one));
  if (found.length === 0) return;
  for (const [outcome, spans] of notPlainOutcomes(found)) results.addForLine(outcome, needing, spans);
}

/** A part prompts when nothing approves it, or when its built-in approval does not hold on this line. */
export function askForTheRest(facts: BashFacts, results: Results): void {
  for (const [index, part] of facts.parts.entries())
    if (results.lacksApproval(index)) results.addForPart(index, lackOfApproval(facts, part));
  withdrawApprovals(facts, results);
}
