import type { Outcome } from "../../../trace/trace";
import { willBeApproved } from "../bash/approvals";
import { checkRemoval } from "../bash/critical";
import { isPiped, staysInPlace } from "../bash/directory";
import type { BashFacts, BashPart } from "../bash/facts";
import { collect } from "../bash/marked";
import { pathArgumentsOf } from "../bash/path-arguments";
import { isReadOnly } from "../bash/read-only";
import { HEREDOC_MESSAGE } from "../bash/unsplit";
import { isToleratedAssignment } from "../bash/wrappers";
import { because, isCausedBy, isCritical, type StageOutcome } from "../causes";
import { winnerAt } from "../rules/call-rules";
import { matchesCommand, parseCommandPattern } from "../rules/command-pattern";
import { hasReadRule } from "../rules/path-rules";
import { words } from "../word-lists";
import { HAS_EQUALS, hasAssignmentLikeWord, whyNotVouched } from "./vouching";

const SHELLS = words("bash sh zsh");

/** An excluded command leaves the sandbox only if the whole line is such commands, written plainly. */
function isExcluded({ compiled, line, parts }: BashFacts): boolean {
  const patterns = compiled.sandbox.lists.excludedCommands.map(({ text }) => parseCommandPattern(text));
  if (patterns.length === 0) return false;
  const isPlain = line.script.constructs.every(({ kind }) => kind !== "subshell" && kind !== "substitution");
  const isListed = ({ argv, programAt, part }: (typeof line.commands)[number]): boolean =>
    part.redirects.every(({ operator }) => operator === ">&") &&
    [argv, argv.slice(programAt)].some((words) =>
      patterns.some((one) => matchesCommand(one, words.join(" "))),
    );
  const counted = parts.filter(({ command }) => !staysInPlace(command, compiled.context));
  return isPlain && counted.every(({ command }) => isListed(command));
}

function isRetry({ call, compiled }: BashFacts): boolean {
  return call.input.dangerouslyDisableSandbox === true && compiled.sandbox.allowsRetries;
}

/** Why a command runs outside a sandbox that is on. */
export function whyOutside(facts: BashFacts): string | undefined {
  if (isRetry(facts)) return "it is a retry with `dangerouslyDisableSandbox`";
  return isExcluded(facts) ? "`excludedCommands` lists it" : undefined;
}

/** Whether the sandbox tries ask and deny rules across the line's operators and inside a long commit message, even when every part is allowed. */
export function isMatchedAsSpacedWords(facts: BashFacts): boolean {
  const { compiled, parts, line } = facts;
  return (
    compiled.sandbox.isOn &&
    compiled.mode.mode !== "plan" &&
    (parts.length > 1 || HEREDOC_MESSAGE.test(line.text)) &&
    line.isAnalysed &&
    line.script.constructs.every(({ kind }) => kind !== "subshell" && kind !== "group") &&
    (whyOutside(facts) === undefined || line.commands.some(isPiped))
  );
}

function hasScopedAsk({ parts }: BashFacts, { rule }: Outcome): boolean {
  const rules = parts.flatMap(({ matches }) =>
    matches.flatMap((match) => (match.inactive ? [] : match.rule)),
  );
  return [...rules, rule].some((one) => one?.list === "ask" && one.tier !== "tool");
}

/** It does not look into `bash -c`, as the usual route does. */
function removesCritical({ line }: BashFacts): boolean {
  return line.commands.some(
    (command) =>
      !SHELLS.has(command.program) &&
      collect(line.text, (report) => checkRemoval(line, command, report)).length > 0,
  );
}

/** On the usual route, each stretch between pipes gets the sandbox's approval by itself, or else needs its own. */
function passesPieceByPiece(facts: BashFacts): boolean {
  const pieces: BashPart[][] = [];
  for (const part of facts.parts) {
    if (pieces.length === 0 || isPiped(part.command)) pieces.push([]);
    pieces.at(-1)?.push(part);
  }
  const isApproved = (part: BashPart): boolean => willBeApproved(facts, part);
  return (
    pieces.length > 1 &&
    facts.unsafe.length === 0 &&
    facts.parts.every(({ paths }) => paths.prompts.length === 0) &&
    pieces.every(
      (piece) => !piece.some(({ command }) => hasAssignmentLikeWord(command)) || piece.every(isApproved),
    )
  );
}

/** Beside a pipe, even a `cd` to the working directory keeps reads from being checked against a deny rule. */
function losesTrackOfReads({ line: { commands }, compiled }: BashFacts): boolean {
  return (
    hasReadRule(compiled, "deny") &&
    commands.some(isPiped) &&
    commands.some(({ program }) => program === "cd") &&
    commands.some(
      ({ program, args }) =>
        program !== "cd" && pathArgumentsOf(program, args)?.paths.some((path) => !path.startsWith("/")),
    )
  );
}

function isSpared(outcome: Outcome, facts: BashFacts): boolean {
  const { mode, usesClassifier } = facts.compiled.mode;
  const whyNot = whyNotVouched(facts);
  if (
    whyNot !== undefined &&
    (whyNot !== HAS_EQUALS || facts.line.variables.size > 0 || losesTrackOfReads(facts))
  )
    return false;
  // In the sandbox a built-in approval needs no plain line. Without auto-allow, or with the classifier in use, that is all that changes.
  if (isCausedBy(outcome, "not-plain"))
    return (
      !whyNot ||
      !facts.line.commands.some(
        (command) => isReadOnly(command) && command.args.some((arg) => arg.includes("\n")),
      )
    );
  return (
    facts.compiled.sandbox.approves &&
    !usesClassifier &&
    mode !== "plan" &&
    !removesCritical(facts) &&
    (!whyNot || passesPieceByPiece(facts))
  );
}

/** Outside the sandbox, neither a built-in approval nor a whole-tool allow counts. */
function judgeRetry(outcome: Outcome, facts: BashFacts): StageOutcome | undefined {
  const hasRule = ({ matches }: BashPart): boolean =>
    Boolean(winnerAt(matches, "allow-exact") ?? winnerAt(matches, "allow-prefix"));
  const isAllowed =
    outcome.decision === "allow" &&
    (outcome.check === "whole-line" || (facts.parts.every(hasRule) && lastingVariable(facts) === undefined));
  const isStopped = outcome.decision === "deny" || outcome.rule?.list === "ask" || isCritical(outcome);
  return isAllowed || isStopped ? undefined : because("unsandboxed-retry", undefined, outcome);
}

/** A variable that the line sets for the commands after it. With the sandbox on, no prefix rule covers that. */
function lastingVariable({ line: { commands, script } }: BashFacts): string | undefined {
  const assigned = commands.flatMap(({ words, part, program, args }) =>
    words.length === 0
      ? part.assignments.flatMap(({ name, text }) => (isToleratedAssignment(text) ? [] : name))
      : program === "read"
        ? args.slice(-1)
        : [],
  );
  return assigned[0] ?? script.constructs.find(({ kind }) => kind === "for")?.name;
}

/** What a sandbox that is on does to the verdict. With `autoAllowBashIfSandboxed`, most commands run unasked. */
export function judgeInSandbox(outcome: Outcome, facts: BashFacts): StageOutcome | undefined {
  if (isRetry(facts)) return judgeRetry(outcome, facts);
  if (isExcluded(facts)) return undefined;
  const wouldRun =
    (outcome.decision === "allow" && outcome.check !== "whole-line") || isCausedBy(outcome, "not-plain");
  const variable = wouldRun ? lastingVariable(facts) : undefined;
  if (variable !== undefined) return because("shell-variable", variable, outcome);
  const isSandboxed = outcome.decision === "ask" && !hasScopedAsk(facts, outcome) && isSpared(outcome, facts);
  return isSandboxed ? because("sandboxed", undefined, outcome) : undefined;
}
