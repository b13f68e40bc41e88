import { readingOf, usesOfRun } from "../../effects/launchers";
import type { Program, Use } from "../../effects/program";
import { isAmong, readWith, subcommandLength, valuesIn } from "../../effects/reading";
import type { Run } from "../../effects/run";
import { isConditional } from "../../effects/uses";
import type { Word } from "../../shell/bash/syntax";

function writesOrStarts(use: Use): boolean {
  const { effects, files, outputs } = use;
  return (
    isConditional(use) &&
    (effects.includes("runs-anything") ||
      effects.includes("unknown") ||
      outputs !== undefined ||
      files === "changed" ||
      files === "copied")
  );
}

/** Whoever lists a build or an interpreter as safe has vouched for more than any option adds. */
function runsCodeAnyway(use: Use): boolean {
  return (
    !isConditional(use) && use.effects.some((one) => ["builds", "unknown", "runs-anything"].includes(one))
  );
}

/** A computed word, or a glob that a file named `-delete` would match. */
function mayBecomeOption({ expansions, hasGlob, value }: Word): boolean {
  return (
    expansions.some(({ kind }) => kind !== "ansi-c" && kind !== "process") ||
    (hasGlob && /^[-*?[]/.test(value))
  );
}

function wordWith(list: string, args: readonly Word[], program: Program): Word | undefined {
  const isGiven = (word: Word): boolean =>
    readWith(program, [word]).options.some((option) => isAmong(option, list, program));
  return args.find(isGiven);
}

/** The argument with which, by the catalogue, a command writes a file or starts a program, or might. */
export function unsafeArgumentOf(run: Run): { word: Word; isComputed: boolean } | undefined {
  const reading = readingOf(run);
  if (!reading) return undefined;
  const { program, options, operands } = reading;
  const end = run.program === "git" ? valuesIn(run.args).indexOf("--") : -1;
  const args = end < 0 ? run.args : run.args.slice(0, end);
  const possible = program.uses.filter(
    ({ words }) => subcommandLength(words, valuesIn(operands)) !== undefined,
  );
  if (possible.some(runsCodeAnyway)) return undefined;
  const { outputs } = program;
  const unsafe = usesOfRun(run).filter(writesOrStarts);
  const lists = [
    ...(options.some((one) => isAmong(one, outputs, program)) ? [outputs] : []),
    ...unsafe.map(({ option }) => option),
  ];
  const flag = wordWith(lists.join(" "), args, program);
  if (flag) return { word: flag, isComputed: false };

  const computed = args.find(mayBecomeOption);
  if (lists.length > 0)
    return { word: computed ?? operands[0] ?? run.name, isComputed: computed !== undefined };
  const hasSuchOptions = outputs !== undefined || possible.some((use) => use.option && writesOrStarts(use));
  return computed && hasSuchOptions ? { word: computed, isComputed: true } : undefined;
}
