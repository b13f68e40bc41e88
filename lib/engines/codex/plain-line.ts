import type { Script } from "../../shell/bash/syntax";
import { commandsOf, hasRedirect, parseLine, type Command } from "../rule-file/commands";
import { baseName } from "./rules";

/** Single quotes, double quotes in which nothing is expanded or escaped, and characters that mean nothing to any shell. */
const PLAIN_PIECE = /'[^']*'|"(?:[^"\\$`]|\\[^"\\$`\n])*"|[^'"\\$`*?[\]{}~^#]+/gy;
/** What may stand between and around the commands of a plain line. */
const JOINERS = /^(?:\s|\\\n|&&|\|\||[;|])*$/;
const SHELLS = new Set(["sh", "bash", "zsh"]);
const DEEPEST_WRAPPER = 8;

export function isPlainWord(text: string): boolean {
  return !text.startsWith("=") && text.replace(PLAIN_PIECE, "") === "";
}

/** The text that keeps Codex from splitting the line into commands. Absent for a plain line. */
export function obstacleIn(script: Script, line: string): string | undefined {
  const { parts, constructs, errors } = script;
  if (errors.length > 0 || parts.length === 0) return line;
  const commands = commandsOf(script, line);
  const redirect = hasRedirect(script) && [...parts, ...constructs].flatMap((one) => one.redirects)[0];
  const span =
    redirect ||
    (constructs.find(({ kind }) => !["pipeline", "time", "coproc"].includes(kind)) ??
      parts.flatMap(({ assignments }) => assignments)[0] ??
      parts.flatMap(({ words }) => words).find(({ text }) => !isPlainWord(text)) ??
      parts.flatMap(({ words }) => words.slice(0, 1)).find(({ text }) => /['"]|^-?\d+$/.test(text)) ??
      commands.find(({ isProgram }) => !isProgram));
  if (span) return line.slice(span.start, span.end);
  return [...commands, undefined]
    .map((command, at) => line.slice(commands[at - 1]?.end ?? 0, command?.start))
    .find((gap) => !JOINERS.test(gap))
    ?.trim();
}

function isForcedRemoval([program = "", ...rest]: readonly string[], depth: number): boolean {
  if (depth > DEEPEST_WRAPPER) return true;
  const name = baseName(program);
  const inScript = (text = ""): boolean => forcesRemoval(text, depth + 1);
  if (name === "sudo") return isForcedRemoval(rest, depth + 1);
  if (name === "env") {
    const at = rest.findIndex((word) => !/^(-i|--ignore-environment|--|[^-=][^=]*=.*)$/s.test(word));
    return at >= 0 && isForcedRemoval(rest.slice(at), depth + 1);
  }
  if (name === "trap") return inScript(rest[rest[0] === "--" ? 1 : 0]);
  if (SHELLS.has(name)) return rest.length === 2 && /^-l?c$/.test(rest[0] ?? "") && inScript(rest[1]);
  const options = rest.includes("--") ? rest.slice(0, rest.indexOf("--")) : rest;
  return name === "rm" && options.some((word) => /^(--force$|-(?!-).*f)/s.test(word));
}

export function isForcedRemovalOf(words: Command["words"], depth = 0): boolean {
  const isLiteral = ({ text }: Command["words"][number]): boolean => isPlainWord(text);
  const values = words.filter(isLiteral).map(({ value }) => value);
  return words[0] !== undefined && isLiteral(words[0]) && isForcedRemoval(values, depth);
}

/** Codex's one built-in check, which does reach into a line that its rules cannot see. */
export function forcesRemoval(line: string, depth = 0): boolean {
  const script = parseLine(line);
  return (
    script.errors.length === 0 &&
    commandsOf(script, line).some(({ words }) => isForcedRemovalOf(words, depth))
  );
}
