import { readArguments, type Arguments, type Option, type Syntax } from "../shell/bash/arguments";
import type { Word } from "../shell/bash/syntax";
import { remembered } from "../trace/remembered";
import { locateSegments } from "../trace/wildcard";
import type { Program, Use } from "./program";

/** A program's arguments, taken apart as its entry in the catalogue says. */
export interface Reading extends Arguments {
  readonly program: Program;
  /** The entry by which it starts another command. The options are then only those before that command. */
  readonly launch?: Use;
  /** The program's own options before the subcommand, where the subcommand may give them another meaning. */
  readonly globals: readonly Option[];
  /** Whether an option that we do not know stands before the first operand, which may then be its value. */
  readonly hasOddLead: boolean;
}

const lists = new Map<string, readonly string[]>();

/** The names in one of the catalogue's lists. */
export function namesIn(list = ""): readonly string[] {
  return remembered(lists, list, () => list.split(/\s+/).filter((name) => name !== ""));
}

export function isAmong(
  { name }: Option,
  list: string | undefined,
  { abbreviates, hasLongOptionsOnly }: Program,
): boolean {
  if (!list) return false;
  // Go's tools, among others, take `--exec` for `-exec`.
  if (hasLongOptionsOnly && name.startsWith("--") && namesIn(list).includes(name.slice(1))) return true;
  return abbreviates && name.length > 2
    ? namesIn(list).some((full) => full.startsWith(name))
    : namesIn(list).includes(name);
}

const alternatives = new Map<string, readonly string[]>();

function isWord(pattern: string, word: string): boolean {
  const choices = remembered(alternatives, pattern, () => pattern.split("|"));
  return (
    choices.includes(word) ||
    (pattern.includes("*") && choices.some((one) => locateSegments(one.split("*"), word)))
  );
}

/** A subcommand is never deeper than this, so a later operand that looks like one is only a name. */
const DEEPEST_SUBCOMMAND = 6;

/** How many operands an entry's subcommand takes up. Absent when it is not theirs. */
export function subcommandLength(words: string, operands: readonly string[]): number | undefined {
  const patterns = namesIn(words);
  if (patterns[0] === "**") {
    const at = operands.slice(0, DEEPEST_SUBCOMMAND).findIndex((word) => isWord(patterns[1] ?? "", word));
    return at < 0 ? undefined : at + 1;
  }
  const isMatch = patterns.every(
    (pattern, at) => at < operands.length && isWord(pattern, operands[at] ?? ""),
  );
  return isMatch ? patterns.length : undefined;
}

/** What one of a program's tables by subcommand has for this one. */
export function entryIn(table: Program["valuedIn"], subcommand = ""): string | undefined {
  return table && Object.entries(table).find(([words]) => isWord(words, subcommand))?.[1];
}

const syntaxes = new WeakMap<Program, Map<string | undefined, Syntax>>();

export function syntaxOf(program: Program, subcommand?: string): Syntax {
  const { valued, valuedIn, paired, attached, hasLongOptionsOnly } = program;
  const own = entryIn(valuedIn, subcommand);
  return remembered(
    remembered(syntaxes, program, () => new Map()),
    own,
    () => ({ valued: [own ?? valued, paired].flatMap(namesIn).join(" "), attached, hasLongOptionsOnly }),
  );
}

export const valuesIn = (words: readonly Word[]): string[] => words.map(({ value }) => value);

/** Reads on past each word of the subcommand, and stops at the operand after it. */
function upToCommand(lead: Arguments, length: number, syntax: Syntax): Arguments {
  let { options, operands } = lead;
  for (let at = 1; at <= length; at++) {
    const next = readArguments(operands.slice(at), { ...syntax, stopsAtOperand: true });
    [options, operands] = [
      [...options, ...next.options],
      [...operands.slice(0, at), ...next.operands],
    ];
  }
  return { options, operands };
}

const valuedAnywhere = new WeakMap<Program, readonly string[]>();

/** `--out file` has to be read as `--output file`, or its value would pass for an operand. */
function withOptionsInFull(program: Program, args: readonly Word[]): readonly Word[] {
  if (!program.abbreviates) return args;
  const valued = remembered(valuedAnywhere, program, () =>
    [program.valued, ...Object.values(program.valuedIn ?? {})].flatMap(namesIn),
  );
  const isLong = program.hasLongOptionsOnly ? /^-[\w-]{2,}$/ : /^--[\w-]+$/;
  const isWhole = (name: string): boolean =>
    valued.includes(name) ||
    [program.switches, ...program.uses.map(({ option }) => option)].some((list) =>
      namesIn(list).includes(name),
    );
  return args.map((word, at) => {
    const mayTakeNext = isLong.test(word.value) && args[at + 1]?.value.startsWith("-") === false;
    const full = mayTakeNext ? valued.find((name) => name.startsWith(word.value)) : undefined;
    return full && !isWhole(word.value) ? { ...word, value: full } : word;
  });
}

function plainArguments(program: Program, args: readonly Word[]): readonly Word[] {
  const isIgnored = (word: Word, at: number): boolean =>
    (at === 0 && program.ignoresFirst?.test(word.value)) ||
    namesIn(program.paired).includes(args[at - 2]?.value ?? "");
  return withOptionsInFull(
    program,
    args.filter((word, at) => !isIgnored(word, at)),
  );
}

export function readWith(program: Program, given: readonly Word[]): Reading {
  const args = plainArguments(program, given);
  const { valued, attached, hasLongOptionsOnly } = syntaxOf(program);
  const lead = readArguments(args, { valued, attached, hasLongOptionsOnly, stopsAtOperand: true });
  const hasOddLead = lead.options.some(
    (option) => !option.value && !isAmong(option, program.switches, program),
  );
  const syntax = syntaxOf(program, lead.operands[0]?.value);
  const rest: Arguments =
    program.stopsAtOperand || lead.hasDashes
      ? { ...lead, options: [] }
      : readArguments(lead.operands, syntax);
  const operands = valuesIn(rest.operands);
  const launch = program.uses.find(
    ({ starts, option, words }) => starts && !option && subcommandLength(words, operands) !== undefined,
  );
  const parsed: Arguments = launch
    ? upToCommand(lead, namesIn(launch.words).length, syntax)
    : { options: [...lead.options, ...rest.options], operands: rest.operands, hasDashes: rest.hasDashes };
  // `gh -X POST api` hands an option that it does not know itself to the subcommand.
  const isOwn = (option: Option): boolean =>
    isAmong(option, program.valued, program) ||
    program.uses.some((use) => use.words === "" && isAmong(option, use.option, program));
  const globals = program.valuedIn ? lead.options.filter(isOwn) : [];
  const { options, hasDashes } = parsed;
  return { options, operands: parsed.operands, hasDashes, program, launch, globals, hasOddLead };
}
