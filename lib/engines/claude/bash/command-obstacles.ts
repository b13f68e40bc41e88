import { byName, words } from "../word-lists";
import { isDynamic, type Command } from "./command";
import { obstacleAt, type Obstacle } from "./obstacle";
import type { Line } from "./part";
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
const FIND_TESTS =
  /^-(i?name|i?path|i?wholename|i?regex|i?lname|printf|type|user|group|newer\w*|perm|size|[acm](time|min)|m..depth)$/;

/** For each program, the index of an argument that makes it run or write something else. */
const RISKY_ARGUMENTS = byName<(args: readonly string[]) => number>({
  find: (args) =>
    args.findIndex((arg, index) => FIND_ACTIONS.has(arg) && !FIND_TESTS.test(args[index - 1] ?? "")),
  jq: (args) =>
    args.findIndex((arg) =>
      /^(-[a-zA-Z]*[fL]|--(from-file|rawfile|slurpfile|library-path|run-tests))|\b(system\s*\(|(include|import)\s*")/.test(
        arg,
      ),
    ),
  "awk gawk mawk nawk": (args) =>
    args.findIndex((arg) => /^-[^Fv-]|^--[a-z]|\bsystem\s*\(|\|&?\s*("|getline)|@(load|include)/.test(arg)),
  "unset read": (args) => args.findIndex(isSensitiveVariable),
  export: (args) => args.findIndex((arg) => /^IFS=|=.*~/.test(arg)),
  "declare typeset local": (args) => args.findIndex((arg) => /^-\w*[niaA]/.test(arg)),
  "test [ [[": (args) =>
    args.findIndex(
      (arg, index) =>
        /^-(eq|ne|[lg][te])$/.test(arg) &&
        ![args[index - 1], args[index + 1]].every((side) => /^-?\d+$/.test(side ?? "")),
    ),
});

/** The index of a wrapper's option that hides the command behind it. */
function unclearWrapperOption({ argv, programAt }: Command): number {
  for (let at = 0; at < argv.length && at <= programAt; at = launchedAt(argv, at) ?? Infinity) {
    const next = argv[at + 1] ?? "";
    const name = argv[at];
    if (name === "env" && /^-(?![iu0v])/.test(next)) return at + 1;
    if (
      name === "timeout" &&
      next !== "" &&
      !/^(\d|-[ksv]|--(foreground|preserve-status|verbose|kill-after|signal))/.test(next)
    )
      return at + 1;
    if ((name === "time" || name === "nohup") && next.startsWith("-")) return at + 1;
    if (name === "nice" && /^-(?!n$|\d+$)/.test(next)) return at + 1;
  }
  return -1;
}

function riskyWord(command: Command): number {
  const { argv, programAt, program, args, words } = command;
  const name = baseName(program);
  if (EVALUATORS.has(program) || (OPAQUE_LAUNCHERS.has(name) && args.length > 0)) return programAt;
  const launched = name === "xargs" ? argv[launchedAt(argv, programAt) ?? -1] : undefined;
  if (launched !== undefined && (EVALUATORS.has(launched) || /^(find|[gmn]?awk|jq)$/.test(launched)))
    return programAt;
  const risky = RISKY_ARGUMENTS.get(name)?.(args) ?? -1;
  if (risky >= 0) return programAt + 1 + risky;
  // An unquoted wildcard could expand to an option, such as a file named -delete.
  if (/^(find|g?awk|test|\[)$/.test(name) && words.some(({ hasGlob }) => hasGlob))
    return words.findIndex(({ hasGlob }) => hasGlob);
  return unclearWrapperOption(command);
}

/** What makes a command that was read in full still impossible for a pattern to vouch for. */
export function findCommandObstacle({ text: line, variables }: Line, command: Command): Obstacle | undefined {
  const { words, argv, part, program, programAt } = command;
  const [first] = words;
  if (!first) return undefined;
  if (program === "" || program.startsWith("-") || KEYWORDS.has(program))
    return obstacleAt(line, words[programAt] ?? first, "unparsed");
  if (first.value === "time" && part.assignments[0]) return obstacleAt(line, part.assignments[0], "syntax");
  const risky = words[riskyWord(command)];
  if (risky)
    return obstacleAt(
      line,
      risky,
      "runs-others",
      risky === words[programAt] ? program : `${program} ${risky.text}`,
    );

  if (!/[\n$`]|environ/.test(part.text)) return undefined;
  for (const [index, word] of words.entries()) {
    if (word.expansions.length === 0 && /\n[ \t]*#/.test(word.value))
      return obstacleAt(line, word, "hidden-comment");
    if (/\/proc\/.*\/environ/.test(argv[index] ?? "")) return obstacleAt(line, word, "reads-environment");
    const filledIn = word.expansions.find(({ name }) => knownText(variables, name) !== undefined);
    if (filledIn) return obstacleAt(line, filledIn, "set-variable");
    const decidesMeaning =
      index === programAt || word.value.startsWith("-") || NEEDS_KNOWN_ARGUMENTS.has(program);
    if (decidesMeaning && isDynamic(word))
      return obstacleAt(
        line,
        word,
        word.expansions[0]?.kind === "substitution" ? "substitution" : "variable",
      );
  }
  return undefined;
}
