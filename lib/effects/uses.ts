import type { Word } from "../shell/bash/syntax";
import { remembered } from "../trace/remembered";
import { isRiskyAction, type Effect } from "./effect";
import type { Invocation, Program, Use } from "./program";
import { isAmong, namesIn, subcommandLength, valuesIn, type Reading } from "./reading";

/** What an entry's test needs to know besides the arguments. */
export interface Surroundings {
  readonly input?: string;
  readonly isFed?: boolean;
  isInProject(word: Word): boolean;
}

/** An entry that applies, with the number of operands that are its subcommand. */
export interface Applied {
  readonly use: Use;
  readonly length: number;
}

/** A dry run still starts the programs, and shows the secrets, that it is told to. */
const SURVIVES_A_DRY_RUN: readonly Effect[] = ["runs-anything", "secrets", "permissions"];

export function isComputedWord({ expansions }: Word): boolean {
  return expansions.some(({ kind }) => kind !== "ansi-c" && kind !== "locale");
}

export function isConditional({ option, operand, when }: Use): boolean {
  return (option ?? operand ?? when) !== undefined;
}

function invocationOf(
  reading: Reading,
  { use, length }: Applied,
  { input, isFed, isInProject }: Surroundings,
): Invocation {
  const { program, globals, operands, hasDashes } = reading;
  // The `-C` of `git -C . branch` is not that of `git branch -C`.
  const options = reading.options.filter(
    (option) => !program.valuedIn || globals.includes(option) === (use.words === ""),
  );
  const given = (list: string): Reading["options"] =>
    options.filter((option) => isAmong(option, list, program));
  const wordOf = (text: string): Word | undefined =>
    [...operands, ...options.flatMap(({ value }) => value ?? [])].find(({ value }) => value === text);
  return {
    operands: valuesIn(operands.slice(length)),
    input,
    isFed,
    options: options.map(({ name }) => name),
    has: (list) => given(list).length > 0 || (hasDashes === true && namesIn(list).includes("--")),
    // Some programs take `-X=POST` for `-X POST`.
    valuesOf: (list) => given(list).flatMap(({ value }) => value?.value.replace(/^=/, "") ?? []),
    isComputed: (text) => [wordOf(text) ?? []].flat().some(isComputedWord),
    isInProject: (text) => [wordOf(text) ?? []].flat().some(isInProject),
  };
}

/** A dry run can be taken back: `--no-dry-run`, `--dry-run=false`, or a second `--dry-run=none`. */
function isTakenBack(option: string, { options, operands, valuesOf }: Invocation): boolean {
  const isNegation = (name: string): boolean =>
    name.startsWith("--no-") && namesIn(option).some((own) => own.startsWith(name.replace("no-", "")));
  return (
    options.some(isNegation) ||
    valuesOf(option).some((value) => !/^(true|client|server)$/.test(value)) ||
    operands.includes("false")
  );
}

function meets({ option, value, operand, when, cancels }: Use, invocation: Invocation): boolean {
  if (option && (!invocation.has(option) || (cancels && isTakenBack(option, invocation)))) return false;
  if (option && value && !invocation.valuesOf(option).some((given) => value.test(given))) return false;
  if (operand && !invocation.operands.some((given) => operand.test(given))) return false;
  return when?.(invocation) ?? true;
}

const isHarmless = (use: Use): boolean => !isRiskyAction(use) && !use.effects.includes("unknown");

function depthOf({ use }: Applied): number {
  return namesIn(use.words).filter((word) => word !== "**").length;
}

const byFirstWord = new WeakMap<Program, { named: Map<string, Use[]>; others: Use[] }>();

/** The entries that may be for this first operand, in their order. Git has hundreds, and few are for `push`. */
function usesBeginning(program: Program, first: string | undefined): readonly Use[] {
  const { named, others } = remembered(byFirstWord, program, () => {
    const index = { named: new Map<string, Use[]>(), others: [] as Use[] };
    for (const use of program.uses) {
      const words = namesIn(use.words)[0] ?? "*";
      if (words.includes("*")) for (const uses of [index.others, ...index.named.values()]) uses.push(use);
      else
        for (const word of words.split("|")) remembered(index.named, word, () => [...index.others]).push(use);
    }
    return index;
  });
  return named.get(first ?? "") ?? others;
}

/** Most entries are for an option that is not given, which is quicker to see than all that `meets` looks at. */
function lacksOption({ option }: Use, { options, hasDashes, program }: Reading): boolean {
  return Boolean(option) && !hasDashes && !options.some((given) => isAmong(given, option, program));
}

function appliedTo(reading: Reading, around: Surroundings): Applied[] {
  const operands = valuesIn(reading.operands);
  const matching: Applied[] = [];
  for (const use of usesBeginning(reading.program, operands[0])) {
    const length = lacksOption(use, reading) ? undefined : subcommandLength(use.words, operands);
    if (
      length !== undefined &&
      (!isConditional(use) || meets(use, invocationOf(reading, { use, length }, around)))
    )
      matching.push({ use, length });
  }
  const plain = matching.filter(({ use }) => !isConditional(use));
  const depth = Math.max(...plain.map(depthOf));
  // `pnpm publish` is no task, whatever an entry for `pnpm NAME` says. A risk or a doubt counts at any depth.
  const special = matching.filter(
    (one) => isConditional(one.use) && (depthOf(one) >= depth || !isHarmless(one.use) || one.use.cancels),
  );
  const usual = plain.filter((one) => depthOf(one) === depth);
  if (special.some(({ use }) => use.cancels))
    return special.filter(
      ({ use }) => use.cancels ?? use.effects.some((one) => SURVIVES_A_DRY_RUN.includes(one)),
    );
  const isReplaced = special.some((one) => depthOf(one) >= depth);
  return [...special, ...usual.filter(({ use }) => !isReplaced || isRiskyAction(use) || use.starts)];
}

/** The entries that say what a program does with these arguments. With none, the catalogue does not know. */
export function usesOf(reading: Reading, around: Surroundings): Applied[] {
  const applied = appliedTo(reading, around);
  if (!reading.hasOddLead || reading.launch) return applied;
  // In `kubectl --odd get delete pod`, the `get` may be the value of `--odd`.
  const shifted = appliedTo({ ...reading, operands: reading.operands.slice(1) }, around)
    .filter(({ use }) => use.words !== "" && isRiskyAction(use))
    .map(({ use, length }) => ({ use, length: length + 1 }));
  return [...applied, ...shifted];
}
