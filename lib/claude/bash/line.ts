import { parseShell } from "../../shell/parse";
import type { Script } from "../../shell/syntax";
import { subjectOf, type Call } from "../../trace/call";
import type { Judgement, Match, Note, Outcome, PartTrace } from "../../trace/trace";
import { ruleOutcome } from "../call-rules";
import { because, isCausedBy } from "../causes";
import type { CompiledClaude } from "../compile";
import { commandsOf } from "./command";
import { findCommandObstacle } from "./command-obstacles";
import { findDirectoryChange } from "./directory";
import { findBackground, findDirectoryObstacle, findGitStructure, findGroupObstacle } from "./line-obstacles";
import { firstFound, type Obstacle } from "./obstacle";
import { judgePart, type Line } from "./part";
import { findUnplain } from "./plain-line";
import { isAcceptedEdit } from "./read-only";
import { applySandbox } from "./sandbox";
import { findStructureObstacle } from "./structure-obstacles";
import { matchExactLine, matchUnsplitLine } from "./unsplit";
import { setVariables } from "./variables";

export interface LineJudgement extends Judgement {
  readonly parts: readonly PartTrace[];
  readonly decidingPart?: number;
  readonly notes: readonly Note[];
}

/** The outcome of the line, and the part or the stretch of text that it comes from. */
interface Ruling {
  readonly outcome: Outcome;
  readonly part?: PartTrace;
  readonly span?: Obstacle["span"];
}

function rulingOf(parts: readonly PartTrace[], test: (outcome: Outcome) => boolean): Ruling | undefined {
  const part = parts.find(({ outcome }) => test(outcome));
  return part && { outcome: part.outcome, part };
}

function ofLine(outcome: Outcome | undefined): Ruling | undefined {
  return outcome && { outcome };
}

/** Built-in approvals lapse unless the whole line is plain. */
function findLapsedApproval({ text, commands }: Line, parts: readonly PartTrace[]): Ruling | undefined {
  const runsSomething = commands.some(({ words }) => words.length > 0);
  const onlyAssigns = !runsSomething && commands.length > 0 && !/^\w+=[\w./:-]*$/.test(text.trim());
  const approved = parts.find(
    ({ outcome }) => (onlyAssigns && !outcome.rule) || isCausedBy(outcome, "read-only", "accepts-edits"),
  );
  const unplain = approved && findUnplain(text);
  return unplain && { outcome: because("not-plain", unplain.what), part: approved };
}

/** The built-in reason for which the line as a whole prompts, whatever its parts are allowed by. */
function findLineObstacle(
  line: Line,
  script: Script,
  unanalysed: Obstacle | undefined,
): Obstacle | undefined {
  return (
    unanalysed ??
    firstFound(line.commands, (command) => findCommandObstacle(line, command)) ??
    findGroupObstacle(line, script) ??
    findDirectoryObstacle(line) ??
    findGitStructure(line)
  );
}

function rule(
  line: Line,
  script: Script,
  parts: readonly PartTrace[],
  unanalysed: Obstacle | undefined,
  matches: Match[],
): Ruling {
  matches.push(...matchExactLine(line, parts));
  const denied =
    ofLine(ruleOutcome(matches, "deny-exact")) ?? rulingOf(parts, ({ decision }) => decision === "deny");
  if (denied) return denied;

  const obstacle = findLineObstacle(line, script, unanalysed);
  const stopped = parts.filter(({ outcome }) => outcome.decision !== "allow");
  const background = findBackground(line, script, stopped.length === 0);
  const critical = rulingOf(parts, (outcome) => isCausedBy(outcome, "critical"));
  const askedByRule = rulingOf(stopped, ({ rule }) => rule !== undefined);
  const hasPipe = script.constructs.some(({ kind }) => kind === "pipeline");
  const hasObjection = stopped.some(({ outcome }) => !isCausedBy(outcome, "no-rule", "xargs-read"));

  // A rule for the exact line vouches for all of it, unless one part alone objects.
  const isVouchable = obstacle
    ? obstacle.outcome.check === "unvouched" || !line.isAnalysed
    : !hasPipe && !(stopped.length === 1 && hasObjection);
  const exactAllow =
    isVouchable &&
    !background &&
    !critical &&
    !ruleOutcome(line.callMatches, "ask-prefix") &&
    ruleOutcome(matches, "allow-exact");
  // It even beats an ask rule for a later command on the line, though not one for the first.
  const asksFirst = ruleOutcome(matches, "ask-exact") ?? (obstacle && askedByRule?.part?.operator === "");
  if (exactAllow && (obstacle || stopped.length > 0) && !asksFirst) return { outcome: exactAllow };

  // Only a line that would prompt anyway is also matched unsplit.
  const wouldPrompt =
    obstacle !== undefined ||
    (hasPipe ? stopped.length > 0 : hasObjection) ||
    (background !== undefined && stopped.length === 0);
  if (wouldPrompt && (!askedByRule || obstacle)) matches.push(...matchUnsplitLine(line, parts));
  const isGrouped =
    obstacle !== undefined && isCausedBy(obstacle.outcome, "group", "cd-twice", "cd-git", "git-structure");
  return (
    ofLine(ruleOutcome(matches, "deny-prefix")) ??
    askedByRule ??
    ofLine(
      obstacle || stopped.length > 0
        ? ruleOutcome(matches, "ask-exact", "ask-prefix")
        : ruleOutcome(line.callMatches, "ask-prefix"),
    ) ??
    critical ??
    (isGrouped ? undefined : rulingOf(stopped, (outcome) => isCausedBy(outcome, "protected"))) ??
    obstacle ??
    rulingOf(stopped, ({ check }) => check === "safety") ??
    background ??
    rulingOf(stopped, () => true) ??
    findLapsedApproval(line, parts) ??
    rulingOf(parts, ({ rule }) => rule !== undefined) ??
    rulingOf(parts, (outcome) => !isCausedBy(outcome, "runs-nothing")) ?? { outcome: because("runs-nothing") }
  );
}

/** The part that a ruling belongs to: the innermost one around its text, or the only one. */
function holderOf({ part, span }: Ruling, parts: readonly PartTrace[]): PartTrace | undefined {
  const around =
    span &&
    parts.findLast(
      ({ range }) =>
        range.start <= span.start &&
        span.end <= range.end &&
        range.end - range.start >= span.end - span.start,
    );
  return part ?? around ?? (parts.length === 1 ? parts[0] : undefined);
}

function applyReadBlock({ compiled }: Line, outcome: Outcome): Outcome {
  const mightReadOutside =
    outcome.check === "unvouched" || isCausedBy(outcome, "outside-read", "group", "cd-git", "cd-twice");
  return compiled.switches.blockReadsOutside && mightReadOutside
    ? because("blocked-shell-read", undefined, outcome)
    : outcome;
}

function incompleteNote({ errors: [error] }: Script): Note[] {
  return error
    ? [{ kind: "incomplete", text: `This command looks incomplete: ${error.message.replaceAll("`", "'")}.` }]
    : [];
}

function judgeLine(line: Line, call: Call, script: Script, unanalysed: Obstacle | undefined): LineJudgement {
  const { commands, callMatches } = line;
  const judged = commands.map((command) => judgePart(line, command));

  const lineMatches = [...callMatches];
  const ruling = rule(line, script, judged, unanalysed, lineMatches);
  const outcome = applySandbox(line, call, applyReadBlock(line, ruling.outcome));
  const holder = holderOf(ruling, judged);
  const ownMatches = lineMatches.slice(callMatches.length);
  const parts = judged.map((part) =>
    part === holder && outcome !== part.outcome
      ? {
          ...part,
          outcome,
          marks: ruling.span ? [ruling.span] : [],
          matches: [...part.matches, ...ownMatches],
        }
      : part,
  );
  return {
    outcome,
    matches: [...lineMatches, ...judged.flatMap(({ matches }) => matches)],
    parts,
    decidingPart: holder && judged.indexOf(holder),
    notes: incompleteNote(script),
  };
}

/** Judges a Bash command: each part, and then the line as a whole. */
export function judgeBash(
  compiled: CompiledClaude,
  call: Call,
  callMatches: readonly Match[],
): LineJudgement {
  const text = subjectOf(call);
  const script = parseShell(text);
  const variables = setVariables(script);
  const commands = commandsOf(text, script, compiled.context.home, variables);
  const unanalysed = findStructureObstacle(text, script, commands, variables);
  const change = findDirectoryChange(commands, compiled);
  const { mode } = compiled.mode;
  const line: Line = {
    compiled,
    text,
    commands,
    variables,
    change,
    isAnalysed: !unanalysed,
    acceptsEdits: mode === "acceptEdits",
    callMatches,
  };
  const judged = judgeLine(line, call, script, unanalysed);

  // Auto mode spares its classifier whatever acceptEdits mode would let run.
  if (mode !== "auto" || !isCausedBy(judged.outcome, "changes-files", "redirect", "no-rule")) return judged;
  if (
    !judged.parts.some(({ outcome }) => isCausedBy(outcome, "changes-files", "redirect")) &&
    !commands.some(isAcceptedEdit)
  )
    return judged;
  const accepted = judgeLine({ ...line, acceptsEdits: true }, call, script, unanalysed);
  return accepted.outcome.decision === "allow" || isCausedBy(accepted.outcome, "not-plain")
    ? accepted
    : judged;
}
