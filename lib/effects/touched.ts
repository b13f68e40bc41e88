import type { Whereabouts } from "../shell/bash/locate";
import type { Word } from "../shell/bash/syntax";
import { isWithin, resolvePath, type Place } from "../shell/paths";
import { locateSegments } from "../trace/wildcard";
import { locateOnDrives } from "./drives";
import type { Action } from "./effect";
import type { Use } from "./program";
import { isAmong, type Reading } from "./reading";
import { isSecretFile, riskOfChanging, SECRET_FILES, SETTINGS_FILES, SHOWS_SECRET_FILE } from "./sensitive";
import { isComputedWord, type Applied } from "./uses";

/** A file whose contents a call puts out, or that it changes. */
export interface Touch {
  readonly access: "read" | "edit";
  /** Absolute where that can be known, and else as it was written. */
  readonly path: string;
  readonly isKnown: boolean;
  /** A variable or another command gives some of the path. */
  readonly isComputed?: boolean;
  readonly hasGlob?: boolean;
  /** If it is a folder, all that is in it is read too. */
  readonly descends?: boolean;
}

/** What can stand before a path in one argument: `@`, `file=@`, `if=`, `HEAD:`, `file://` and the `1,5:` of `git log -L`. */
const BEFORE_A_PATH = /^(file:\/\/|[\w[\]-]*=[@<]?|@|[\w~^/,.+@{}-]{2,}:(?!\/\/)|:)/;

const NOT_A_FILE = /^(https?:|\/dev\/(null|tty|std\w+)$|-$)/;

export function withValue(word: Word, value: string): Word {
  return value === word.value ? word : { ...word, value, text: value };
}

export function touchOf(access: Touch["access"], word: Word, where: Whereabouts): Touch {
  const value = word.value.replace(BEFORE_A_PATH, "");
  const path = value === "{}" ? undefined : locateOnDrives(withValue(word, value), where);
  const isComputed = path === undefined && isComputedWord(word) && !word.text.startsWith("<(");
  return { access, path: path ?? value, isKnown: path !== undefined, isComputed, hasGlob: word.hasGlob };
}

/** Whether the argument is a path outside the folder, or an address on another machine. */
export function liesOutside(word: Word, folder: string, where: Whereabouts): boolean {
  if (/^https?:\/\/(?!localhost|127\.)/.test(word.value)) return true;
  const { path, isKnown } = touchOf("read", word, where);
  return isKnown && !NOT_A_FILE.test(word.value) && !isWithin(path, folder);
}

const nameOf = ({ value }: Word): string =>
  value
    .replace(/[?#].*/s, "")
    .split("/")
    .at(-1) ?? "";

/** The destination may be a folder, which then gets a file of each source's name. Only a hidden name can matter. */
function copiesIn(destination: Word | undefined, sources: readonly Word[]): Word[] {
  if (!destination) return [];
  const hidden = sources
    .map(nameOf)
    .filter((name) => /^\.\w/.test(name) && riskOfChanging(name)?.effects[0] !== "unknown");
  return [destination, ...hidden.map((name) => withValue(destination, `${destination.value}/${name}`))];
}

function readAndEdited(
  files: Use["files"],
  operands: readonly Word[],
  others: readonly Word[],
  [output]: readonly Word[],
): readonly [read: readonly Word[], edited: readonly Word[]] {
  // With `cp -t folder`, every operand is a source.
  const [sources, destination] = output ? [operands, output] : [operands.slice(0, -1), operands.at(-1)];
  switch (files) {
    case "named":
      return [[], []];
    case "changed":
      return [[], operands];
    case "copied":
      return [sources, copiesIn(destination, sources)];
    case "moved":
      return [sources, [...sources, ...copiesIn(destination, sources)]];
    case "saved":
      return [
        [...operands, ...others],
        operands.flatMap((url) => (/^\.\w/.test(nameOf(url)) ? withValue(url, nameOf(url)) : [])),
      ];
    default:
      return [[...operands, ...others], []];
  }
}

function whereItWorks({ program, globals }: Reading, start: Whereabouts): Whereabouts {
  return globals
    .filter((option) => isAmong(option, program.folder, program))
    .reduce((where, { value }) => {
      const folder = value && touchOf("read", value, where);
      return { ...where, cwd: folder?.isKnown ? folder.path : undefined };
    }, start);
}

/** The files that a program's arguments name, by what its entries say becomes of them. */
export function touchedBy(reading: Reading, applied: readonly Applied[], start: Whereabouts): Touch[] {
  const { program, options } = reading;
  const where = whereItWorks(reading, start);
  const given = (list?: string): Reading["options"] => options.filter((one) => isAmong(one, list, program));
  const valuesOf = (list?: string): Word[] => given(list).flatMap(({ value }) => value ?? []);
  const patternOptions =
    applied.find(({ use }) => use.patternOptions)?.use.patternOptions ?? program.patternOptions;
  const hasPattern = patternOptions && given(patternOptions).length === 0;
  // BSD sed takes an empty word after -i.
  const operands = reading.operands
    .slice(applied[0]?.length)
    .filter(({ value }) => value !== "" || !program.attached)
    .slice(hasPattern ? 1 : 0);
  const outputs = [program.outputs, ...applied.map(({ use }) => use.outputs)].flatMap(valuesOf);
  const spared = new Set([...outputs, ...valuesOf(program.discreet)]);
  const others = options.flatMap(({ value }) => (value && !spared.has(value) ? value : []));
  const files = reading.launch ? "named" : applied.find(({ use }) => use.files)?.use.files;
  const [read, edited] = readAndEdited(files, operands, others, outputs);
  const isAskedToDescend = program.descends !== true && given(program.descends).length > 0;
  const descends = program.descends === true || isAskedToDescend;
  // With no path, `grep -r` searches the folder that it runs in.
  const here = isAskedToDescend && operands.length === 0 ? where.cwd : undefined;
  const isFile = ({ value }: Word): boolean => value !== "" && !NOT_A_FILE.test(value);
  return [
    ...[...read, ...valuesOf(program.inputs)]
      .filter(isFile)
      .map((word) => ({ ...touchOf("read", word, where), descends })),
    ...(here === undefined ? [] : [{ access: "read", path: here, isKnown: true, descends } as const]),
    ...[...new Set([...edited, ...outputs])].filter(isFile).map((word) => touchOf("edit", word, where)),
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

const HIDDEN_SECRETS = SECRET_FILES.map(([example]) => example).filter((path) => /(^|\/)\./.test(path));

/** `*` can match a key too, but only a glob that begins the telling part of the name is aimed at one. */
function aimsAtSecret(glob: string): boolean {
  const name = glob.slice(glob.lastIndexOf("/") + 1);
  const [ending = ""] = /\.[kp][^.]*$/.exec(name) ?? [];
  return (
    (/^(\.|id)/.test(name) && [".env", ".env.local", "id_rsa"].some((one) => globCovers(name, one))) ||
    (ending !== "" && [".key", ".pem"].some((one) => globCovers(ending, one)))
  );
}

export function showsSecret(touch: Touch, place: Place): boolean {
  const { path, descends, isKnown, hasGlob } = touch;
  const hidden = (): string[] => HIDDEN_SECRETS.map((example) => resolvePath(example, place));
  const holds = (secret: string): boolean => isWithin(secret, path) && !isWithin(secret, place.cwd);
  return (
    isSecretFile(path) ||
    (descends === true && isKnown && !isWithin(path, place.cwd) && hidden().some(holds)) ||
    (hasGlob === true && (aimsAtSecret(path) || hidden().some((secret) => reaches(touch, secret))))
  );
}

export const TEMPORARY =
  /^((\/private)?\/(tmp|var\/(tmp|folders))|\/[a-z]\/Users\/[^/]+\/AppData\/Local\/Temp)(\/|$)/;

/** What touching the file does beyond what the program's own entry says. */
export function riskOfTouching(touch: Touch, place: Place): Action | undefined {
  const { access, path, isKnown } = touch;
  if (access === "read") return showsSecret(touch, place) ? SHOWS_SECRET_FILE : undefined;
  const settings = touch.hasGlob ? SETTINGS_FILES.map(([example]) => resolvePath(example, place)) : [];
  const risk = riskOfChanging(settings.find((file) => reaches(touch, file)) ?? path);
  if (risk || (isKnown && (isWithin(path, place.cwd) || TEMPORARY.test(path)))) return risk;
  return {
    effects: ["unknown"],
    does: isKnown ? "change a file outside the project" : "change a file that is known only when it runs",
  };
}
