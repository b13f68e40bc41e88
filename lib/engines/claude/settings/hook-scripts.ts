import { parseShell } from "../../../shell/bash/parse";
import type { Word } from "../../../shell/bash/syntax";
import { resolvePath, type Place } from "../../../shell/paths";
import type { TextPlace } from "../../../policy/json-tree";
import { loadedHooks, type LoadedHook } from "./loaded-hooks";

/** A file that a hook starts. */
export interface HookScript extends TextPlace {
  readonly event: string;
  readonly path: string;
  /** False when an interpreter reads it, which needs no permission to execute. */
  readonly isProgram: boolean;
}

/** Programs whose first argument is the script, with the `run` that some need before it. */
const INTERPRETER = /^(.*\/)?((ba|z|da)?sh|node|tsx|python[\d.]*|ruby|perl|php|bun|deno|uv)$/;
const TAKES_RUN = /(bun|deno|uv)$/;
/** `bun run lint` and `uv run ruff` name no file. */
const LIKE_A_FILE = /\/|\.(sh|py|[cm]?[jt]s|rb|pl|php)$/;
/** Options that take no value, and leave the next word a script. */
const PLAIN_OPTION = /^(-[euxBIq]+|--(quiet|script|no-warnings|allow-[a-z]+))$/;
const CODE_OPTION = /^-\w*e/;
const ANCHOR = /^\$(?:(CLAUDE_PROJECT_DIR|HOME)|\{(CLAUDE_PROJECT_DIR|HOME)\})(?=\/)/;

/** The word with its leading variable filled in, or nothing if only a shell could say what it is. */
function filledIn(given: string, { home, cwd }: Place): string | undefined {
  const rest = given.replace(ANCHOR, "");
  if (/[$`\\]|^~[^/]|^[A-Za-z]:/.test(rest)) return undefined;
  return rest === given ? given : (/^\$\{?HOME/.test(given) ? home : cwd) + rest;
}

function fromShell({ text, value, expansions, hasGlob }: Word, place: Place): string | undefined {
  if (hasGlob) return undefined;
  // A quoted `~` or `$` stands for itself.
  if (value.startsWith("~") && !text.startsWith("~")) return `./${value}`;
  return expansions.length === 0 && value.startsWith("$") ? value : filledIn(value, place);
}

/** The words of the command that is sure to run first. A later one may be guarded, or come after a `cd`. */
function firstWords({ command, args, isPowerShell }: LoadedHook, place: Place): (string | undefined)[] {
  if (!command) return [];
  if (args) return [command.text, ...args].map((word) => filledIn(word, place));
  if (isPowerShell) return [];
  const { parts, errors } = parseShell(command.text);
  const [first] = parts;
  if (!first || errors.length > 0 || !command.text.trimStart().startsWith(first.text)) return [];
  // `script || true` expects that it may be missing.
  if (parts.some(({ operator }) => operator === "||")) return [];
  return first.words.map((word) => fromShell(word, place));
}

function scriptAmong([program, ...args]: (string | undefined)[]):
  { name: string; isProgram: boolean } | undefined {
  if (program === undefined) return undefined;
  if (!INTERPRETER.test(program))
    return program.includes("/") ? { name: program, isProgram: true } : undefined;
  const isShell = program.endsWith("sh");
  const name = args
    .slice(TAKES_RUN.test(program) && args[0] === "run" ? 1 : 0)
    .find((word) => word === undefined || !PLAIN_OPTION.test(word) || (!isShell && CODE_OPTION.test(word)));
  return name !== undefined && !name.startsWith("-") && LIKE_A_FILE.test(name)
    ? { name, isProgram: false }
    : undefined;
}

/** The script of each hook, where its command alone tells which that is. */
export function hookScripts(settings: string, place: Place): HookScript[] {
  return loadedHooks(settings).flatMap((hook) => {
    const script = scriptAmong(firstWords(hook, place));
    if (!script || !hook.command) return [];
    return {
      ...hook.command,
      event: hook.event,
      path: resolvePath(script.name, place),
      isProgram: script.isProgram,
    };
  });
}
