import { resolvePath } from "../../shell/paths";
import type { Redirect, Word } from "../../shell/bash/syntax";

/** Like a `Place`, but after `cd "$DIR"` the working directory is not known. */
export interface Whereabouts {
  readonly home: string;
  readonly cwd: string | undefined;
}

const KNOWN_START = /^(?:\$(HOME|PWD)\b|\$\{(HOME|PWD)\})/;
const HARMLESS_TARGET = /^\/dev\/(null|stdout|stderr|tty|fd\/[12])$/;

/** The absolute path that a word names. Absent when only running the command would tell. */
export function locate({ text, value, expansions }: Word, { home, cwd }: Whereabouts): string | undefined {
  const open = expansions.filter(({ kind }) => kind !== "ansi-c" && kind !== "locale");
  const known = open.length === 1 ? KNOWN_START.exec(value) : null;
  if (open.length > 0 && known?.[0] !== open[0]?.text) return undefined;
  if (value === "" || /^~[^/]/.test(text)) return undefined;
  const isFromHome = text.startsWith("~") || known?.includes("HOME");
  const rest = known ? value.slice(known[0].length) : isFromHome ? value.slice(1) : `/${value}`;
  const base = isFromHome ? home : value.startsWith("/") ? "" : cwd;
  return base === undefined ? undefined : resolvePath(base + rest, { home, cwd: "/" });
}

/** The file that a redirect writes. Copying a descriptor or writing to `/dev/null` changes no file. */
export function writtenBy({ operator, target }: Redirect): Word | undefined {
  if (!target || !operator.includes(">") || HARMLESS_TARGET.test(target.value)) return undefined;
  const isDescriptor = operator === ">&" && /^(\d+-?|-)$/.test(target.value);
  const isCommand = target.expansions[0]?.kind === "process" && target.expansions[0].text === target.text;
  return isDescriptor || isCommand ? undefined : target;
}

/** Bash opens a connection for a redirect to such a path. */
export function isSocket({ target }: Redirect): boolean {
  return /^\/dev\/(tcp|udp)\//.test(target?.value ?? "");
}
