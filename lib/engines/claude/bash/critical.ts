import { parseShell } from "../../../shell/bash/parse";
import { isWithin, resolvePath } from "../../../shell/paths";
import type { Word } from "../../../shell/bash/syntax";
import { because } from "../causes";
import { commandsOf, type Command } from "./command";
import type { Obstacle } from "./obstacle";
import type { Line } from "./part";
import { knownText, setVariables } from "./variables";
import { baseName, launchedAt } from "./wrappers";

const MOUNT =
  /^\/(Volumes\/[^/]+(\/[^/]+)?|System\/Volumes(\/[^/]+){0,2}|(run\/)?media(\/[^/]+){0,3}|mnt\/([^/]+|[a-z]\/[^/]+))$/;
const TOP_LEVEL =
  "bin|boot|dev|etc|home|lib|lib64|media|mnt|opt|proc|root|run|sbin|srv|sys|tmp|usr|var|Users|Library|System|Applications";
/** With the variable empty, these name the root or a folder in it. */
const AFTER_VARIABLE = new RegExp(String.raw`^\$(\w+|\{\w+\})/($|[*$]|(${TOP_LEVEL})/?\*?$)`);
const SUBSTITUTION = /\$\([^]*\)|`[^]*`/;
const SHELLS = /^(ba|z|da|k)?sh$/;

/** On a line that is not analysed, the search for removals is coarser, and looks behind `sudo` too. */
type Surroundings = Pick<Line, "compiled" | "commands" | "variables" | "change" | "isAnalysed">;

function isCriticalPath(
  { compiled, change }: Surroundings,
  command: Command,
  target: string,
  isRecursive: boolean,
): boolean {
  const { context, directories } = compiled;
  const isRelative = !/^[/~]/.test(target);
  const isSweep = /(^|\/)\*+\/?$/.test(target);
  const isLost = change !== undefined && isRelative && !change.directoryOf(command, true);
  if (isLost) return isSweep || /^\.\.?(\/\.\.)*\/?$/.test(target);
  // Deep globs could reach anything, by way of links.
  if (isSweep && (/\*\/$|\*\/\*+$/.test(target) || target.startsWith("../"))) return true;
  const cwd = change?.target ?? context.cwd;
  const path = resolvePath(isSweep ? target.replace(/\*+$/, ".") : target, {
    home: context.home,
    cwd: isRelative ? cwd : "/",
  });
  if (/^\/[^/]*$/.test(path) || path === context.home || ((isRecursive || isSweep) && MOUNT.test(path)))
    return true;
  return [context.cwd, ...(isSweep ? [cwd, ...directories] : [])].some((directory) =>
    isWithin(directory, path),
  );
}

/** The target with every variable filled in that the line or the shell is known to set. */
function fillIn({ compiled: { context }, commands, variables }: Surroundings, word: Word): string {
  const holdsHere = (name: string): boolean =>
    commands.some(({ part }) =>
      part.assignments.some((each) => each.name === name && /^\$(\(pwd\)|PWD)$/.test(each.value.value)),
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
  if (word.expansions.length === 0 || !/[$`]/.test(target))
    return isCriticalPath(around, command, target, isRecursive);
  if (AFTER_VARIABLE.test(target)) return true;
  const before = target.replace(SUBSTITUTION, "");
  if (before === target || !/[)`]$/.test(target)) return false;
  return before === ""
    ? isRecursive
    : before.endsWith("/") && isCriticalPath(around, command, before, isRecursive);
}

function inlineScriptRemoves(around: Surroundings, { args }: Command): boolean {
  const script = args[args.findIndex((arg) => /^-\w*c$/.test(arg)) + 1];
  if (script === undefined || script === args[0] || !script.includes("rm")) return false;
  const parsed = parseShell(script);
  const variables = setVariables(parsed);
  const commands = commandsOf(script, parsed, around.compiled.context.home, variables);
  return commands.some((inner) =>
    findCriticalRemoval({ ...around, commands, variables, isAnalysed: false }, inner),
  );
}

/** An `rm` or `rmdir` of something that no rule, hook or mode may approve. */
export function findCriticalRemoval(around: Surroundings, command: Command): Obstacle | undefined {
  const { argv, words, part } = command;
  const at =
    !around.isAnalysed && command.program === "sudo"
      ? (launchedAt(argv, command.programAt) ?? 0)
      : command.programAt;
  const program = baseName(argv[at] ?? "");
  if (SHELLS.test(program))
    return inlineScriptRemoves(around, command)
      ? { outcome: because("critical", argv.at(-1)), span: part }
      : undefined;
  if (program !== "rm" && program !== "rmdir") return undefined;
  const args = words.slice(at + 1);
  const isRecursive = args.some(({ value }) => /^(-\w*[rR]|--recursive)/.test(value));
  const target = args.find(
    (word) => !word.value.startsWith("-") && isCriticalTarget(around, command, word, isRecursive),
  );
  return target && { outcome: because("critical", target.text), span: target };
}
