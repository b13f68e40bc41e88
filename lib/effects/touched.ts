import { locate, type Whereabouts } from "../shell/bash/locate";
import type { Word } from "../shell/bash/syntax";
import { isWithin, resolvePath, type Place } from "../shell/paths";
import { locateSegments } from "../trace/wildcard";
import type { Action } from "./effect";
import { isAmong, type Reading } from "./reading";
import { isSecretFile, riskOfChanging, SECRET_FILES, SHOWS_SECRET_FILE } from "./sensitive";
import type { Applied } from "./uses";

/** A file whose contents a call puts out, or that it changes. */
export interface Touch {
  readonly access: "read" | "edit";
  /** Absolute where that can be known, and else as it was written. */
  readonly path: string;
  readonly isKnown: boolean;
  readonly hasGlob?: boolean;
  /** If it is a folder, all that is in it is read too. */
  readonly descends?: boolean;
}

/** What can stand before a path in one argument: `@`, `file=@`, `if=`, `HEAD:` and `file://`. */
const BEFORE_A_PATH = /^(file:\/\/|[\w[\]-]*=[@<]?|@|[\w~^/-]{2,}:(?!\/\/)|:)/;

export function touchOf(access: Touch["access"], word: Word, where: Whereabouts): Touch {
  const value = word.value.replace(BEFORE_A_PATH, "");
  const bare = value === word.value ? word : { ...word, value, text: value };
  const path = value === "{}" ? undefined : locate(bare, where);
  return { access, path: path ?? value, isKnown: path !== undefined, hasGlob: word.hasGlob };
}

/** The files that a program's arguments name, by what its entries say becomes of them. */
export function touchedBy(reading: Reading, applied: readonly Applied[], where: Whereabouts): Touch[] {
  const { program, options } = reading;
  const valuesOf = (list?: string): Word[] =>
    options.flatMap((one) => (isAmong(one, list, program) && one.value) || []);
  const hasPattern =
    program.patternOptions && !options.some((one) => isAmong(one, program.patternOptions, program));
  // BSD sed takes an empty word after -i.
  const operands = reading.operands
    .slice(applied[0]?.length)
    .filter(({ value }) => value !== "")
    .slice(hasPattern ? 1 : 0);
  const outputs = valuesOf(program.outputs);
  const spared = new Set([...outputs, ...valuesOf(program.discreet)]);
  const others = options.flatMap(({ value }) => (value && !spared.has(value) ? value : []));
  const [read, edited] = {
    shown: [[...operands, ...others], []],
    copied: [operands.slice(0, -1), operands.slice(-1)],
    changed: [[], operands],
    named: [[], []],
  }[reading.launch ? "named" : (applied.find(({ use }) => use.files)?.use.files ?? "shown")] as [
    Word[],
    Word[],
  ];
  const isFile = ({ value }: Word): boolean => !/^(https?:|\/dev\/(null|std\w+)$|-$)/.test(value);
  return [
    ...read.filter(isFile).map((word) => ({ ...touchOf("read", word, where), descends: program.descends })),
    ...[...edited, ...outputs].filter(isFile).map((word) => touchOf("edit", word, where)),
  ];
}

/** Whether a glob such as `.e*` or `~/.ss?/*` could take in this path. A wildcard does not match a leading dot. */
function globCovers(glob: string, path: string): boolean {
  const [patterns, names] = [glob.replace(/\?|\[[^\]]*\]/g, "*").split("/"), path.split("/")];
  return patterns.every((pattern, at) => {
    const name = names[at] ?? "";
    return (pattern.startsWith(".") || !name.startsWith(".")) && locateSegments(pattern.split("*"), name);
  });
}

/** Whether the touch reaches this absolute path: it names it, something in it, or a glob for it. */
export function reaches({ path, hasGlob }: Touch, target: string): boolean {
  return isWithin(path, target) || (hasGlob === true && globCovers(path, target));
}

export function showsSecret(touch: Touch, place: Place): boolean {
  const hidden = SECRET_FILES.filter(([example]) => /(^|\/)\./.test(example));
  return (
    isSecretFile(touch.path) ||
    (touch.descends === true &&
      touch.isKnown &&
      isWithin(place.home, touch.path) &&
      touch.path !== place.cwd) ||
    (touch.hasGlob === true && hidden.some(([example]) => reaches(touch, resolvePath(example, place))))
  );
}

const TEMPORARY = /^(\/private)?\/(tmp|var\/(tmp|folders))(\/|$)/;

/** What touching the file does beyond what the program's own entry says. */
export function riskOfTouching(touch: Touch, place: Place): Action | undefined {
  const { access, path, isKnown } = touch;
  if (access === "read") return showsSecret(touch, place) ? SHOWS_SECRET_FILE : undefined;
  const risk = riskOfChanging(path);
  if (risk || (isKnown && (isWithin(path, place.cwd) || TEMPORARY.test(path)))) return risk;
  return {
    effects: ["unknown"],
    does: isKnown ? "change a file outside the project" : "change a file that is known only when it runs",
  };
}
