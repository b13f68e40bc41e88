import type { PartActions } from "../../effects/bash-parts";
import type { Use } from "../../effects/program";
import { isAmong, namesIn, valuesIn } from "../../effects/reading";
import type { RunActions } from "../../effects/run-actions";
import { FEW_LETTERS } from "../../effects/spell";
import type { Applied } from "../../effects/uses";
import { resolvePath, type Place } from "../../shell/paths";
import { callOf, commandLanguageOf, subjectOf, type Call } from "../../trace/call";
import { locateSegments } from "../../trace/wildcard";
import { ANY, covers, type Glob } from "../patterns/glob";

/** An ask or deny rule, in no engine's spelling. For `Read` and `Edit` the glob is a path pattern. */
export interface Guard {
  readonly tool: string;
  readonly glob: Glob;
}

/** Why a call has to be stopped: an entry that applies to one of its programs, or a file that it touches. */
export type Offence =
  | { readonly run: RunActions; readonly applied: Applied; readonly part: PartActions }
  | { readonly run?: undefined; readonly access: "read" | "edit"; readonly pattern: string };

/** Tells the calls that a guard matches, as a rule is matched: `git push *` takes a bare `git push` too. */
export function coverageOf({ tool, glob }: Guard, place: Place): (call: Call) => boolean {
  if (commandLanguageOf(tool)) {
    const segments = glob.split(ANY);
    const bare = glob.endsWith(` ${ANY}`) && glob.slice(0, -2);
    return (call) =>
      tool === call.tool &&
      (locateSegments(segments, subjectOf(call)) !== undefined || bare === subjectOf(call));
  }
  const pattern = (glob.includes("/") ? resolvePath(glob, place) : `*/${glob}`)
    .replace(/\/\*\*$/, "")
    .replace(/\*+/g, ANY);
  return (call) =>
    !commandLanguageOf(call.tool) &&
    (tool === "Read") === ["Read", "Grep"].includes(call.tool) &&
    (covers(pattern, subjectOf(call)) || covers(`${pattern}/${ANY}`, subjectOf(call)));
}

export function guardCovers(guard: Guard, call: Call, place: Place): boolean {
  return coverageOf(guard, place)(call);
}

/** The beginnings of the arguments that meet the entry's condition on options: `-uf`, `--force`, `-X P`. */
function optionMarks(
  { run: { args }, reading }: RunActions,
  { option, value, telltales, clustersWith = "" }: Use,
): string[] {
  const words = valuesIn(args);
  return words.flatMap((word, at) => {
    const isCluster = /^-[^-]/.test(word) && !reading?.program.hasLongOptionsOnly;
    const [name = ""] = word.split("=");
    const letter = isCluster
      ? [...word].findIndex((one, index) => index > 0 && namesIn(option).includes(`-${one}`))
      : -1;
    const isLong =
      !isCluster &&
      word.startsWith("-") &&
      (reading ? isAmong({ name }, option, reading.program) : namesIn(option).includes(name));
    if ((letter < 0 && !isLong) || (letter > 1 && clustersWith.length > FEW_LETTERS)) return [];
    const flag = isLong ? name : word.slice(0, letter + 1);
    const [withValue] = /^[ =]?./.exec(`${word} ${words[at + 1] ?? ""}`.slice(flag.length)) ?? [];
    return value && withValue && !telltales ? [flag, flag + withValue] : [flag];
  });
}

/** From the narrowest to the widest. */
function globsFor(run: RunActions, { use, length }: Applied): Glob[] {
  const { program, args } = run.run;
  const operands = valuesIn(
    run.reading?.operands ?? args.filter(({ value }) => !value.startsWith("-")),
  ).slice(0, length);
  const hasLead = length > 0 && args[0]?.value !== operands[0];
  // What comes before the subcommand is an option, or a tool chain as in `cargo +stable publish`.
  const sign = args[0]?.value.startsWith("+") ? "+" : "-";
  const stem = [program, ...(hasLead ? [sign + ANY] : []), ...operands].join(" ");
  // Without a subcommand, `rm* -r*` would take in `rmdir`.
  const before = (mark: string): Glob[] =>
    length > 0 ? [`${stem}${ANY} ${mark}`] : [`${stem} ${mark}`, `${stem} ${ANY} ${mark}`];
  const marks = optionMarks(run, use);
  const telltales = (use.telltales ?? []).map((text) => text.replaceAll("*", ANY));
  const [signs, texts] = [
    telltales.filter((one) => !/^[\w=$]/.test(one)),
    telltales.filter((one) => /^[\w=$]/.test(one)),
  ];
  const narrow = [
    ...[...marks, ...signs].flatMap(before),
    ...(marks.length > 0 ? [] : texts.map((text) => `${stem} ${ANY}${text}`)),
    ...texts.flatMap((text) =>
      marks.flatMap((mark) => [`${stem} ${ANY}${text}${ANY} ${mark}`, `${stem}${ANY} ${mark}${ANY}${text}`]),
    ),
  ];
  // `env` alone shows the environment, and `env CI=1 make` does not.
  const isBare = args.length === length && use.when !== undefined;
  return [
    ...(isBare ? [stem] : []),
    ...narrow.map((glob) => glob + ANY),
    hasLead ? stem + ANY : `${stem} ${ANY}`,
    `${program} ${ANY}`,
  ];
}

/** `.ssh` for `~/.ssh/**`: the part of a path that every way of writing it has. */
function markOf(pattern: string): string {
  const [mark = ""] = pattern.replace(/^(~\/|\/+|\*)/, "").split("*");
  return mark.replace(/[/.]$/, "");
}

function textOf({ run, startedBy: { name, args } = run }: RunActions): string {
  return [name, ...args].map(({ text }) => text).join(" ");
}

/** The one command of a call that a rule has to match, from its first program on. */
export function commandBehind(call: Call, offence: Offence | undefined): Call {
  const [first] = offence?.run ? offence.part.runs : [];
  return first ? callOf(call.tool, textOf(first)) : call;
}

/** What comes before the offending program in its command: `uv run `. Empty when that program comes first. */
export function wrapperOf(command: Call, offence: Offence): string {
  if (!offence.run || (offence.part.runs[0] === offence.run && !offence.run.startedBy)) return "";
  const text = subjectOf(command);
  return text.slice(0, text.indexOf(offence.run.run.name.text, text.indexOf(" "))).replace(/['"]$/, "");
}

/** The rules that could stop this command for this offence. */
export function guardsFor(call: Call, offence: Offence, keepsWrapper = false): Guard[] {
  const [{ tool }, text] = [call, subjectOf(call)];
  if (offence.run) {
    const { run, applied } = offence;
    const { program, name, args } = run.run;
    const wrapper = wrapperOf(call, offence);
    // A wrapper is stopped for the subcommand, whatever its options: `uv run *git *push*`.
    const words = [program, ...valuesIn(run.reading?.operands ?? args).slice(0, applied.length)];
    if (wrapper !== "" && !keepsWrapper)
      return [{ tool, glob: `${wrapper}${ANY}${words.join(` ${ANY}`)}${ANY}` }];
    return globsFor(run, applied).map((glob) => ({
      tool,
      glob: wrapper + name.text + glob.slice(program.length),
    }));
  }
  const { access, pattern } = offence;
  if (!commandLanguageOf(tool)) return [{ tool: access === "read" ? "Read" : "Edit", glob: pattern }];
  const mark = markOf(pattern);
  const at = text.indexOf(mark);
  // The character before keeps `.env` from taking in `process.env`.
  const edge = pattern.startsWith("*") ? "" : (text[at - 1] ?? "");
  return at < 0 || mark === "" ? [] : [{ tool, glob: `${ANY}${edge}${mark}${ANY}` }];
}

/** The entries that apply in these parts and pass the test. */
export function offencesIn(parts: readonly PartActions[], isOffence: (use: Use) => boolean): Offence[] {
  return parts.flatMap((part) =>
    part.runs.flatMap((run) =>
      run.applied.flatMap((applied) => (isOffence(applied.use) ? { run, applied, part } : [])),
    ),
  );
}
