import { parseShell } from "../../../shell/bash/parse";
import { isWithin, resolvePath } from "../../../shell/paths";
import type { Word } from "../../../shell/bash/syntax";
import { words as wordSet } from "../word-lists";
import { commandsOf, type Command } from "./command";
import { collect, type Report } from "./marked";
import type { ShellLine } from "./shell-line";
import { knownText, setVariables } from "./variables";
import { baseName, launchedAt } from "./wrappers";
import { projectOf } from "../context";

const MOUNT =
  /^\/(Volumes\/[^/]+(\/[^/]+)?|System\/Volumes(\/[^/]+){0,2}|(run\/)?media(\/[^/]+){0,3}|mnt\/([^/]+|[a-z]\/[^/]+))$/;
const TOP_LEVEL =
  "bin|boot|dev|etc|home|lib|lib64|media|mnt|opt|proc|root|run|sbin|srv|sys|tmp|usr|var|Users|Library|System|Applications";
/** With the variable empty, these name the root or a folder in it. */
const AFTER_VARIABLE = new RegExp(String.raw`^\$(\w+|\{\w+\})/($|[*$]|(${TOP_LEVEL})/?\*?$)`);
const SUBSTITUTION = /\$\([^]*\)|`[^]*`/;
const SHELLS = wordSet("sh bash zsh dash ksh");
const ABSOLUTE = /^[/~]/;
/** `*`, `a/*` or `a/**`: all that a folder holds. */
const SWEEP = /(^|\/)\*+\/?$/;
/** A sweep of the folders below, or with a wildcard before it too. */
const DEEP_SWEEP = /\*\/$|\*\/\*+$/;
const FINAL_WILDCARDS = /\*+$/;
const HERE_OR_ABOVE = /^\.\.?(\/\.\.)*\/?$/;
const ROOT_OR_ITS_CHILD = /^\/[^/]*$/;
const WORKING_DIRECTORY_VALUES = wordSet("$(pwd) $PWD");
const EXPANSION_SIGN = /[$`]/;
const ENDS_SUBSTITUTION = /[)`]$/;
const INLINE_SCRIPT_OPTION = /^-\w*c$/;
const RECURSIVE_OPTION = /^(-\w*[rR]|--recursive)/;

/** On a line that is not analysed, the search for removals is coarser, and looks behind `sudo` too. */
type Surroundings = Pick<ShellLine, "compiled" | "commands" | "variables" | "cd" | "isAnalysed">;

function isCriticalPath(
  { compiled, cd }: Surroundings,
  command: Command,
  target: string,
  isRecursive: boolean,
): boolean {
  const { context, directories } = compiled;
  const isRelative = !ABSOLUTE.test(target);
  const isSweep = SWEEP.test(target);
  const isLost = cd !== undefined && isRelative && !cd.directoryOf(command, true);
  if (isLost) return isSweep || HERE_OR_ABOVE.test(target);
  // Deep globs could reach anything, by way of links.
  if (isSweep && (DEEP_SWEEP.test(target) || target.startsWith("../"))) return true;
  const cwd = cd?.target ?? context.cwd;
  const path = resolvePath(isSweep ? target.replace(FINAL_WILDCARDS, ".") : target, {
    home: context.home,
    cwd: isRelative ? cwd : "/",
  });
  if (ROOT_OR_ITS_CHILD.test(path) || path === context.home || ((isRecursive || isSweep) && MOUNT.test(path)))
    return true;
  return [context.cwd, projectOf(context), ...(isSweep ? [cwd, ...directories] : [])].some((directory) =>
    isWithin(directory, path),
  );
}

/** The target with every variable filled in that the line or the shell is known to set. */
function fillIn({ compiled: { context }, commands, variables }: Surroundings, word: Word): string {
  const holdsHere = (name: string): boolean =>
    commands.some(({ part }) =>
      part.assignments.some((each) => each.name === name && WORKING_DIRECTORY_VALUES.has(each.value.value)),
    );
  return word.expansions.reduce((value, { kind, name = "", text }) => {
    if (kind !== "variable" && text !== `\${${name}}`) return value;
    const isHere = name === "PWD" ? word.value === text : variables.has(name) && holdsHere(name);
    const known = name === "HOME" ? context.home : isHere ? context.cwd : knownText(variables, name);
    return value.replace(text, () => known ?? text);
  }, word.value);
}

function isCriticalTarget(around: Surroundings, command: Command, word: Word, isRecursive: boolean): boolean {
  const target = fillIn(around, word);
  if (word.expansions.length === 0 || !EXPANSION_SIGN.test(target))
    return isCriticalPath(around, command, target, isRecursive);
  if (AFTER_VARIABLE.test(target)) return true;
  const before = target.replace(SUBSTITUTION, "");
  if (before === target || !ENDS_SUBSTITUTION.test(target)) return false;
  return before === ""
    ? isRecursive
    : before.endsWith("/") && isCriticalPath(around, command, before, isRecursive);
}

function inlineScriptRemoves(around: Surroundings, { args }: Command): boolean {
  const script = args[args.findIndex((arg) => INLINE_SCRIPT_OPTION.test(arg)) + 1];
  if (script === undefined || script === args[0] || !script.includes("rm")) return false;
  const parsed = parseShell(script);
  const variables = setVariables(parsed);
  const commands = commandsOf(script, parsed, around.compiled.context.home, variables);
  const inside = { ...around, commands, variables, isAnalysed: false };
  return commands.some(
    (inner) => collect(script, (report) => checkRemoval(inside, inner, report)).length > 0,
  );
}

/** Reports an `rm` or `rmdir` of something that no rule, hook or mode may approve. */
export function checkRemoval(around: Surroundings, command: Command, report: Report): void {
  const { argv, words, part } = command;
  const at =
    !around.isAnalysed && command.program === "sudo"
      ? (launchedAt(argv, command.programAt) ?? 0)
      : command.programAt;
  const program = baseName(argv[at] ?? "");
  if (SHELLS.has(program) && inlineScriptRemoves(around, command)) report(part, "critical", argv.at(-1));
  if (program !== "rm" && program !== "rmdir") return;
  const args = words.slice(at + 1);
  const isRecursive = args.some(({ value }) => RECURSIVE_OPTION.test(value));
  for (const word of args)
    if (!word.value.startsWith("-") && isCriticalTarget(around, command, word, isRecursive))
      report(word, "critical", word.text);
}
