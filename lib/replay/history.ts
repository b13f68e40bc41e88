import { parseShell } from "../shell/bash/parse";
import { splitCommands } from "../shell/bash/split";

const ZSH_STAMP = /^: \d+:\d+;/;
const BASH_STAMP = /^#\d{9,}$/;

/** zsh ends a line with a backslash where the command had a line break. */
function zshCommands(lines: readonly string[]): string[] {
  return lines
    .join("\n")
    .split(/(?<!\\)\n/)
    .map((entry) => entry.replace(ZSH_STAMP, "").replaceAll("\\\n", "\n"));
}

/** With timestamps, bash keeps a command of several lines between two of them. Before the first, a line is a command. */
function bashCommands(lines: readonly string[]): string[] {
  const [unstamped = "", ...stamped] = lines.join("\n").split(new RegExp(BASH_STAMP, "m"));
  return [...unstamped.split("\n"), ...stamped.map((entry) => entry.trim())];
}

/** A heredoc or a loop stays whole. A stray quote must not swallow the lines after it. */
function listedCommands(lines: readonly string[]): string[] {
  return splitCommands(lines.join("\n")).flatMap((command) =>
    command.includes("\n") && parseShell(command).errors.length > 0 ? command.split("\n") : command,
  );
}

/** The commands of a bash or zsh history file, or of a plain list. */
export function commandsIn(read: readonly string[], fileName: string): string[] {
  // Some editors end lines with a lone CR, which the reader of lines leaves in.
  const lines = read.flatMap((line) => line.split("\r"));
  const isZsh =
    /(zsh_history|zhistory|histfile)$/.test(fileName) || lines.some((line) => ZSH_STAMP.test(line));
  const isBash = /history$/.test(fileName) || lines.some((line) => BASH_STAMP.test(line));
  const commands = (isZsh ? zshCommands : isBash ? bashCommands : listedCommands)(lines);
  return commands.filter((command) => !/^\s*(#.*)?$/.test(command));
}
