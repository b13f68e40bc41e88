import { words } from "../word-lists";
import type { Command } from "./command";
import {
  ANY_ARGUMENTS,
  EXACT_LINES,
  JQ_VALUE_COUNTS,
  KNOWN_OPTIONS,
  knownOptionsOf,
  TAKES_WILDCARDS,
  type Options,
} from "./read-only-table";
import { isReadOnlySed, isSimpleSedEdit } from "./sed";

/** `-n` or `--format=short`. */
const OPTION_AND_VALUE = /^(-[\w-][^=]*)(?:=(.*))?$/s;
const LOOKS_LIKE_OPTION = /^-./;
const WHOLE_NUMBER = /^\d+$/;
/** The `-5` of `git log -5`. */
const COUNT_OPTION = /^-\d+$/;
/** The `-A3` of `grep -A3`. */
const OPTION_WITH_NUMBER = /^-.\d+$/;
const SEARCH_PROGRAMS = words("grep egrep fgrep pgrep rg");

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
    const [, name, attached] = OPTION_AND_VALUE.exec(arg) ?? [];
    if (name === undefined) operands.push(arg);
    else if (valued.has(name) || numeric.has(name)) {
      const value = attached ?? args[++index];
      // A value may begin with a dash only in `git branch --sort -committerdate` and its like.
      const isFine = numeric.has(name)
        ? WHOLE_NUMBER.test(value ?? "")
        : value !== undefined && (!LOOKS_LIKE_OPTION.test(value) || (program === "git" && name === "--sort"));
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
  if (plain.has(name) || (program === "git" && COUNT_OPTION.test(name))) return true;
  if (SEARCH_PROGRAMS.has(program) && OPTION_WITH_NUMBER.test(name) && numeric.has(name.slice(0, 2)))
    return true;
  return !name.startsWith("--") && [...name.slice(1)].every((letter) => plain.has(`-${letter}`));
}

const DOLLAR_OR_BACKTICK = /[$`]/;

/** Text that the shell would expand if it were unquoted. Quotes do not help: `grep 'end$' a` is not read-only. */
function looksExpandable(arg: string): boolean {
  return DOLLAR_OR_BACKTICK.test(arg) || (arg.includes("{") && (arg.includes(",") || arg.includes("..")));
}

const GIT_LISTING_OPTION = /^(--list|-\w*l\w*|--(no-)?merged)$/;
/** `ps auxe` prints each process's environment. */
const PS_ENVIRONMENT_LETTERS = /^[a-zA-Z]*e[a-zA-Z]*$/;
const TPUT_SCREEN_CHANGES = words("init reset clear flash smcup rmcup");

const listsOnly = (operands: readonly string[], args: readonly string[]): boolean =>
  operands.length === 0 || args.some((arg) => GIT_LISTING_OPTION.test(arg));
const noOperands = (operands: readonly string[]): boolean => operands.length === 0;
const noPaths = (operands: readonly string[]): boolean => !operands.some((operand) => operand.includes("/"));

/** Commands that only read with certain operands: `git branch` lists branches, and `git branch fix` creates one. */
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
      !operands.some((operand) => PS_ENVIRONMENT_LETTERS.test(operand)) &&
      !(operands.length > 0 && args.includes("-e")),
  ],
  ["tput", (operands) => !operands.some((operand) => TPUT_SCREEN_CHANGES.has(operand))],
  ["man", noPaths],
  ["help", noPaths],
  ["ifconfig", (operands) => operands.length < 2],
]);

const NUMBER_OR_NOTHING = /^\d*$/;
/** Options and no file, each after a space. In `uniq a b`, the second file would be written. */
const ONLY_UNIQ_OPTIONS = /^( (-[a-zA-Z]+|--[a-z-]+(=\S+)?|-[fsw] \d+))*$/;
/** What makes `test` more than one simple check, as in `test -v name` or `test a -o b`. */
const COMPLEX_TEST_ARGUMENT = /^-[aovR]$|^--|[$`[]|^==$/;

/** Commands whose arguments follow no table of options. */
const SPECIAL = new Map<string, (args: readonly string[]) => boolean>([
  ["sed", (args) => isReadOnlySed(args) && !args.some((arg) => arg.includes("$"))],
  ["cd", (args) => args.length < 2],
  ["find", () => true],
  ["[", () => true],
  ["[[", () => true],
  ["history", (args) => NUMBER_OR_NOTHING.test(args.join(" "))],
  ["uniq", (args) => ONLY_UNIQ_OPTIONS.test(args.map((arg) => ` ${arg}`).join(""))],
  ["test", (args) => !args.some((arg) => COMPLEX_TEST_ARGUMENT.test(arg))],
  ["printf", isReadOnlyPrintf],
  ["jq", isReadOnlyJq],
  ["xargs", isReadOnlyXargs],
]);

const XARGS_TARGETS = words("echo printf wc grep egrep fgrep head tail");
/** The `wc` of `xargs -0 -n 1 wc`. */
const PROGRAM_AFTER_XARGS_OPTIONS = /^(?:(?:-[0rtx]|-[nPL] \d+|-[IdE] \S+) )*(\S+)/;

function isReadOnlyXargs(args: readonly string[]): boolean {
  if (args.some(looksExpandable)) return false;
  return XARGS_TARGETS.has(PROGRAM_AFTER_XARGS_OPTIONS.exec(args.join(" "))?.[1] ?? "echo");
}

/** `%d`, `%5.2f` and their like. */
const NUMERIC_FORMAT = /%[^a-zA-Z%]*[diouxXeEfFgG]/;
const DECIMAL_NUMBER = /^[-+]?[\d.]+$/;

function isReadOnlyPrintf(args: readonly string[]): boolean {
  const [format = "", ...values] = args[0] === "--" ? args.slice(1) : args;
  if (format.startsWith("-") || args.some((arg) => arg.includes("$"))) return false;
  return !NUMERIC_FORMAT.test(format) || values.every((value) => DECIMAL_NUMBER.test(value));
}

const JQ_ENVIRONMENT = /\benv\b|\$ENV\b/;

/** Oddity "jq-option-after-filter": `jq -r .name a.json` is read-only, and `jq .name -r a.json` is not. */
function isReadOnlyJq(args: readonly string[]): boolean {
  const valuesTakenAt = (index: number): number => JQ_VALUE_COUNTS.get(args[index] ?? "") ?? 0;
  const isValue = (index: number): boolean => valuesTakenAt(index - 1) >= 1 || valuesTakenAt(index - 2) >= 2;
  const filterAt = args.findIndex((arg, index) => !arg.startsWith("-") && !isValue(index));
  return (
    filterAt >= 0 &&
    !args.slice(filterAt).some((arg) => arg.startsWith("-")) &&
    // An option's last value is taken for another option if it looks like one.
    !args.some(
      (arg, index) => valuesTakenAt(index) > 0 && args[index + valuesTakenAt(index)]?.startsWith("-"),
    ) &&
    !args.some((arg) => arg === "--" || JQ_ENVIRONMENT.test(arg))
  );
}

const PROGRAMS_WITH_KNOWN_OPTIONS = new Set([...KNOWN_OPTIONS.keys()].map((name) => name.split(" ")[0]));

function hasKnownOptions(argv: readonly string[]): boolean {
  if (!PROGRAMS_WITH_KNOWN_OPTIONS.has(argv[0])) return false;
  const length = [3, 2, 1].find(
    (count) => count <= argv.length && KNOWN_OPTIONS.has(argv.slice(0, count).join(" ")),
  );
  const name = argv.slice(0, length).join(" ");
  const options = knownOptionsOf(name);
  if (!options) return false;
  const args = argv.slice(length);
  if (args.some(looksExpandable)) return false;
  // `git log --format=%G?` starts the program that checks signatures.
  if (argv[0] === "git" && args.some((arg) => arg.includes("%G"))) return false;
  if (SEARCH_PROGRAMS.has(name) && args.some((arg) => arg.includes("\n"))) return false;
  const operands = operandsAfter(options, argv[0] ?? "", args);
  return operands !== undefined && (OPERAND_LIMITS.get(name)?.(operands, args) ?? true);
}

const READ_ONLY_WRAPPERS = words("timeout command builtin noglob");
/** An option, a duration or a signal, as in `timeout -s KILL 5`. */
const WRAPPER_ARGUMENT = /^([\d-].*|[A-Z]+)$/;

/** `timeout 5 ls` still counts as read-only, and `nice ls` does not. */
function hasOnlyReadOnlyWrappers({ argv, programAt }: Command): boolean {
  return argv
    .slice(0, programAt)
    .every((word) => READ_ONLY_WRAPPERS.has(word) || WRAPPER_ARGUMENT.test(word));
}

/** Not a special parameter, such as the `?` of `$?`. */
const ORDINARY_VARIABLE = /^[A-Za-z_]/;
const DOCKER_LISTINGS = words("ps images");
/** Options that point docker at another daemon. */
const DOCKER_CONNECTION_OPTION = /^(-H|--(host|context|url|connection|config))/;

/** Whether the command is on the built-in list of those that only read. Its paths are checked apart from this. */
export function isReadOnly(command: Command): boolean {
  const { program, args, words, argv, programAt } = command;
  if (!hasOnlyReadOnlyWrappers(command)) return false;
  if (words.some(({ expansions }) => expansions.some(({ name = "_" }) => !ORDINARY_VARIABLE.test(name))))
    return false;
  if (words.some(({ hasGlob }) => hasGlob)) return TAKES_WILDCARDS.has(program);
  if (ANY_ARGUMENTS.has(program)) return true;
  const special = SPECIAL.get(program);
  if (special) return special(args);
  return isReadOnlyArgv(argv.slice(programAt));
}

/** The same by the tables of options alone, which PowerShell shares for git and docker. */
export function isReadOnlyArgv(rest: readonly string[]): boolean {
  const [program, ...args] = rest;
  if (program === "docker" && DOCKER_LISTINGS.has(args[0] ?? ""))
    return !args.some((arg) => DOCKER_CONNECTION_OPTION.test(arg));
  return (args.length < 2 && EXACT_LINES.has(rest.join(" "))) || hasKnownOptions(rest);
}

const WILDCARD_IN_DOUBLE_QUOTES = /^"[^"]*[*?[]/;

/**
 * The same for a command inside `"$(…)"`. Oddity "quotes-uncover-wildcard": there, Claude Code treats a wildcard in double quotes as unquoted,
 * so the `find` in `echo "found: $(find . -name "*.ts")"` is not read-only.
 */
export function isReadOnlyInQuotes(command: Command): boolean {
  const showsWildcard = command.words.some(({ text }) => WILDCARD_IN_DOUBLE_QUOTES.test(text));
  return isReadOnly(command) && (!showsWildcard || TAKES_WILDCARDS.has(command.program));
}

/** The leading words of every command that can be read-only. */
export const READ_ONLY_NAMES: readonly string[] = [
  ...ANY_ARGUMENTS,
  ...EXACT_LINES,
  ...KNOWN_OPTIONS.keys(),
  ...SPECIAL.keys(),
  ...[...DOCKER_LISTINGS].map((listing) => `docker ${listing}`),
];

/** The programs that acceptEdits mode approves, on paths inside the working directories. */
const EDIT_PROGRAMS = words("mkdir touch rm rmdir cp sed");

export function isAcceptedEdit(command: Command): boolean {
  const { program, args, programAt } = command;
  if (!EDIT_PROGRAMS.has(program) || command.argv.slice(0, programAt).includes("env")) return false;
  // Oddity "touch-without-options".
  if (program === "touch")
    return programAt + command.part.assignments.length === 0 && !args.some((arg) => arg.startsWith("-"));
  return program !== "sed" || isSimpleSedEdit(args);
}
