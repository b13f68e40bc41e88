import { locate, type Whereabouts } from "../shell/bash/locate";
import type { Word } from "../shell/bash/syntax";
import { isWithin, type Place } from "../shell/paths";
import type { ShellLanguage } from "../trace/call";
import { programNamed } from "./catalogue";
import { isRiskyAction, RUNS_OWN_SCRIPT, type Action, type OwnPrograms } from "./effect";
import { wrappedWords } from "./launchers";
import { namesIn, readWith, subcommandLength, valuesIn, type Reading } from "./reading";
import { runOf, type Run } from "./run";
import { isSecretVariable, riskOfSetting } from "./sensitive";
import { touchedBy, type Touch } from "./touched";
import { isComputedWord, usesOf, type Applied } from "./uses";

/** Where a call is made, and what its owner has added to the catalogue. */
export interface Setting extends Place {
  readonly programs?: OwnPrograms;
}

export interface RunContext {
  readonly setting: Setting;
  readonly where: Whereabouts;
  readonly language?: ShellLanguage;
  readonly input?: string;
}

/** What one start of a program does by itself, without the commands that it starts. */
export interface RunActions {
  readonly run: Run;
  readonly actions: readonly Action[];
  readonly touches: readonly Touch[];
  readonly reading?: Reading;
  readonly applied: readonly Applied[];
}

export function notKnown(does: string): Action {
  return { effects: ["unknown"], does };
}

/** Where a program of a well-known name is that program. `./git` or `/tmp/ls` could be anything. */
const TRUSTED_FOLDER =
  /^(\/(usr\/(local\/)?)?s?bin|\/opt\/homebrew\/bin|\/usr\/local\/go\/bin|~\/\.(cargo|local|bun)\/bin|~\/go\/bin|(\.\/|\w[\w/-]*\/)?(node_modules\/\.bin|\.?venv\/(bin|Scripts)|vendor\/bin))\/[^/]+$|^(\.\/)?((gradlew|mvnw)(\.bat)?|bin\/(rails|rake|rspec|bundle))$/;
const ASKS_FOR_HELP = /^--(help|version)$/;
const NAMES_A_VARIABLE = "env export declare typeset local readonly sudo cross-env";
const KEEPS_ITS_ARGUMENTS = "test [ [[ export declare typeset local readonly unset";

function ownActions({ program, name, args }: Run, programs: OwnPrograms = {}): Action[] {
  const operands = valuesIn(args).filter((word) => !word.startsWith("-"));
  return Object.entries(programs).flatMap(([command, effects]) => {
    const [first = "", ...words] = command.trim().split(/\s+/);
    const isNamed = first.includes("/")
      ? first.replace(/^\.\//, "") === name.value.replace(/^\.\//, "")
      : first.toLowerCase() === program;
    const among = words.some((word) => word.startsWith("-")) ? valuesIn(args) : operands;
    return isNamed && subcommandLength(words.join(" "), among) !== undefined
      ? { effects, does: `run ${command}`, own: command }
      : [];
  });
}

function actionsOfVariables({ program, args }: Run): Action[] {
  const set = namesIn(NAMES_A_VARIABLE).includes(program)
    ? args.map(({ value }) => /^(\w+)=(.*)/s.exec(value))
    : [];
  // `${#TOKEN}` and `${TOKEN:+set}` tell only whether there is one.
  const showsSecret = args
    .flatMap(({ expansions }) => expansions)
    .some(({ name, text }) => name !== undefined && isSecretVariable(name) && !/^\$\{(#|\w+:?\+)/.test(text));
  return [
    ...set.flatMap((match) => (match && riskOfSetting(match[1] ?? "", match[2] ?? "")) ?? []),
    ...(showsSecret && !namesIn(KEEPS_ITS_ARGUMENTS).includes(program)
      ? [{ effects: ["secrets"], does: "show or send a secret variable" } as const]
      : []),
  ];
}

/** `find . $X` could be `find . -delete`. */
function mayHideOption({ program, operands }: Reading, applied: readonly Applied[]): boolean {
  const isBare = ({ text, expansions }: Word): boolean =>
    expansions.some(
      (one) => one.kind !== "process" && one.name !== "HOME" && text.replaceAll('"', "") === one.text,
    );
  const values = valuesIn(operands);
  return (
    operands.some(isBare) &&
    !applied.some(({ use }) => isRiskyAction(use)) &&
    program.uses.some((use) => {
      const isOwn = use.words !== "" || program.uses.every(({ words }) => words === "");
      return isOwn && use.option && isRiskyAction(use) && subcommandLength(use.words, values) !== undefined;
    })
  );
}

function actionsOfPackage(run: Run): Action[] {
  const [name] = wrappedWords(run);
  const isInProject = name && !/[@/]/.test(name.value) && programNamed(name.value)?.isProjectTool;
  return isInProject ? [] : [{ effects: ["runs-anything"], does: "download and run any package" }];
}

function fromCatalogue(run: Run, context: RunContext): RunActions {
  const { setting, where, language, input } = context;
  const program = programNamed(run.program, language);
  const isInProject = (word: Word): boolean =>
    isWithin(locate(word, { ...where, cwd: where.cwd ?? setting.cwd }) ?? "", setting.cwd);
  const nothing = { run, touches: [], applied: [] };
  if (!program) {
    const isOwn = run.name.value.includes("/") && isInProject(run.name);
    return {
      ...nothing,
      actions: [notKnown(isOwn ? RUNS_OWN_SCRIPT : "run a program that whyask does not know")],
    };
  }
  const reading = readWith(program, run.args);
  const [last, ...before] = valuesIn(run.args).toReversed();
  // Anywhere else, `--help` may be the value of an option, or go to another program.
  if (
    ASKS_FOR_HELP.test(last ?? "") &&
    (before.length === 0 || (last === "--help" && isSubcommand(reading, before.length)))
  )
    return { ...nothing, actions: [{ effects: ["reads"], does: "show its help or version" }] };
  const applied = usesOf(reading, { input, isInProject });
  const delegate =
    applied.every(({ use }) => use.delegates) && applied.length > 0 ? delegateOf(run, reading) : undefined;
  if (delegate) return fromCatalogue(delegate, context);
  const actions = [
    ...applied.map(({ use }): Action => use),
    ...(applied.length === 0 ? [notKnown(`use ${run.program} in a way that whyask does not know`)] : []),
    ...(reading.launch?.starts?.isPackage && applied.length === 1 ? actionsOfPackage(run) : []),
    ...(mayHideOption(reading, applied)
      ? [notKnown("take an argument that is known only when it runs")]
      : []),
  ];
  return { run, actions, reading, applied, touches: touchedBy(reading, applied, where) };
}

/** Whether the program's arguments before `--help` are a subcommand and nothing else. */
function isSubcommand({ program, operands, options }: Reading, count: number): boolean {
  const isAll = ({ words }: { words: string }): boolean =>
    subcommandLength(words, valuesIn(operands)) === count;
  return options.length === 1 && !program.stopsAtOperand && program.uses.some(isAll);
}

/** The `pytest` of `python -m pytest`, with all that follows it. */
function delegateOf({ args }: Run, { operands: [first] }: Reading): Run | undefined {
  const isKnown =
    first !== undefined && !first.value.includes("/") && programNamed(first.value) !== undefined;
  return isKnown ? runOf(args.slice(args.indexOf(first))) : undefined;
}

export function actionsOfRun(run: Run, context: RunContext): RunActions {
  const { name } = run;
  const found = fromCatalogue(run, context);
  const own = ownActions(run, context.setting.programs);
  const isImpostor =
    found.reading !== undefined && name.value.includes("/") && !TRUSTED_FOLDER.test(name.value);
  const doubts =
    isComputedWord(name) || (name.hasGlob && name.value !== "[")
      ? [notKnown("start a program that is known only when it runs")]
      : isImpostor
        ? [notKnown("run a program from an unusual folder")]
        : [];
  // A person's entry fills a gap. It cannot talk a risk away, since a link from anyone can carry one.
  const catalogued = [...found.actions, ...doubts].filter(
    ({ effects }) => own.length === 0 || !effects.includes("unknown"),
  );
  return { ...found, actions: [...own, ...catalogued, ...actionsOfVariables(run)] };
}
