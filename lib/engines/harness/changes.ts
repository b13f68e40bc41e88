import { resolvePath, type Place } from "../../shell/paths";
import type { Word } from "../../shell/bash/syntax";
import type { Call } from "../../trace/call";
import { findOption, readArguments } from "./arguments";
import type { Run } from "./launchers";
import { linesWithin, readLine, type Step } from "./line";
import { locate, writtenBy } from "./locate";
import { fromSubcommand, RM_RECURSIVE } from "./normalise";
import { commandOf, filePathOf, kindOf } from "./tools";

export interface Target {
  /** Absolute. With `isGlob`, a pattern. */
  readonly path: string;
  readonly isGlob?: boolean;
}

/** Something that a call would write or remove. Only the file system can tell which files that comes to. */
export interface FileChange extends Target {
  /** A symbolic link is written through, not replaced. */
  readonly followsLink?: boolean;
  /** A folder changes with all that it holds. Otherwise a folder is left alone. */
  readonly isRecursive?: boolean;
  /** What is moved or copied here. If the path is a folder, only these names inside it change. */
  readonly arrivals?: readonly Target[];
}

export interface Changes {
  readonly seen: readonly FileChange[];
  /** Targets, as written, that are known only once the command runs. */
  readonly unknown: readonly string[];
}

/** A change whose words are not located yet. */
interface Written extends Pick<FileChange, "followsLink" | "isRecursive"> {
  readonly word: Word;
  readonly arrivals?: readonly Word[];
}

const DEVICE = /^\/(dev(?!\/shm\/)|proc|sys)\//;

function bySed(args: readonly Word[]): Written[] {
  const scripts = "-e --expression -f --file";
  const parsed = readArguments(args, { valued: `${scripts} -l --line-length`, attached: "-i" });
  const inPlace = findOption(parsed, "-i --in-place");
  if (!inPlace) return [];
  // BSD sed takes an empty word after -i.
  const files = parsed.operands
    .filter(({ value }) => value !== "")
    .slice(findOption(parsed, scripts) ? 0 : 1);
  const suffix = inPlace.value?.value;
  const backups = suffix
    ? files.filter(({ hasGlob }) => !hasGlob).map((file) => ({ ...file, value: file.value + suffix }))
    : [];
  const followsLink = findOption(parsed, "--follow-symlinks") !== undefined;
  return [...files, ...backups].map((word) => ({ word, followsLink }));
}

function byRemoval(args: readonly Word[]): Written[] {
  const parsed = readArguments(args);
  const isRecursive = findOption(parsed, RM_RECURSIVE) !== undefined;
  return parsed.operands.map((word) => ({ word, isRecursive, followsLink: word.value.endsWith("/") }));
}

function byTransfer(args: readonly Word[], isMove: boolean): Written[] {
  const parsed = readArguments(args, { valued: "-t --target-directory -S --suffix" });
  const folder = findOption(parsed, "-t --target-directory")?.value;
  const sources = folder ? parsed.operands : parsed.operands.slice(0, -1);
  const word = folder ?? parsed.operands.at(-1);
  if (!word || sources.length === 0) return [];
  const isRecursive = isMove || findOption(parsed, "-r -R --recursive -a --archive") !== undefined;
  const arrivals = findOption(parsed, "-T --no-target-directory") ? undefined : sources;
  const departures = isMove ? sources.map((source) => ({ word: source, isRecursive })) : [];
  return [...departures, { word, isRecursive, followsLink: !isMove, arrivals }];
}

function byProgram({ program, args }: Run): Written[] {
  switch (program) {
    case "sed":
      return bySed(args);
    case "rm":
      return byRemoval(args);
    case "mv":
    case "cp":
      return byTransfer(args, program === "mv");
    case "tee":
      return readArguments(args).operands.map((word) => ({ word, followsLink: true }));
    case "git": {
      const word = findOption(
        readArguments(fromSubcommand(program, args), { valued: "--output" }),
        "--output",
      )?.value;
      return word ? [{ word, followsLink: true }] : [];
    }
    default:
      return [];
  }
}

function writtenIn({ runs, redirects }: Step): Written[] {
  const targets = redirects.flatMap((redirect) => writtenBy(redirect) ?? []);
  return [...targets.map((word) => ({ word, followsLink: true })), ...runs.flatMap(byProgram)];
}

function targetOf(word: Word, { where }: Step): Target | undefined {
  // `find -exec` and `xargs -I` fill in the braces.
  const path = word.value.includes("{}") ? undefined : locate(word, where);
  return path === undefined ? undefined : { path, isGlob: word.hasGlob };
}

function arrivalOf(word: Word, step: Step): Target | undefined {
  const target = targetOf(word, step);
  // `cp -r a/. b` copies what is in `a`, hidden files too.
  if (target && /(^|\/)\.\/?$/.test(word.value)) return { path: `${target.path}/{*,.*}`, isGlob: true };
  return target;
}

function changesOfCommand(command: string, place: Place): Changes {
  const seen = new Map<string, FileChange>();
  const unknown = new Set<string>();
  for (const step of linesWithin(readLine(command, place)).flatMap(({ steps }) => steps))
    for (const { word, arrivals, ...manner } of writtenIn(step)) {
      const target = targetOf(word, step);
      const located = arrivals?.map((arrival) => arrivalOf(arrival, step));
      if (!target || located?.includes(undefined)) unknown.add(word.text);
      if (!target || DEVICE.test(target.path)) continue;
      const change = { ...target, ...manner, arrivals: located?.filter((arrival) => arrival !== undefined) };
      seen.set(JSON.stringify(change), change);
    }
  return { seen: [...seen.values()], unknown: [...unknown] };
}

/** The files that a call visibly changes. What a program writes of its own accord is not among them. */
export function changesOf(call: Call, place: Place): Changes {
  if (kindOf(call) === "shell") return changesOfCommand(commandOf(call), place);
  const path = kindOf(call) === "write" ? filePathOf(call) : undefined;
  return { seen: path ? [{ path: resolvePath(path, place), followsLink: true }] : [], unknown: [] };
}
