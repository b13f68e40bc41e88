import { parseShell } from "../shell/bash/parse";
import { bashCall, callOf, type Call, type ShellLanguage } from "../trace/call";
import { remembered } from "../trace/remembered";
import { PROGRAMS_OF } from "./catalogue";
import { isRiskyAction } from "./effect";
import { subcommandsOf, type Program, type Use } from "./program";
import { namesIn, readWith } from "./reading";
import { usesOf } from "./uses";

/** One way to write what an entry of the catalogue does, after the program's name. */
export interface Spelling {
  readonly use: Use;
  /** An option before the subcommand. */
  readonly lead?: string;
  readonly words: readonly string[];
  readonly rest: string;
  /** The part of `rest` that meets the entry's condition, and can be added to any command of that subcommand. */
  readonly trigger?: string;
}

/** With more letters than this, a cluster has too many orders to spell each, or to write a rule for each. */
export const FEW_LETTERS = 3;

const WRAPPED = { npm: "tsc", pypi: "pytest", none: "ls" } as const;

export function joined(...pieces: readonly (string | undefined)[]): string {
  return pieces.filter((piece) => piece).join(" ");
}

/** What can stand before an option's letter in one cluster: `u`, `v`, `uv`, `vu` and so on. */
function clustersOf(letters = ""): string[] {
  if (letters.length > FEW_LETTERS) return [letters];
  const longer = (start: string): string[] =>
    [...letters]
      .filter((letter) => !start.includes(letter))
      .flatMap((letter) => [start + letter, ...longer(start + letter)]);
  return longer("");
}

function triggersOf(
  { option, samples = [], clustersWith }: Use,
  { hasLongOptionsOnly, takesTwoDashes, abbreviates }: Program,
): string[] {
  if (!option) return [...samples];
  const isCmdlet = hasLongOptionsOnly && abbreviates;
  return namesIn(option).flatMap((name) => {
    const isLetter = name.length === 2 && !hasLongOptionsOnly;
    const names = [
      name,
      ...(isLetter ? clustersOf(clustersWith).map((before) => `-${before}${name.slice(1)}`) : []),
    ];
    const dashed = takesTwoDashes ? [`-${name}`] : [];
    if (samples.length === 0) return names;
    const joints = isLetter ? [" ", ""] : [" ", isCmdlet ? ":" : "="];
    return [...names, ...dashed].flatMap((one) =>
      joints.flatMap((joint) => samples.map((sample) => one + joint + sample)),
    );
  });
}

function spellLine(use: Use, line: string, depth = namesIn(use.words).length): Spelling {
  const words = line.split(" ").slice(0, line.startsWith("-") ? 0 : depth);
  return { use, words, rest: line.slice(words.join(" ").length).trim() };
}

/** The program's own lines, each under the entry that applies to it, a risky one if there are several. */
function spellOwnLines(program: Program): Spelling[] {
  const isInProject = ({ value }: { value: string }): boolean => !value.startsWith("/");
  return (program.lines ?? []).flatMap((line) => {
    const args = parseShell(`program ${line}`).parts[0]?.words.slice(1) ?? [];
    const applied = usesOf(readWith(program, args), { isInProject });
    const one = applied.find(({ use }) => isRiskyAction(use)) ?? applied[0];
    if (!one) throw new Error(`No entry of ${program.names[0]} applies to its line "${line}".`);
    return spellLine(one.use, line, one.length);
  });
}

function withOwnLines(program: Program, shared: readonly Spelling[], areShowings: boolean): Spelling[] {
  return [
    ...shared.filter(({ words, rest }) => !program.lacks?.test(joined(...words, rest))),
    ...spellOwnLines(program).filter(({ rest }) => rest.includes("{}") === areShowings),
  ];
}

function exampleFor(words: readonly string[], { examples = {} }: Program): string | null | undefined {
  return Object.entries(examples).find(([pattern]) =>
    new RegExp(`^(${pattern})$`).test(words.join(" ")),
  )?.[1];
}

function spellUse(use: Use, program: Program): Spelling[] {
  if (use.lines) return use.lines.map((line) => spellLine(use, line));
  const examples = [use.example ?? ""].flat();
  const triggers = triggersOf(use, program);
  // A wrapper needs a command to wrap.
  const ending =
    use.starts && !use.option && !use.effects.includes("runs-anything")
      ? WRAPPED[use.starts.packageOf ?? "none"]
      : "";
  const mayFollow =
    !program.stopsAtOperand &&
    !program.uses.some(({ starts, words }) => starts && words === use.words) &&
    use.option &&
    use.files !== "changed";
  const rests = examples.flatMap((example) =>
    triggers.length === 0
      ? [{ rest: joined(example, ending) }]
      : triggers.flatMap((trigger) =>
          [
            ...(use.option ? [joined(trigger, example)] : []),
            ...(!use.option || (mayFollow && example) ? [joined(example, trigger)] : []),
          ].map((rest) => ({ rest, trigger })),
        ),
  );
  return subcommandsOf(use.words).flatMap((words) => {
    const own = exampleFor(words, program);
    if (own === null) return [];
    return own === undefined || triggers.length > 0
      ? rests.map((rest) => ({ use, words, ...rest }))
      : { use, words, rest: own };
  });
}

const spelt = new Map<Program, readonly Spelling[]>();

/** Every way that the catalogue knows to write each thing that the program does, the plainest first. */
export function spellingsOf(program: Program): readonly Spelling[] {
  return remembered(spelt, program, () => {
    const plain = withOwnLines(
      program,
      program.uses.flatMap((use) => spellUse(use, program)),
      false,
    );
    const { lead, leadsTo = /./ } = program;
    const led = lead
      ? plain.filter(({ words }) => leadsTo.test(words[0] ?? "")).map((one) => ({ ...one, lead }))
      : [];
    return [...plain, ...led];
  });
}

export function commandOf(name: string, { lead, words, rest }: Spelling): string {
  return joined(name, lead, ...words, rest);
}

const shown = new Map<Program, Spelling[]>();

/** The commands with which a program puts out a file, with `{}` for its path. */
export function showingsOf(program: Program): Spelling[] {
  return remembered(shown, program, () => {
    const shared = program.uses.flatMap((use) =>
      use.shows ? [{ use, words: subcommandsOf(use.words)[0] ?? [], rest: use.shows }] : [],
    );
    return withOwnLines(program, shared, true);
  });
}

export function callIn(language: ShellLanguage, command: string): Call {
  return language === "bash" ? bashCall(command) : callOf("PowerShell", command);
}

export interface StockCall {
  readonly call: Call;
  readonly use: Use;
  /** It is the first spelling of its subcommand for this entry. */
  readonly isPlainest: boolean;
}

/** Every spelling of every program, under each of its names. */
export function stockCalls(spell: (program: Program) => readonly Spelling[] = spellingsOf): StockCall[] {
  const isPlainest = ({ use, words, trigger }: Spelling, before: Spelling | undefined): boolean =>
    trigger === undefined || before?.use !== use || before.words.join() !== words.join();
  return (["bash", "powershell"] as const).flatMap((language) =>
    PROGRAMS_OF[language]
      .map(({ load }) => load())
      .flatMap((program) =>
        program.names.flatMap((name) =>
          spell(program).map((one, at, all) => ({
            call: callIn(language, commandOf(name, one)),
            use: one.use,
            isPlainest: isPlainest(one, all[at - 1]),
          })),
        ),
      ),
  );
}
