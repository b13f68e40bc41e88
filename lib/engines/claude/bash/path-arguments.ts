import type { Access } from "../rules/path-rules";
import { words } from "../word-lists";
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

/** After the first operand, Claude Code takes even the value of a `valued` option for an operand. */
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

/** For a program whose first operand is a pattern or a script, unless an option gives it. */
function afterPattern(args: readonly string[], valued: ReadonlySet<string>): string[] {
  const patternFiles = args.flatMap((arg, index) =>
    arg === "-f" || arg === "--file"
      ? args.slice(index + 1, index + 2)
      : (/^--file=(.*)/.exec(arg)?.slice(1) ?? []),
  );
  const optionAt = args.findIndex((arg) => /^(-[ef]$|--(regexp|file)(=|$))/.test(arg));
  const hasPatternOption = optionAt >= 0 && operands(args.slice(0, optionAt), valued).length === 0;
  return [...patternFiles, ...operands(args, valued).slice(hasPatternOption ? 0 : 1)];
}

function orHere(paths: string[]): string[] {
  return paths.length === 0 ? ["."] : paths;
}

function findPaths(args: readonly string[]): string[] {
  const rest = args.filter((arg) => !/^-[HLP]$/.test(arg));
  const firstTest = rest.findIndex((arg) => arg.startsWith("-"));
  const named = rest.filter((_, index) =>
    /^-([acm]?newer|newer[acmB][acmB]|samefile|i?path|i?wholename|i?lname)$/.test(rest[index - 1] ?? ""),
  );
  return orHere([...(firstTest < 0 ? rest : rest.slice(0, firstTest)), ...named]);
}

const GREP_VALUED = words(
  "-e -f -m -A -B -C --regexp --file --include --exclude --exclude-dir --max-count --after-context --before-context --context",
);
const RG_VALUED = words(
  "-e -f -g -t -T -m -r -A -B -C --regexp --file --glob --type --type-not --max-count --max-depth --replace --after-context --before-context --context",
);

function grepPaths(args: readonly string[]): string[] {
  const paths = afterPattern(args, GREP_VALUED);
  return args.some((arg) => /^(-[rR]|--recursive)$/.test(arg)) ? orHere(paths) : paths;
}

function gitPaths([subcommand, ...args]: readonly string[]): string[] {
  if (subcommand === "diff") return operands(args);
  return subcommand === "grep" ? afterPattern(args, GREP_VALUED) : [];
}

const CUT_VALUED = words(
  "-d -f -b -c --delimiter --delimiters --fields --bytes --characters --output-delimiter",
);
const AWK_VALUED = words("-F -v -f -e");
const JQ_VALUED = words("--arg --argjson --indent");

function jqPaths(args: readonly string[]): string[] {
  return operands(args.filter((_, index) => !JQ_VALUED.has(args[index - 1] ?? ""))).slice(1);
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

export function pathArgumentsOf(program: string, args: readonly string[]): PathArguments | undefined {
  if (WRITERS.has(program))
    return {
      access: "Edit",
      paths: operands(args).filter(
        (path) => program !== "tee" || !/^\/dev\/(null|stdout|stderr|tty)$/.test(path),
      ),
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
