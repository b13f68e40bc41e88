import { words } from "../word-lists";
import type { Command } from "./command";
import { ANY_ARGUMENTS, EXACT_LINES, KNOWN_OPTIONS, TAKES_WILDCARDS, type Options } from "./read-only-table";
import { isReadOnlySed, isSimpleSedEdit } from "./sed";

/** The operands, if every option is a known one. */
function operandsAfter(
  { plain, valued, numeric }: Options,
  program: string,
  args: readonly string[],
): string[] | undefined {
  const operands: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? "";
    if (arg === "--") return [...operands, ...args.slice(index + 1)];
    const [, name, attached] = /^(-[\w-][^=]*)(?:=(.*))?$/s.exec(arg) ?? [];
    if (name === undefined) operands.push(arg);
    else if (valued.has(name) || numeric.has(name)) {
      const value = attached ?? args[++index];
      const isFine = numeric.has(name)
        ? /^\d+$/.test(value ?? "")
        : value !== undefined && (!/^-./.test(value) || (program === "git" && name === "--sort"));
      if (!isFine) return undefined;
    } else if (attached !== undefined || !isPlainOption(name, plain, numeric, program)) return undefined;
  }
  return operands;
}

function isPlainOption(
  name: string,
  plain: ReadonlySet<string>,
  numeric: ReadonlySet<string>,
  program: string,
): boolean {
  if (plain.has(name) || (program === "git" && /^-\d+$/.test(name))) return true;
  if (/^(.?grep|rg)$/.test(program) && /^-.\d+$/.test(name) && numeric.has(name.slice(0, 2))) return true;
  return !name.startsWith("--") && [...name.slice(1)].every((letter) => plain.has(`-${letter}`));
}

/** Even in quotes, these keep a command with a table of options off the list. */
function looksExpandable(arg: string): boolean {
  return /[$`]/.test(arg) || (arg.includes("{") && /,|\.\./.test(arg));
}

const XARGS_TARGETS = words("echo printf wc grep egrep fgrep head tail");
const listsOnly = (operands: readonly string[], args: readonly string[]): boolean =>
  operands.length === 0 || args.some((arg) => /^(--list|-\w*l\w*|--(no-)?merged)$/.test(arg));
const noOperands = (operands: readonly string[]): boolean => operands.length === 0;

/** Commands that an operand turns from reading into something else. */
const OPERAND_LIMITS = new Map<string, (operands: readonly string[], args: readonly string[]) => boolean>([
  ["git branch", listsOnly],
  ["git tag", listsOnly],
  ["git remote", noOperands],
  ["git remote show", (operands, args) => operands.length === 1 && args.includes("-n")],
  ["git ls-remote", noOperands],
  ["git reflog", ([first]) => first === undefined || first === "show" || first === "list"],
  ["hostname", noOperands],
  ["arch", noOperands],
  ["ss", noOperands],
  ["date", (operands) => operands.every((operand) => operand.startsWith("+"))],
  [
    "ps",
    (operands, args) =>
      !operands.some((operand) => /^[a-zA-Z]*e[a-zA-Z]*$/.test(operand)) &&
      !(operands.length > 0 && args.includes("-e")),
  ],
  ["tput", (operands) => !operands.some((operand) => /^(init|reset|clear|flash|[sr]mcup)$/.test(operand))],
  ["man", (operands) => !operands.some((operand) => operand.includes("/"))],
  ["help", (operands) => !operands.some((operand) => operand.includes("/"))],
  ["ifconfig", (operands) => operands.length < 2],
]);

/** Commands whose arguments follow no table of options. */
const SPECIAL = new Map<string, (args: readonly string[]) => boolean>([
  ["sed", (args) => isReadOnlySed(args) && !args.some((arg) => arg.includes("$"))],
  ["cd", (args) => args.length < 2],
  ["find", () => true],
  ["[", () => true],
  ["[[", () => true],
  ["history", (args) => /^\d*$/.test(args.join(" "))],
  [
    "uniq",
    (args) => /^( (-[a-zA-Z]+|--[a-z-]+(=\S+)?|-[fsw] \d+))*$/.test(args.map((arg) => ` ${arg}`).join("")),
  ],
  ["test", (args) => !args.some((arg) => /^-[aovR]$|^--|[$`[]|^==$/.test(arg))],
  ["printf", isReadOnlyPrintf],
  ["jq", isReadOnlyJq],
  [
    "xargs",
    (args) =>
      !args.some(looksExpandable) &&
      XARGS_TARGETS.has(/^(?:(?:-[0rtx]|-[nPL] \d+|-[IdE] \S+) )*(\S+)/.exec(args.join(" "))?.[1] ?? "echo"),
  ],
]);

function isReadOnlyPrintf(args: readonly string[]): boolean {
  const [format = "", ...values] = args[0] === "--" ? args.slice(1) : args;
  if (format.startsWith("-") || args.some((arg) => arg.includes("$"))) return false;
  return !/%[^a-zA-Z%]*[diouxXeEfFgG]/.test(format) || values.every((value) => /^[-+]?[\d.]+$/.test(value));
}

/** Options count only before the filter. */
function isReadOnlyJq(args: readonly string[]): boolean {
  const isValue = (index: number): boolean =>
    /^--(arg|argjson|indent)$/.test(args[index - 1] ?? "") || /^--arg(json)?$/.test(args[index - 2] ?? "");
  const filterAt = args.findIndex((arg, index) => !arg.startsWith("-") && !isValue(index));
  return (
    filterAt >= 0 &&
    !args.slice(filterAt).some((arg) => arg.startsWith("-")) &&
    !args.some((arg) => /^--$|\benv\b|\$ENV\b/.test(arg))
  );
}

function hasKnownOptions(argv: readonly string[]): boolean {
  const length = [3, 2, 1].find(
    (count) => count <= argv.length && KNOWN_OPTIONS.has(argv.slice(0, count).join(" ")),
  );
  const name = argv.slice(0, length).join(" ");
  const options = KNOWN_OPTIONS.get(name);
  if (!options) return false;
  const args = argv.slice(length);
  if (args.some(looksExpandable)) return false;
  // `%G` in a format has git run the program that checks signatures.
  if (argv[0] === "git" && args.some((arg) => arg.includes("%G"))) return false;
  if (/grep$|^rg$/.test(name) && name !== "git grep" && args.some((arg) => arg.includes("\n"))) return false;
  const operands = operandsAfter(options, argv[0] ?? "", args);
  return operands !== undefined && (OPERAND_LIMITS.get(name)?.(operands, args) ?? true);
}

/** The wrappers behind which a command still counts as read-only. */
function isBehindPlainWrappers({ argv, programAt }: Command): boolean {
  return argv
    .slice(0, programAt)
    .every((word) => /^(timeout|command|builtin|noglob|[\d-].*|[A-Z]+)$/.test(word));
}

/** Whether the command is on the built-in list of those that only read. Its paths are checked apart from this. */
export function isReadOnly(command: Command): boolean {
  const { program, args, words, argv, programAt } = command;
  if (!isBehindPlainWrappers(command)) return false;
  if (words.some(({ expansions }) => expansions.some(({ name = "_" }) => !/^[A-Za-z_]/.test(name))))
    return false;
  if (words.some(({ hasGlob }) => hasGlob)) return TAKES_WILDCARDS.has(program);
  if (ANY_ARGUMENTS.has(program)) return true;
  const special = SPECIAL.get(program);
  if (special) return special(args);
  const rest = argv.slice(programAt);
  if (program === "docker" && /^(ps|images)$/.test(args[0] ?? ""))
    return !args.some((arg) => /^(-H|--(host|context|url|connection|config))/.test(arg));
  return (args.length < 2 && EXACT_LINES.has(rest.join(" "))) || hasKnownOptions(rest);
}

/** The same inside `"$(…)"`, where Claude Code takes the command's own double quotes to uncover a wildcard. */
export function isReadOnlyInQuotes(command: Command): boolean {
  const showsWildcard = command.words.some(({ text }) => /^"[^"]*[*?[]/.test(text));
  return isReadOnly(command) && (!showsWildcard || TAKES_WILDCARDS.has(command.program));
}

/** The leading words of every command that can be read-only. */
export const READ_ONLY_NAMES: readonly string[] = [
  ...ANY_ARGUMENTS,
  ...EXACT_LINES,
  ...KNOWN_OPTIONS.keys(),
  ...SPECIAL.keys(),
  "docker ps",
  "docker images",
];

/** The programs that acceptEdits mode approves, on paths inside the working directories. */
export const EDIT_PROGRAMS = words("mkdir touch rm rmdir cp sed");

export function isAcceptedEdit(command: Command): boolean {
  const { program, args, programAt } = command;
  if (!EDIT_PROGRAMS.has(program) || command.argv.slice(0, programAt).includes("env")) return false;
  if (program === "touch")
    return programAt + command.part.assignments.length === 0 && !args.some((arg) => arg.startsWith("-"));
  return program !== "sed" || isSimpleSedEdit(args);
}
