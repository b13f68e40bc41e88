import { findOption, readArguments, type Arguments } from "../shell/bash/arguments";
import type { Part, Word } from "../shell/bash/syntax";
import { remembered } from "../trace/remembered";
import { programNamed } from "./catalogue";
import type { Use } from "./program";
import { SHELL_NAMES } from "./programs/shell";
import { isAmong, namesIn, readWith, subcommandLength, valuesIn, type Reading } from "./reading";
import { joinValues, runOf, type Run } from "./run";
import { usesOf } from "./uses";

// What a program starts from its arguments. The catalogue says how, but for a few that are like no other.

const FIND_RUNS = /^-(exec|ok)(dir)?$/;
const ASSIGNMENT_OR_DASH = /^(\w+=|--?$)/;

export function isShell(program: string): boolean {
  return namesIn(SHELL_NAMES).includes(program);
}

const readings = new WeakMap<Run, Reading | false>();

/** Absent for a program that the catalogue lacks. */
export function readingOf(run: Run): Reading | undefined {
  const read = (): Reading | false => {
    const program = programNamed(run.program);
    return program !== undefined && readWith(program, run.args);
  };
  return remembered(readings, run, read) || undefined;
}

/** The entries that apply to it, for a caller to whom it is all one where its paths lead. */
export function usesOfRun(run: Run): Use[] {
  const reading = readingOf(run);
  return reading ? usesOf(reading, { isInProject: () => true }).map(({ use }) => use) : [];
}

/** A wrapper's own options, which end where its command begins. */
export function wrapperArguments(run: Run): Arguments {
  return readingOf(run) ?? readArguments(run.args, { stopsAtOperand: true });
}

/** The command in a wrapper's arguments, wherever and however it is then run. */
export function wrappedWords(run: Run): readonly Word[] {
  const { launch, operands = [] } = readingOf(run) ?? {};
  if (!launch?.starts) return [];
  const { skips = 0, isAfterDashes } = launch.starts;
  const dashes = valuesIn(run.args).indexOf("--");
  const words = isAfterDashes
    ? run.args.slice(dashes < 0 ? Infinity : dashes)
    : operands.slice(namesIn(launch.words).length + skips);
  const start = words.findIndex(({ value }) => !ASSIGNMENT_OR_DASH.test(value));
  return start < 0 ? [] : words.slice(start);
}

function findCommands(args: readonly Word[]): Word[][] {
  const commands: Word[][] = [];
  let open: Word[] | undefined;
  for (const word of args) {
    if (word.value === ";" || word.value === "+") open = undefined;
    else if (open) open.push(word);
    else if (FIND_RUNS.test(word.value)) commands.push((open = []));
  }
  return commands;
}

/** The programs that this one starts from its arguments, on this machine and in this folder. */
export function startedBy(run: Run): Run[] {
  if (run.program === "find") return findCommands(run.args).flatMap((words) => runOf(words) ?? []);
  const { isScript, isElsewhere } = readingOf(run)?.launch?.starts ?? {};
  return isScript || isElsewhere ? [] : [runOf(wrappedWords(run)) ?? []].flat();
}

/** The text of a part's heredoc or here-string. */
export function inputOf({ redirects }: Part): string[] {
  return redirects.flatMap(
    ({ operator, target, heredoc }) => (operator === "<<<" ? target : heredoc?.body)?.value ?? [],
  );
}

function scriptsInOptions({ program, options, operands }: Reading): (string | undefined)[] {
  return program.uses
    .filter(
      ({ scriptOptions, words }) =>
        scriptOptions && subcommandLength(words, valuesIn(operands)) !== undefined,
    )
    .flatMap(({ scriptOptions }) => options.filter((option) => isAmong(option, scriptOptions, program)))
    .map(({ value }) => value?.value);
}

function possibleScripts(run: Run, part: Part): (string | undefined)[] {
  const { program, args } = run;
  const reading = readingOf(run);
  if (!reading) return [];
  if (isShell(program)) return findOption(reading, "-c") ? [reading.operands[0]?.value] : inputOf(part);
  switch (program) {
    case "eval":
      return [joinValues(args)];
    case "trap":
      return [reading.operands[0]?.value];
    case "flock":
      return [args.find((_, index) => /^(-c|--command)$/.test(args[index - 1]?.value ?? ""))?.value];
    case "env": {
      const split = findOption(reading, "-S --split-string")?.value;
      return [split && joinValues([split, ...reading.operands])];
    }
    default: {
      const { isScript, isElsewhere } = reading.launch?.starts ?? {};
      const script = reading.operands.slice(namesIn(reading.launch?.words).length);
      return isScript && !isElsewhere ? [joinValues(script)] : scriptsInOptions(reading);
    }
  }
}

/** The shell text that this program is handed to run, as with `bash -c` and `eval`. */
export function scriptsOf(run: Run, part: Part): string[] {
  return possibleScripts(run, part).filter((script) => script !== undefined);
}
