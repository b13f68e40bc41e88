import { byName, words } from "../word-lists";
import { isDynamic, type Command } from "./command";
import type { Report } from "./marked";
import type { ShellLine } from "./shell-line";
import { AWK_RUNS_CODE } from "./text-checks";
import { isSensitiveVariable, knownText } from "./variables";
import { baseName, launchedAt } from "./wrappers";

/** Built-ins that run text as commands, or change what later commands mean. */
const EVALUATORS = words(`
  eval source . exec trap enable alias hash let mapfile readarray bind complete nocorrect coproc
  zmodload emulate autoload shopt`);

/** Programs that start another in a way that Claude Code does not follow. */
const OPAQUE_LAUNCHERS = words(
  "watch setsid ionice flock strace ltrace chrt taskset script nsenter unshare sandbox-exec",
);

const KEYWORDS = words("if then elif else fi while until for in do done case esac function select");

/** Programs that an unknown argument could turn into running something. */
const NEEDS_KNOWN_ARGUMENTS = words("printf export declare typeset local find awk gawk");

const FIND_ACTIONS = words(
  "-exec -execdir -ok -okdir -delete -rm -fprint -fprint0 -fprintf -fls -files0-from",
);
/** The tests of `find` that take a value, as in `-name -delete`. */
const FIND_TESTS =
  /^-(i?name|i?path|i?wholename|i?regex|i?lname|printf|type|user|group|newer\w*|perm|size|[acm](time|min)|m..depth)$/;
const JQ_LOADS_CODE =
  /^(-[a-zA-Z]*[fL]|--(from-file|rawfile|slurpfile|library-path|run-tests))|\b(system\s*\(|(include|import)\s*")/;
const AWK_OPTION = /^-[^Fv-]|^--[a-z]/;
const SETS_IFS_OR_HAS_TILDE = /^IFS=|=.*~/;
/** A reference, an integer or an array, each of which evaluates what is assigned to it. */
const EVALUATING_ATTRIBUTE = /^-\w*[niaA]/;
const NUMERIC_COMPARISONS = words("-eq -ne -lt -le -gt -ge");
const INTEGER = /^-?\d+$/;

/** For each program, whether an argument makes it run or write something else. */
const RISKY_ARGUMENTS = byName<(arg: string, before: string, after: string) => boolean>({
  find: (arg, before) => FIND_ACTIONS.has(arg) && !FIND_TESTS.test(before),
  jq: (arg) => JQ_LOADS_CODE.test(arg),
  "awk gawk mawk nawk": (arg) => AWK_OPTION.test(arg) || AWK_RUNS_CODE.test(arg),
  "unset read": (arg) => isSensitiveVariable(arg),
  export: (arg) => SETS_IFS_OR_HAS_TILDE.test(arg),
  "declare typeset local": (arg) => EVALUATING_ATTRIBUTE.test(arg),
  "test [ [[": (arg, before, after) =>
    NUMERIC_COMPARISONS.has(arg) && !(INTEGER.test(before) && INTEGER.test(after)),
});

/** For each wrapper, a first argument that hides the command behind it. */
const UNCLEAR_WRAPPER_OPTIONS = byName({
  env: /^-(?![iu0v])/,
  timeout: /^(?!$|\d|-[ksv]|--(foreground|preserve-status|verbose|kill-after|signal))/,
  "time nohup": /^-/,
  nice: /^-(?!n$|\d+$)/,
});

/** Programs that xargs could hand a risky argument. */
const RISKY_BEHIND_XARGS = words("find awk gawk mawk nawk jq");

/** Programs for which an unquoted wildcard could expand to an option, such as a file named `-delete`. */
const RISKY_WITH_WILDCARD = words("find awk gawk test [");

const MAY_HAVE_ODD_WORDS = /[\n$`]|environ/;
const COMMENT_LINE = /\n[ \t]*#/;
const PROCESS_ENVIRONMENT = /\/proc\/.*\/environ/;

function runsOthersItself({ argv, programAt, program, args }: Command): boolean {
  const name = baseName(program);
  if (EVALUATORS.has(program) || (OPAQUE_LAUNCHERS.has(name) && args.length > 0)) return true;
  const launched = name === "xargs" ? argv[launchedAt(argv, programAt) ?? -1] : undefined;
  return launched !== undefined && (EVALUATORS.has(launched) || RISKY_BEHIND_XARGS.has(launched));
}

/** Reports each word that could make the command run something else. */
function checkRiskyWords(command: Command, report: Report): void {
  const { argv, programAt, program, args, words } = command;
  const reportAt = (index: number): void => {
    const word = words[index];
    if (word) report(word, "runs-others", index === programAt ? program : `${program} ${word.text}`);
  };
  const name = baseName(program);
  if (runsOthersItself(command)) reportAt(programAt);
  const isRisky = RISKY_ARGUMENTS.get(name);
  if (isRisky)
    for (const [index, arg] of args.entries())
      if (isRisky(arg, args[index - 1] ?? "", args[index + 1] ?? "")) reportAt(programAt + 1 + index);
  if (RISKY_WITH_WILDCARD.has(name))
    for (const [index, word] of words.entries()) if (word.hasGlob) reportAt(index);
  for (let at = 0; at < argv.length && at <= programAt; at = launchedAt(argv, at) ?? Infinity)
    if (UNCLEAR_WRAPPER_OPTIONS.get(argv[at] ?? "")?.test(argv[at + 1] ?? "")) reportAt(at + 1);
}

function checkOddWords(
  { variables }: ShellLine,
  { words, argv, program, programAt }: Command,
  report: Report,
): void {
  for (const [index, word] of words.entries()) {
    if (word.expansions.length === 0 && COMMENT_LINE.test(word.value)) report(word, "hidden-comment");
    if (PROCESS_ENVIRONMENT.test(argv[index] ?? "")) report(word, "reads-environment");
    const filledIn = word.expansions.filter(({ name }) => knownText(variables, name) !== undefined);
    for (const expansion of filledIn) report(expansion, "set-variable");
    const decidesMeaning =
      index === programAt || word.value.startsWith("-") || NEEDS_KNOWN_ARGUMENTS.has(program);
    if (decidesMeaning && filledIn.length === 0 && isDynamic(word))
      report(word, word.expansions[0]?.kind === "substitution" ? "substitution" : "variable");
  }
}

/** Reports what no pattern can vouch for in a command, even once it has been read in full. */
export function checkCommand(line: ShellLine, command: Command, report: Report): void {
  const { words, part, program, programAt } = command;
  const [first] = words;
  if (!first) return;
  if (program === "" || program.startsWith("-") || KEYWORDS.has(program))
    report(words[programAt] ?? first, "unparsed");
  if (first.value === "time" && part.assignments[0]) report(part.assignments[0], "syntax");
  checkRiskyWords(command, report);
  if (MAY_HAVE_ODD_WORDS.test(part.text)) checkOddWords(line, command, report);
}
