import { ANY, headOf, headsMeet, overlaps, type Glob } from "../../../analysis/patterns/glob";
import { READ_ONLY_NAMES } from "../bash/read-only";
import { baseName, WRAPPER_NAMES } from "../bash/wrappers";
import type { Pattern } from "./rule-patterns";

// An ask or deny rule is also tried without quotes, wrappers, variables and folders. So `timeout *` and `git
// push *` share no text, yet both match `timeout 5 git push`. These functions tell when two globs cannot
// meet in that way.

/**
 * Globs that match every built-in read-only command, and some more. `xargs` is read-only only when it starts
 * one of the others.
 */
export const BUILT_IN_APPROVALS: readonly Glob[] = READ_ONLY_NAMES.filter((name) => name !== "xargs").flatMap(
  (name) => [name, `${name} ${ANY}`],
);

/** The program that every command matching the glob runs, unless a wrapper, a variable or a wildcard leaves it open. */
export function programOfGlob(glob: Glob): string | undefined {
  const word = /^[\w./~+[-]+(?= |$)/.exec(glob)?.[0];
  const program = word && baseName(word).replace(/\.exe$/, "");
  return program && !WRAPPER_NAMES.has(program) ? program : undefined;
}

/** Whether the glob is written as a command is when it is unquoted and without its folder. */
export function isBare(glob: Glob): boolean {
  return /^[\w.+-]+(?<!\.exe)( |$)/.test(glob) && !/['"\\`$|;&<>()\n\t]| {2}/.test(glob);
}

export function holdsOperator({ space, glob }: Pattern): boolean {
  return space === "Bash" && /[|;&\n]/.test(glob);
}

/** Whether the pattern can match by running on past one command's words, into a redirect, a comment or the next command. */
export function spansCommands(pattern: Pattern): boolean {
  return holdsOperator(pattern) || (pattern.space === "Bash" && /\0[^\0]|[<>#]/.test(pattern.glob));
}

/** Whether some spelling of one command could match both patterns. */
export function canShareCommand(one: Pattern, other: Pattern): boolean {
  if (one.space !== other.space) return false;
  const programs = [one, other].map(({ glob }) => programOfGlob(glob));
  if (programs.includes(undefined)) return true;
  if (programs[0] !== programs[1]) return false;
  if (!isBare(one.glob) || !isBare(other.glob) || overlaps(one.glob, other.glob)) return true;
  return [one, other].some(spansCommands) && headsMeet(headOf(one.glob), headOf(other.glob));
}
