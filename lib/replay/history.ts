import { parseShell } from "../shell/bash/parse";
import { splitCommands } from "../shell/bash/split";

const ZSH_STAMP = /^: \d+:\d+;/;
const BASH_STAMP = /^#\d{9,}$/;
const FISH_COMMAND = /^- cmd: ?/;
const ENTRY_NUMBER = /^\s*\d+\*?\s+/;
/** The date and time that `history` may print after the number. Bash prints `??` for an entry that has none. */
const ENTRY_TIME =
  /^(?:\?\?|(?:(?:[[(]?\d[\d:./TZ+,-]*|[[(]?(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*,?|[AP]M|[A-Z]{1,3}T|UTC|[-|:])[\])]?:?\s+)+)/;
/** As `history | grep --color` leaves. */
const COLOUR_CODE = /\x1b\[[\d;]*[mK]/g;
/** zsh writes some bytes of a character as this byte, and then the real one with one bit flipped. */
const ZSH_META = { marker: 0x83, bit: 0x20 };
/** What a decoder puts in the place of bytes that are not UTF-8. */
const UNREADABLE = "\uFFFD";

/** zsh ends a line with a backslash where the command had a line break. */
function zshCommands(lines: readonly string[]): string[] {
  return lines
    .join("\n")
    .split(/(?<!\\)\n/)
    .map((entry) => entry.replace(ZSH_STAMP, "").replaceAll("\\\n", "\n"));
}

/**
 * With timestamps, bash keeps a command of several lines whole. Before the first, a line is a command.
 * A session without timestamps adds its commands under the last one, so the shell's grammar says where each ends.
 */
function bashCommands(lines: readonly string[]): string[] {
  const [unstamped = "", ...stamped] = lines.join("\n").split(new RegExp(BASH_STAMP, "m"));
  return [...unstamped.split("\n"), ...stamped.flatMap(commandsOfEntry)];
}

function commandsOfEntry(entry: string): string[] {
  const lines = entry.trim().split("\n");
  return lines.length > 1 ? listedCommands(lines) : lines;
}

/** It looks like YAML and is not: only a backslash and a line break are escaped. */
function fishCommands(lines: readonly string[]): string[] {
  return lines
    .filter((line) => FISH_COMMAND.test(line))
    .map((line) =>
      line.replace(FISH_COMMAND, "").replace(/\\([\\n])/g, (_, letter) => (letter === "n" ? "\n" : "\\")),
    );
}

/** What `history` and `fc -l` print. A line without a number goes on with the command above it. */
function numberedCommands(lines: readonly string[]): string[] {
  const entries: string[] = [];
  for (const line of lines)
    if (ENTRY_NUMBER.test(line)) entries.push(line.replace(ENTRY_NUMBER, "").replace(ENTRY_TIME, ""));
    else if (entries.length > 0) entries.push(`${entries.pop()}\n${line}`);
  return entries.flatMap(commandsOfEntry);
}

/** A heredoc or a loop stays whole. A stray quote must not swallow the lines after it. */
function listedCommands(lines: readonly string[]): string[] {
  return splitCommands(lines.join("\n")).flatMap((command) =>
    command.includes("\n") && parseShell(command).errors.length > 0 ? command.split("\n") : command,
  );
}

/** Whether the file opens with such a line, perhaps under the `history` command that it was copied with. */
function opensWith(lines: readonly string[], pattern: RegExp): boolean {
  const [first = "", second = ""] = lines.filter((line) => line.trim() !== "" && !line.startsWith("#"));
  return pattern.test(first) || (/\b(history|fc -l)/i.test(first) && pattern.test(second));
}

function readerOf(lines: readonly string[], fileName: string): (lines: readonly string[]) => string[] {
  if (lines.some((line) => FISH_COMMAND.test(line)) && opensWith(lines, /^(- cmd:| {2}\w+:| {4}- )/))
    return fishCommands;
  if (opensWith(lines, ENTRY_NUMBER)) return numberedCommands;
  if (/(zsh_history|zhistory|histfile)$/.test(fileName) || lines.some((line) => ZSH_STAMP.test(line)))
    return zshCommands;
  return /history$/.test(fileName) || lines.some((line) => BASH_STAMP.test(line))
    ? bashCommands
    : listedCommands;
}

function linesOf(bytes: Uint8Array): string[] {
  return new TextDecoder()
    .decode(bytes)
    .replace(COLOUR_CODE, "")
    .split(/\r\n?|\n/);
}

function withoutZshMarkers(bytes: Uint8Array): Uint8Array {
  return bytes
    .map((byte, index) => (bytes[index - 1] === ZSH_META.marker ? byte ^ ZSH_META.bit : byte))
    .filter((_, index) => bytes[index] !== ZSH_META.marker);
}

export interface Listing {
  readonly commands: readonly string[];
  /** The numbers of the lines that are not UTF-8. Their commands are left out. */
  readonly unreadableLines: readonly number[];
}

/** The commands of a bash, zsh or fish history file, of what `history` prints, or of a plain list. */
export function commandsIn(bytes: Uint8Array, fileName: string): Listing {
  const plain = linesOf(bytes);
  const read = readerOf(plain, fileName);
  // A line that zsh has marked is never valid UTF-8, and one that an editor has saved again has no marks.
  const unmarked = read === zshCommands ? linesOf(withoutZshMarkers(bytes)) : plain;
  const lines = plain.map((line, index) => (line.includes(UNREADABLE) ? (unmarked[index] ?? line) : line));
  return {
    commands: read(lines)
      .map((command) => command.trim())
      .filter((command) => !/^\s*(#.*)?$/.test(command) && !command.includes(UNREADABLE)),
    unreadableLines: lines.flatMap((line, index) => (line.includes(UNREADABLE) ? index + 1 : [])),
  };
}
