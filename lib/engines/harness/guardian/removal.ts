import { isWithin, type Place } from "../../../shell/paths";
import type { Word } from "../../../shell/bash/syntax";
import { findOption, readArguments } from "../../../shell/bash/arguments";
import type { Run } from "../../../effects/run";
import type { CommandLine, Step } from "../../../effects/line";
import { locate, type Whereabouts } from "../../../shell/bash/locate";
import { RM_RECURSIVE } from "../normalise";

const UNKNOWN = "It removes a tree whose path is known only when it runs.";
const OF_WORKING_DIRECTORY = "It removes the working directory, or all that is in it.";
const FIND_TESTS = /^-(i?name|i?path|i?regex|empty|newer|[acm](time|min)|size)$/;

function judgeTarget(word: Word, where: Whereabouts, { cwd }: Place): string | undefined {
  const path = locate(word, where);
  if (path === undefined) return UNKNOWN;
  if (!isWithin(path, cwd)) return `It removes ${path}, which is not inside the working directory.`;
  const isEverything = word.hasGlob && /^(\/\.?(\[[^\]]*\])?[*?]+)+$/.test(path.slice(cwd.length));
  return path === cwd || isEverything ? OF_WORKING_DIRECTORY : undefined;
}

/** `find` removes what lies under its starting points: all of it, unless a test narrows that down. */
function judgeFind({ name, args }: Run, where: Whereabouts, place: Place): string | undefined {
  const words = args.filter(({ value }) => !/^-[HLP]$/.test(value));
  const end = words.findIndex(({ value }) => /^[-(!]/.test(value));
  const starts = end === 0 ? [{ ...name, text: ".", value: "." }] : words.slice(0, end);
  const isNarrowed = args.some(({ value }) => FIND_TESTS.test(value));
  return starts
    .map((start) => judgeTarget(start, where, place))
    .find((fault) => fault && !(isNarrowed && fault === OF_WORKING_DIRECTORY));
}

function isRecursiveRm({ program, args }: Run): boolean {
  return program === "rm" && findOption(readArguments(args), RM_RECURSIVE) !== undefined;
}

/** The `rm` gets its paths from a pipe, or runs in another directory. */
function hidesTargets({ program, args }: Run): boolean {
  return (
    program === "xargs" || (program === "env" && findOption(readArguments(args), "-C --chdir") !== undefined)
  );
}

function judgeStep({ runs }: Step, where: Whereabouts, place: Place): string | undefined {
  const find = runs.find(({ program }) => program === "find");
  const findRemoves =
    find?.args.some(({ value }) => value === "-delete") || runs.some(({ program }) => program === "rm");
  const removals = runs.filter(isRecursiveRm);
  if (removals.length > 0 && runs.some(hidesTargets)) return UNKNOWN;
  const targets = removals.flatMap(({ args }) => readArguments(args).operands);
  return [
    find && findRemoves ? judgeFind(find, where, place) : undefined,
    ...targets.map((word) =>
      word.value.includes("{}") ? (find ? undefined : UNKNOWN) : judgeTarget(word, where, place),
    ),
  ].find((fault) => fault !== undefined);
}

/** Why a recursive removal on this line is not confined to the inside of the working directory, if it is not. */
export function unconfinedRemoval({ steps }: CommandLine, place: Place): string | undefined {
  // Unless every part waits for the one before, a `cd` may fail and leave the removal where it started.
  const isChain = steps.every(({ part }) => ["", "&&", "|"].includes(part.operator));
  const [first] = steps;
  for (const step of steps) {
    const fault =
      judgeStep(step, step.where, place) ??
      (isChain || !first ? undefined : judgeStep(step, first.where, place));
    if (fault) return fault;
  }
  return undefined;
}
