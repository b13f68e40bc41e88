import type { Span } from "../../../shell/bash/syntax";
import { resolvePath } from "../../../shell/paths";
import type { Outcome } from "../../../trace/trace";
import { because, becauseReadBlocked, isCausedBy, type StageOutcome } from "../causes";
import type { CompiledClaude } from "../compiled";
import { isBlocked, isExtension } from "../outside-block";
import type { Results } from "../results";
import { words } from "../word-lists";
import type { Command } from "./command";
import type { BashFacts } from "./facts";
import { spanOf } from "./marked";
import { pathArgumentsOf } from "./path-arguments";
import { isReadOnlySed } from "./sed";

// What `blockReadsOutsideWorkingDirectories` does to a command: it prompts for any that might read outside.

const INTERPRETER = /^(python[\d.]*|node|perl|ruby|php|bash|sh|zsh)$/;
const CODE_OR_INPUT = /^-[a-z]*[ce]$|^-$|^--eval/;
const NAMES_NO_FILE = words("echo printf");
/** The `/a` of `/a`, `--file=/a` and `-f/a`, and likewise a path from the home or through `..`. */
const PATH_IN_WORD = /^(?:-*\w[\w-]*=|-\w)?((?:~?\/|(?:\S*\/)?\.\.(?:\/|$)).*)/s;

/** Whether it picks its files as it runs. */
function hidesItsReads({ program, args }: Command): boolean {
  if (program === "sed") return !isReadOnlySed(args);
  if (!INTERPRETER.test(program)) return program === "xargs";
  const [first = "-"] = args;
  return CODE_OR_INPUT.test(first);
}

/** Of a program that Claude Code does not know, any word that looks like a path counts. */
function pathsRead({ program, args, part }: Command): string[] {
  const named = pathArgumentsOf(program, args);
  const isKnown = (named && program !== "git") || NAMES_NO_FILE.has(program);
  const guessed = [...part.assignments.map(({ value }) => value.value), ...(isKnown ? [] : args)];
  return [
    ...(named?.access === "Read" ? named.paths : program === "cp" ? (named?.paths.slice(0, -1) ?? []) : []),
    ...part.redirects.flatMap(({ operator, target }) => (operator === "<" && target ? target.value : [])),
    ...guessed.flatMap((word) => PATH_IN_WORD.exec(word)?.slice(1) ?? []),
  ];
}

/** Only a program that Claude Code knows may read its skills and the like. */
function isBlockedFor({ program, args }: Command, compiled: CompiledClaude, path: string): boolean {
  return (
    (isBlocked(compiled, "Read", path) && isBlocked(compiled, "Read", compiled.links.realPathOf(path))) ||
    (isExtension(path, compiled.context) && !pathArgumentsOf(program, args))
  );
}

function spanOfPath({ words, part }: Command, path: string): Span {
  return spanOf(words.findLast(({ value }) => value.endsWith(path)) ?? part);
}

export function findBlockedReads({ compiled, parts, line }: BashFacts, results: Results): void {
  if (!line.isAnalysed) return;
  for (const [index, { command }] of parts.entries()) {
    if (hidesItsReads(command))
      results.addForPart(index, becauseReadBlocked(command.program), [spanOf(command.part)]);
    const isMove = line.cd?.moves.includes(command);
    const cwd = (isMove ? undefined : line.cd?.directoryOf(command, false)) ?? compiled.context.cwd;
    for (const path of pathsRead(command))
      if (isBlockedFor(command, compiled, resolvePath(path, { ...compiled.context, cwd })))
        results.addForPart(index, becauseReadBlocked(path), [spanOfPath(command, path)]);
  }
}

export function keepPromptForReads(outcome: Outcome): StageOutcome | undefined {
  const mightReadOutside =
    outcome.check === "unvouched" || isCausedBy(outcome, "group", "cd-git", "cd-twice");
  return mightReadOutside ? because("blocked-shell-read", undefined, outcome) : undefined;
}
