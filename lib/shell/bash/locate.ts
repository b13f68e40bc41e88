import { resolvePath } from "../paths";
import type { Redirect, Word } from "./syntax";

/** Like a `Place`, but after `cd "$DIR"` the working directory is not known. */
export interface Whereabouts {
  readonly home: string;
  readonly cwd: string | undefined;
}

const KNOWN_START = /^(?:\$(HOME|PWD)\b|\$\{(HOME|PWD)\})/;
const HARMLESS_TARGET = /^\/dev\/(null|stdout|stderr|tty|fd\/[12])$/;

/** A word as the folder that it starts from, and the rest. Absent when only running the command would tell. */
export function splitAtBase(
  { text, value, expansions }: Word,
  { home, cwd }: Whereabouts,
): { base: string; rest: string } | undefined {
  const open = expansions.filter(({ kind }) => kind !== "ansi-c" && kind !== "locale");
  const known = open.length === 1 ? KNOWN_START.exec(value) : null;
  if (open.length > 0 && known?.[0] !== open[0]?.text) return undefined;
  if (value === "" || /^~[^/]/.test(text)) return undefined;
  const isFromHome = text.startsWith("~") || known?.includes("HOME");
  const rest = known ? value.slice(known[0].length) : isFromHome ? value.slice(1) : `/${value}`;
  if (!isFromHome && value.startsWith("/")) return { base: "", rest: value };
  const base = isFromHome ? home : cwd;
  // Without quotes, the shell splits `$PWD` at a space.
  if (base === undefined || (known && !open[0]?.quotes && /[\s*?[]/.test(base))) return undefined;
  return { base, rest };
}

/** The absolute path that a word names, by its text alone. */
export function locate(word: Word, where: Whereabouts): string | undefined {
  const split = splitAtBase(word, where);
  return split && resolvePath(split.base + split.rest, { home: where.home, cwd: "/" });
}

export function isHarmlessTarget({ value }: Word): boolean {
  return HARMLESS_TARGET.test(value);
}

/** The file that a redirect writes. Copying a descriptor or writing to `/dev/null` changes no file. */
export function writtenBy({ operator, target }: Redirect): Word | undefined {
  if (!target || !operator.includes(">") || isHarmlessTarget(target)) return undefined;
  const isDescriptor = operator === ">&" && /^(\d+-?|-)$/.test(target.value);
  const isCommand = target.expansions[0]?.kind === "process" && target.expansions[0].text === target.text;
  return isDescriptor || isCommand ? undefined : target;
}

/** Bash opens a connection for a redirect to such a path. */
export function isSocket({ target }: Redirect): boolean {
  return /^\/dev\/(tcp|udp)\//.test(target?.value ?? "");
}
