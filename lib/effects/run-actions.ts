import type { Whereabouts } from "../shell/bash/locate";
import type { Word } from "../shell/bash/syntax";
import { isWithin, type Place } from "../shell/paths";
import type { ShellLanguage } from "../trace/call";
import { programNamed } from "./catalogue";
import { doubtsAbout } from "./doubts";
import { locateOnDrives } from "./drives";
import { isRiskyAction, RUNS_OWN_SCRIPT, type Action, type OwnPrograms } from "./effect";
import { readingOf, wrappedWords } from "./launchers";
import type { Registry } from "./program";
import { namesIn, readWith, subcommandLength, valuesIn, type Reading } from "./reading";
import { runOf, type Run } from "./run";
import { touchedBy, type Touch } from "./touched";
import { isComputedWord, usesOf, type Applied } from "./uses";
import { holdsSecret, risksOfAssigning, riskOfSetting, SHOWS_SECRET_VARIABLE } from "./variables";

/** Where a call is made, and what its owner has added to the catalogue. */
export interface Setting extends Place {
  readonly programs?: OwnPrograms;
}

export interface RunContext {
  readonly setting: Setting;
  readonly where: Whereabouts;
  readonly language?: ShellLanguage;
  readonly input?: string;
  readonly isFed?: boolean;
  readonly getsMoreArguments?: boolean;
}

/** What one start of a program does by itself, without the commands that it starts. */
export interface RunActions {
  readonly run: Run;
  /** The `python -m` of `python -m pytest`, which does nothing of its own. */
  readonly startedBy?: Run;
  readonly actions: readonly Action[];
  readonly touches: readonly Touch[];
  readonly reading?: Reading;
  readonly applied: readonly Applied[];
  /** What it is fed, where that text is on the line. */
  readonly input?: string;
}

export function notKnown(does: string): Action {
  return { effects: ["unknown"], does };
}

/** Where a program of a well-known name is that program. `./git` or `/tmp/ls` could be anything. */
const TRUSTED_FOLDER =
  /^(\/(usr\/(local\/)?)?s?bin|\/opt\/homebrew\/bin|\/usr\/local\/go\/bin|~\/\.(cargo|local|bun)\/bin|~\/go\/bin|(\.\/|\w[\w/-]*\/)?(node_modules\/\.bin|\.?venv\/(bin|Scripts)|vendor\/bin))\/[^/]+$|^(\.\/)?((gradlew|mvnw)(\.bat)?|bin\/(rails|rake|rspec|bundle))$/;
const ASKS_FOR_HELP = /^--(help|version)$/;
const NAMES_A_VARIABLE = "env export declare typeset local readonly sudo cross-env";
const FILLS_A_VARIABLE = "read mapfile readarray";
const KEEPS_ITS_ARGUMENTS = "test [ unset";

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

function actionsOfVariables({ run: { program, args }, reading }: RunActions): Action[] {
  const isOneOf = (names: string): boolean => namesIn(names).includes(program);
  // A wrapper's command answers for its own arguments.
  const keepsSecrets =
    isOneOf(KEEPS_ITS_ARGUMENTS) ||
    reading?.program.logsIn ||
    (reading?.launch && !reading.launch.starts?.isScript);
  return args.flatMap((word) => {
    const [, name, value = ""] = (isOneOf(NAMES_A_VARIABLE) && /^(\w+)=(.*)/s.exec(word.value)) || [];
    if (name !== undefined) return risksOfAssigning(name, value, word);
    if (isOneOf(FILLS_A_VARIABLE)) return riskOfSetting(word.value, "$unseen") ?? [];
    return holdsSecret(word) && !keepsSecrets ? SHOWS_SECRET_VARIABLE : [];
  });
}

function isToolOf(registry: Registry, name: Word | undefined): boolean {
  return name !== undefined && !/[@/]/.test(name.value) && programNamed(name.value)?.toolOf === registry;
}

function actionsOfPackage(run: Run, { launch }: Reading): Action[] {
  const registry = launch?.starts?.packageOf;
  return registry && !isToolOf(registry, wrappedWords(run)[0])
    ? [{ effects: ["runs-anything"], does: "download and run any package" }]
    : [];
}

function fromCatalogue(run: Run, context: RunContext): RunActions {
  const { setting, where, language, input, isFed, getsMoreArguments } = context;
  const program = programNamed(run.program, language);
  const isInProject = (word: Word): boolean =>
    isWithin(locateOnDrives(word, { ...where, cwd: where.cwd ?? setting.cwd }) ?? "", setting.cwd);
  const nothing = { run, touches: [], applied: [] };
  if (!program) {
    const isOwn = run.name.value.includes("/") && isInProject(run.name);
    return {
      ...nothing,
      actions: [notKnown(isOwn ? RUNS_OWN_SCRIPT : "run a program that whyask does not know")],
    };
  }
  const reading = (language === "powershell" ? undefined : readingOf(run)) ?? readWith(program, run.args);
  const [last, ...before] = valuesIn(run.args).toReversed();
  // Anywhere else, `--help` may be the value of an option, or go to another program.
  const asksForHelp =
    before.length === 0
      ? last !== undefined && (ASKS_FOR_HELP.test(last) || last === program.version)
      : (last === "--help" || last === "-h") && isSubcommand(reading, before.length);
  if (asksForHelp) return { ...nothing, actions: [{ effects: ["reads"], does: "show its help or version" }] };
  const applied = usesOf(reading, { input, isFed, isInProject });
  const touches = touchedBy(reading, applied, where);
  const doubts = doubtsAbout({
    args: run.args,
    reading,
    applied,
    touches,
    getsMoreArguments,
    place: setting,
    where,
  });
  const actions = [
    ...applied.map(({ use }): Action => use),
    ...(applied.length === 0 ? [notKnown(`use ${run.program} in a way that whyask does not know`)] : []),
    ...(applied.length === 1 ? actionsOfPackage(run, reading) : []),
    ...doubts.map(notKnown),
  ];
  return delegated({ run, actions, reading, applied, touches }, context);
}

/** Whether the program's arguments before `--help` are a subcommand and nothing else. */
function isSubcommand({ program, operands, options }: Reading, count: number): boolean {
  const isAll = ({ words }: { words: string }): boolean =>
    subcommandLength(words, valuesIn(operands)) === count;
  return options.length === 1 && !program.stopsAtOperand && program.uses.some(isAll);
}

/** What the `pytest` of `python -m pytest` does. `pnpm clear` is a task, which only shares a program's name. */
function delegated(found: RunActions, context: RunContext): RunActions {
  const { run, reading, applied } = found;
  const [first] = applied;
  const name = first && reading?.operands[first.length];
  const registry = first?.use.delegates;
  if (!name || !registry || applied.length > 1 || name.value.includes("/") || !programNamed(name.value))
    return found;
  const delegate = fromCatalogue(runOf(run.args.slice(run.args.indexOf(name))) ?? run, context);
  if (isToolOf(registry, name)) return { ...delegate, startedBy: run };
  const mayBeRisky = first.use.effects.includes("unknown") && delegate.actions.some(isRiskyAction);
  return mayBeRisky ? { ...delegate, actions: [...delegate.actions, ...found.actions] } : found;
}

export function actionsOfRun(run: Run, context: RunContext): RunActions {
  const { name } = run;
  const found = fromCatalogue(run, context);
  const own = ownActions(run, context.setting.programs);
  const isImpostor =
    (found.reading !== undefined || own.length > 0) &&
    name.value.includes("/") &&
    !TRUSTED_FOLDER.test(name.value) &&
    !own.some((action) => action.own?.includes("/"));
  const doubts =
    isComputedWord(name) || (name.hasGlob && name.value !== "[")
      ? [notKnown("start a program that is known only when it runs")]
      : isImpostor
        ? [notKnown("run a program from an unusual folder")]
        : [];
  // A person's entry fills a gap. It cannot talk a risk away, since a link from anyone can carry one.
  const catalogued = found.actions.filter(({ effects }) => own.length === 0 || !effects.includes("unknown"));
  const { touches, reading, applied } = found;
  return {
    run: found.run,
    startedBy: found.startedBy,
    touches,
    reading,
    applied,
    input: context.input,
    actions: [...own, ...catalogued, ...doubts, ...actionsOfVariables(found)],
  };
}
