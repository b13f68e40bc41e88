import type { Access } from "../rules/path-rules";
import { words } from "../word-lists";
import { JQ_VALUE_COUNTS } from "./read-only-table";
import { isReadOnlySed, readSed } from "./sed";

/** The paths that a command names, as far as Claude Code knows the command. */
export interface PathArguments {
  readonly access: Access;
  readonly paths: readonly string[];
}

/** Programs whose every operand is a file to read. */
const READERS = words(`
  cat head tail wc sort uniq diff cmp comm column nl tac rev od hexdump strings md5sum sha1sum sha256sum base64
  file stat fmt fold expand unexpand pr tsort numfmt`);

const WRITERS = words("mkdir touch rm rmdir cp mv tee");

/**
 * The arguments that are not options.
 * Oddity "late-option-value-is-path": the value of a `valued` option is skipped only before the first operand,
 * so the `3` is taken for a file in `grep TODO -A 3 notes.txt`, and not in `grep -A 3 TODO notes.txt`.
 */
function operands(args: readonly string[], valued?: ReadonlySet<string>): string[] {
  const found: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? "";
    if (arg === "--") return [...found, ...args.slice(index + 1)];
    if (valued?.has(arg) && found.length === 0) index++;
    else if (!arg.startsWith("-")) found.push(arg);
  }
  return found;
}

const ATTACHED_PATTERN_FILE = /^--file=(.*)/;
const PATTERN_OPTION = /^(-[ef]$|--(regexp|file)(=|$))/;

/** The files of a program whose first operand is a pattern (`grep TODO a`), unless an option gives it (`grep -e TODO a`). */
function afterPattern(args: readonly string[], valued: ReadonlySet<string>): string[] {
  const patternFiles = args.flatMap((arg, index) =>
    arg === "-f" || arg === "--file"
      ? args.slice(index + 1, index + 2)
      : (ATTACHED_PATTERN_FILE.exec(arg)?.slice(1) ?? []),
  );
  const optionAt = args.findIndex((arg) => PATTERN_OPTION.test(arg));
  const hasPatternOption = optionAt >= 0 && operands(args.slice(0, optionAt), valued).length === 0;
  return [...patternFiles, ...operands(args, valued).slice(hasPatternOption ? 0 : 1)];
}

/** Given no path, `ls` and its like read the directory that they run in. */
function orHere(paths: string[]): string[] {
  return paths.length === 0 ? ["."] : paths;
}

const FIND_LINK_OPTIONS = words("-H -L -P");
/** Tests whose value counts as a path too, as in `find . -newer /etc/hosts`. */
const FIND_PATH_TEST = /^-([acm]?newer|newer[acmB][acmB]|samefile|i?path|i?wholename|i?lname)$/;

function findPaths(args: readonly string[]): string[] {
  const rest = args.filter((arg) => !FIND_LINK_OPTIONS.has(arg));
  const firstTest = rest.findIndex((arg) => arg.startsWith("-"));
  const named = rest.filter((_, index) => FIND_PATH_TEST.test(rest[index - 1] ?? ""));
  return orHere([...(firstTest < 0 ? rest : rest.slice(0, firstTest)), ...named]);
}

const GREP_RECURSIVE = words("-r -R --recursive");
const GREP_VALUED = words(
  "-e -f -m -A -B -C --regexp --file --include --exclude --exclude-dir --max-count --after-context --before-context --context",
);
const RG_VALUED = words(
  "-e -f -g -t -T -m -r -A -B -C --regexp --file --glob --type --type-not --max-count --max-depth --replace --after-context --before-context --context",
);

function grepPaths(args: readonly string[]): string[] {
  const paths = afterPattern(args, GREP_VALUED);
  return args.some((arg) => GREP_RECURSIVE.has(arg)) ? orHere(paths) : paths;
}

function gitPaths([subcommand, ...args]: readonly string[]): string[] {
  if (subcommand === "diff") return operands(args);
  return subcommand === "grep" ? afterPattern(args, GREP_VALUED) : [];
}

const CUT_VALUED = words(
  "-d -f -b -c --delimiter --delimiters --fields --bytes --characters --output-delimiter",
);
const AWK_VALUED = words("-F -v -f -e");

/** Only an option's first value is skipped, so in `jq --arg a b . data.json` the filter `.` counts as a path too. */
function jqPaths(args: readonly string[]): string[] {
  return operands(args.filter((_, index) => !JQ_VALUE_COUNTS.has(args[index - 1] ?? ""))).slice(1);
}

const READ_PATHS = new Map<string, (args: readonly string[]) => string[]>([
  ["ls", (args) => orHere(operands(args))],
  ["cd", (args) => (args.length === 0 ? ["~"] : operands(args))],
  ["cut", (args) => operands(args, CUT_VALUED)],
  ["paste", (args) => operands(args, CUT_VALUED)],
  ["find", findPaths],
  ["grep", grepPaths],
  ["egrep", grepPaths],
  ["fgrep", grepPaths],
  ["rg", (args) => orHere(afterPattern(args, RG_VALUED))],
  ["jq", jqPaths],
  ["awk", (args) => afterPattern(args, AWK_VALUED)],
  ["gawk", (args) => afterPattern(args, AWK_VALUED)],
  ["man", (args) => args.filter((arg) => arg.includes("/"))],
  ["git", gitPaths],
]);

/** What `tee` may write to without changing a file. */
const OUTPUT_DEVICES = words("/dev/null /dev/stdout /dev/stderr /dev/tty");

export function pathArgumentsOf(program: string, args: readonly string[]): PathArguments | undefined {
  if (WRITERS.has(program))
    return {
      access: "Edit",
      paths: operands(args).filter((path) => program !== "tee" || !OUTPUT_DEVICES.has(path)),
    };
  if (program === "sed") {
    const { files } = readSed(args);
    return {
      access: isReadOnlySed(args) && !files.some((file) => file.includes("*")) ? "Read" : "Edit",
      paths: files,
    };
  }
  const paths = READERS.has(program) ? operands(args) : READ_PATHS.get(program)?.(args);
  return paths && { access: "Read", paths: paths.filter((path) => path !== "/dev/stdin") };
}
