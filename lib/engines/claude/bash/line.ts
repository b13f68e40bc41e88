import { parseShell } from "../../../shell/bash/parse";
import type { Redirect, Script } from "../../../shell/bash/syntax";
import { subjectOf, type Call } from "../../../trace/call";
import type { Judgement, Match, Note, Outcome, PartTrace } from "../../../trace/trace";
import { because, isCausedBy } from "../causes";
import type { CompiledClaude } from "../compile";
import { commandsOf, type Command } from "./command";
import { findDirectoryChange } from "./directory";
import type { Obstacle } from "./obstacle";
import { judgePart, type Line } from "./part";
import { findUnplain } from "./plain-line";
import { isAcceptedEdit, isReadOnly } from "./read-only";
import { ruleOnLine, type Ruling } from "./ruling";
import { applySandbox } from "./sandbox";
import { findStructureObstacle } from "./structure-obstacles";
import { setVariables } from "./variables";

export interface LineJudgement extends Judgement {
  readonly parts: readonly PartTrace[];
  readonly decidingPart?: number;
  readonly notes: readonly Note[];
  /** Whether every command is on the read-only list. Worked out only where it counts: for a hook in plan mode. */
  readonly onlyReads?: boolean;
}

/** The part that a ruling belongs to: the innermost one around its text, or the only one. */
function holderOf({ part, span }: Ruling, parts: readonly PartTrace[]): PartTrace | undefined {
  const around = span && parts.findLast(({ range }) => range.start <= span.start && span.end <= range.end);
  return part ?? around ?? (parts.length === 1 ? parts[0] : undefined);
}

function applyReadBlock({ compiled }: Line, outcome: Outcome): Outcome {
  const mightReadOutside =
    outcome.check === "unvouched" || isCausedBy(outcome, "outside-read", "group", "cd-git", "cd-twice");
  return compiled.switches.blockReadsOutside && mightReadOutside
    ? because("blocked-shell-read", undefined, outcome)
    : outcome;
}

function onlyReads(command: Command): boolean {
  const writes = ({ operator, target }: Redirect): boolean =>
    operator.includes(">") && !/^(\/dev\/null|\d)$/.test(target?.value ?? "");
  return isReadOnly(command) && !command.part.redirects.some(writes);
}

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

function judgeLine(line: Line, call: Call, script: Script, unanalysed: Obstacle | undefined): LineJudgement {
  const { commands, callMatches } = line;
  const judged = commands.map((command) => judgePart(line, command));

  const { ruling, lineMatches } = ruleOnLine(line, script, judged, unanalysed);
  const outcome = applySandbox(line, call, applyReadBlock(line, ruling.outcome));
  const holder = holderOf(ruling, judged);
  const parts = judged.map((part) =>
    part === holder && outcome !== part.outcome
      ? {
          ...part,
          outcome,
          marks: ruling.span ? [ruling.span] : [],
          matches: [...part.matches, ...lineMatches],
        }
      : part,
  );
  return {
    outcome,
    matches: [...callMatches, ...lineMatches, ...judged.flatMap(({ matches }) => matches)],
    parts,
    decidingPart: holder && judged.indexOf(holder),
    notes: incompleteNote(script),
    onlyReads: line.compiled.mode.mode === "plan" && !ruling.span && commands.every(onlyReads),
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
  const unanalysed = findStructureObstacle(text, script, commands, variables, compiled.context);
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
  if (accepted.outcome.decision !== "allow")
    return isCausedBy(accepted.outcome, "not-plain") ? accepted : judged;
  const unplain = findUnplain(text);
  return unplain === undefined
    ? accepted
    : { ...accepted, outcome: because("not-plain", unplain), decidingPart: undefined };
}
