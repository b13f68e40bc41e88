import type { Assignment, ConstructKind, Part } from "../../../shell/bash/syntax";
import { heredocText, type Command } from "../bash/command";
import { opensInPlace } from "../bash/directory";
import type { BashFacts } from "../bash/facts";
import type { MarkedOutcome } from "../bash/marked";
import { baseName, isToleratedAssignment } from "../bash/wrappers";
import { isCausedBy } from "../causes";
import { words } from "../word-lists";

// Claude Code does not leave every line to the sandbox. It has one test for a line that it can read in full, and
// another for one with expansions. A line that fails takes the usual route. Both were found by recording.

const REMOVERS = words("rm rmdir");
const NETWORK_DEVICE = /^\/dev\/(tcp|udp)\//;
const ANOTHER_HOME = /^~[^/]/;
const OPTION_WITH_VALUE = /^"?--[\w-]+=/;
const TESTS = words("test [");
/** Programs that an unknown argument could turn into doing something else. */
const NEED_KNOWN_ARGUMENTS = words(
  "rm rmdir printf export declare typeset local readonly read unset set shift wait getopts exit find awk gawk jq test [ [[",
);
const SIMPLE_CONSTRUCTS: readonly ConstructKind[] = [
  "pipeline",
  "substitution",
  "background",
  "negation",
  "time",
];
const RUNS_IN_HEREDOC = /`|\$\(/;
const NOT_PLAIN = /[^\w./:-]|^$/g;
const CONTINUED_AFTER_FIRST = /^[^&]*&&\s*\\\n/;
const INTERPRETER = /^(python[\d.]*|node|perl|ruby)$/;
const HAS_EQUALS_SIGN = /^(?!-).*=/s;
const ONE_WORD_THEN_EQUALS = /^(?!-)\s*[^\s=]*\s*=/;
const BRACE_OR_BLANK = /[{}\s]/;
const HEREDOC_OR_SUBSTITUTION = /<<|\$\(|`/;
const QUOTE = /['"]/;
const HARMLESS_SYNTAX = /^\$['"]|&-$/;

/** `a=b`, which a wrapper or `make` could take for a variable. An interpreter's script counts only if it begins so. */
export function hasAssignmentLikeWord({ argv, program }: Command): boolean {
  const shape = INTERPRETER.test(baseName(program)) ? ONE_WORD_THEN_EQUALS : HAS_EQUALS_SIGN;
  return argv.some((word) => shape.test(word) && !isToleratedAssignment(word));
}

export const HAS_EQUALS = "one of its arguments has a `=`, and could set a variable";

function whyNotReadLine({ line, unvouched, compiled }: BashFacts): string | undefined {
  const { commands, script, cd } = line;
  const isExcused = ({ outcome }: MarkedOutcome): boolean =>
    isCausedBy(outcome, "hidden-comment") ||
    (isCausedBy(outcome, "substitution") && OPTION_WITH_VALUE.test(outcome.detail ?? "")) ||
    (isCausedBy(outcome, "runs-others") &&
      TESTS.has(outcome.detail?.split(" ")[0] ?? "") &&
      !outcome.detail?.includes(" -"));
  if (!unvouched.every(isExcused)) return "no pattern can vouch for it";
  const isInGroup = ({ within }: Pick<Part, "within">): boolean =>
    within.some(({ kind }) => kind === "subshell");
  const isOddGroup =
    script.constructs.some((one) => one.kind === "background" && isInGroup(one)) ||
    commands.some(
      ({ part }, index) =>
        part.operator === ";" && isInGroup(part) && commands[index - 1]?.part.within[0] === part.within[0],
    );
  const isContinuedAfterCd =
    opensInPlace(commands, compiled.context) && CONTINUED_AFTER_FIRST.test(line.text);
  const isOddProgram = commands.some(
    ({ program, argv }) => program.startsWith("{") || (argv[0] === "time" && program === "["),
  );
  if (isOddGroup || isOddProgram || isContinuedAfterCd) return "the sandbox's own check cannot read it";
  if (commands.some(({ words }) => words.some(({ text }) => ANOTHER_HOME.test(text))))
    return "it names another home";
  if (
    script.constructs.some(({ kind }) => kind === "for") ||
    commands.some(({ program }) => program === "read")
  )
    return "it sets a variable";
  if (cd && commands.some(({ program }) => REMOVERS.has(baseName(program))))
    return "it removes files after a `cd`";
  return commands.some(hasAssignmentLikeWord) ? HAS_EQUALS : undefined;
}

function isSimpleHeredoc(text: string, { part }: Command): boolean {
  return part.redirects.every(({ heredoc, end }) => {
    if (!heredoc) return true;
    const follows = text.slice(end, `${text}\n`.indexOf("\n", end)).trim();
    const isPipedAlone = follows.startsWith("|") && !follows.startsWith("||") && part.operator !== "&&";
    return (follows === "" || isPipedAlone) && (heredoc.isQuoted || !RUNS_IN_HEREDOC.test(heredoc.body.text));
  });
}

function whyNotUnreadLine({ line, unvouched, compiled }: BashFacts): string | undefined {
  const { text, commands, script } = line;
  const isExpansion = ({ outcome, span }: MarkedOutcome): boolean => {
    const marked = text.slice(span.start, span.end);
    if (isCausedBy(outcome, "braces")) return !QUOTE.test(marked.slice(-1)) || !marked.startsWith("{");
    if (isCausedBy(outcome, "odd-text")) return marked.includes("$");
    if (isCausedBy(outcome, "syntax")) return HARMLESS_SYNTAX.test(marked);
    return isCausedBy(
      outcome,
      "variable",
      "set-variable",
      "substitution",
      "joined-braces",
      "heredoc",
      "hidden-comment",
    );
  };
  const isSimple = (command: Command): boolean => {
    const { words, program, programAt } = command;
    const expansions = words.flatMap((word) => word.expansions);
    return (
      !words[programAt]?.expansions.length &&
      (expansions.length === 0 || !NEED_KNOWN_ARGUMENTS.has(baseName(program))) &&
      expansions.every(
        (one) => heredocText(one) === undefined && (one.kind !== "parameter" || one.parts.length === 0),
      ) &&
      isSimpleHeredoc(
        text,
        opensInPlace(commands, compiled.context) && command === commands[1]
          ? { ...command, part: { ...command.part, operator: "" } }
          : command,
      )
    );
  };
  const hasNestedHeredoc = script.parts.some(
    ({ redirects, within }) =>
      redirects.some(({ heredoc }) => heredoc) && within.some(({ kind }) => kind === "substitution"),
  );
  const passes =
    !hasNestedHeredoc &&
    !(
      unvouched.some(({ outcome }) => isCausedBy(outcome, "heredoc")) && commands.some(hasAssignmentLikeWord)
    ) &&
    (line.variables.size === 0 || !HEREDOC_OR_SUBSTITUTION.test(text)) &&
    unvouched.every(isExpansion) &&
    script.constructs.every(({ kind }) => SIMPLE_CONSTRUCTS.includes(kind)) &&
    commands.every(isSimple);
  return passes ? undefined : "too little of it is known before it runs";
}

/** Why the line takes the usual route, although it would run in the sandbox. */
export function whyNotVouched(facts: BashFacts): string | undefined {
  const { commands } = facts.line;
  // After a `cd`, a variable that the line sets counts as any other expansion.
  const losesVariables =
    commands[0]?.program === "cd" &&
    facts.unvouched.some(({ outcome }) => isCausedBy(outcome, "set-variable"));
  const isAnalysed = facts.line.isAnalysed && !losesVariables;
  const parts = commands.map(({ part }) => part);
  const isHarmless = ({ name, value }: Assignment, { words }: Part): boolean =>
    value.expansions.length === 0 &&
    (words.length === 0 && !isAnalysed
      ? !BRACE_OR_BLANK.test(value.text)
      : isToleratedAssignment(`${name}=${value.value.replace(NOT_PLAIN, "_")}`));
  if (parts.some((part) => !part.assignments.every((one) => isHarmless(one, part))))
    return "it sets a variable";
  if (parts.some(({ redirects }) => redirects.some(({ target }) => NETWORK_DEVICE.test(target?.value ?? ""))))
    return "it opens a network device";
  return isAnalysed ? whyNotReadLine(facts) : whyNotUnreadLine(facts);
}
