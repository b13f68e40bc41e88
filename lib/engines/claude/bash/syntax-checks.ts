import type {
  Construct,
  ConstructKind,
  Part,
  Redirect,
  Script,
  Span,
  Word,
} from "../../../shell/bash/syntax";
import type { Place } from "../../../shell/paths";
import { heredocText, type Command } from "./command";
import { opensInPlace } from "./directory";
import { AWK_RUNS_CODE, checkText, LONGEST_ANALYSED } from "./text-checks";
import { isSensitiveVariable } from "./variables";
import { checkWord, type SyntaxCheck } from "./word-checks";

const UNANALYSED: Partial<Record<ConstructKind, string>> = {
  group: "{ … }",
  case: "case … esac",
  function: "name() { … }",
  select: "select … done",
  coproc: "coproc",
  arithmetic: "(( … ))",
  "arithmetic-for": "for (( … ))",
};

const NOT_A_DIGIT = /\D/;
const SUSPECT_MESSAGE = /\/proc\/.*\/environ|^-\S/;
const QUOTE_AFTER_PIPE = /^[^|]*\|[^"]*"/;
const COMMENT_FOLLOWS = /^[ \t]+#/;
/** `&&`, `||`, `|` and `|&`. */
const CONTINUES_LIST = /^(&&|\|)/;
const COMMENT_AFTER_OPERATOR = /[&|]{2}[\s\\]*#/;
const FINAL_PIPE = /[^|]\|\s*$/;

// Our parser reports no error for these two.
const NEVER_CLOSED = /(?<!\\)\$(\([^)$]*|\{[^}$]*)$/;
const OLD_ARITHMETIC_LEFT_OPEN = /^\$\[[^\]]*$/;

// These two match the messages of our own parser.
const OPEN_EXPANSION = /^unterminated (command|parameter|arithmetic)/;
const OPEN_QUOTE_OR_HEREDOC = /single quote|here-?doc/i;

function checkRedirect(check: SyntaxCheck, redirect: Redirect): void {
  const { text, report } = check;
  const { operator, descriptor = "", target, heredoc, end } = redirect;
  if (heredoc) {
    const lineEnd = text.indexOf("\n", end);
    const follows = text.slice(end, lineEnd < 0 ? undefined : lineEnd).trim();
    if (!heredoc.isQuoted && NEVER_CLOSED.test(heredoc.body.text)) report(redirect, "left-open");
    if (!heredoc.isQuoted || follows !== "") report(redirect, "heredoc");
  } else if (!target || operator === "<>" || NOT_A_DIGIT.test(descriptor)) report(redirect, "syntax");
  else if (operator.endsWith("&") && target.text === "-") report(redirect, "syntax");
  else if (operator !== "<<<" && target.expansions.length > 0) report(target, "variable");
  else checkWord(check, target);
}

function checkAssignments(check: SyntaxCheck, part: Part): void {
  const standsAlone = part.words.length === 0;
  if (standsAlone && part.assignments.length > 1) check.report(part, "syntax");
  for (const assignment of part.assignments) {
    const { name, value, isArray } = assignment;
    if (name === "IFS" || (standsAlone && isSensitiveVariable(name)))
      check.report(assignment, "shell-variable", name);
    else if (isArray) check.report(assignment, "syntax");
    else {
      checkWord(check, value, true);
      const literal = value.expansions.reduce((rest, { text }) => rest.replace(text, ""), value.value);
      if (literal.includes("~")) check.report(value, "variable");
    }
  }
}

/** Where `"$(cat <<'EOF' …)"` may stand: as a whole word or after `name=`, and with one line only as some value. */
function isPlaceForMessage(before: string, previous: Word | undefined, hasLines: boolean): boolean {
  if (before === "") return hasLines || previous?.value.startsWith("-") === true;
  // An option that holds a line break could hide other arguments.
  return before.endsWith("=") && (!before.startsWith("-") || (before.startsWith("--") && !hasLines));
}

function checkHeredocMessages({ report }: SyntaxCheck, { words }: Part): void {
  for (const [index, word] of words.entries())
    for (const expansion of word.expansions) {
      const message = heredocText(expansion);
      if (message === undefined) continue;
      const before = word.value.slice(0, -expansion.text.length);
      const fits =
        word.value.endsWith(expansion.text) &&
        isPlaceForMessage(before, words[index - 1], message.includes("\n"));
      // Oddity "quote-after-pipe".
      if (QUOTE_AFTER_PIPE.test(message)) report(expansion, "quote-after-pipe");
      // Oddity "message-read-as-awk".
      else if (AWK_RUNS_CODE.test(message) || SUSPECT_MESSAGE.test(message) || !fits)
        report(expansion, "substitution");
    }
}

/** Oddity "misplaced-redirect": Bash takes `tool > a b` and `tool > a # b`, and Claude Code's parser does not. */
function checkRedirectPlaces({ text, report }: SyntaxCheck, { words, redirects, operator, end }: Part): void {
  const [firstWord, lastWord] = [words[0]?.start ?? Infinity, words.at(-1)?.start ?? 0];
  for (const redirect of redirects) {
    const isAmongWords = redirect.start > firstWord && redirect.start < lastWord;
    const isBeforeComment =
      redirect.end === end && !redirect.heredoc && COMMENT_FOLLOWS.test(text.slice(end, end + 80));
    const isBeforeHeredoc = CONTINUES_LIST.test(operator) && !redirect.heredoc && redirects.at(-1)?.heredoc;
    if (isAmongWords || isBeforeComment || isBeforeHeredoc) report(redirect, "redirect-place");
  }
}

function checkBracketTest({ report }: SyntaxCheck, part: Part): void {
  const { words, redirects, operator } = part;
  const isRedirectedAlone = redirects.length > 0 && !CONTINUES_LIST.test(operator);
  // Claude Code's parser reads `[ a -a b ]`, and nothing longer with `-a` or `-o` in the middle.
  const joinsTests =
    words[0]?.text === "[" &&
    words.length > 5 &&
    words.slice(2, -2).some(({ text }) => text === "-a" || text === "-o");
  if (isRedirectedAlone || joinsTests || !words.at(-1)?.text.endsWith("]")) report(part, "syntax");
}

function checkPart(check: SyntaxCheck, part: Part): void {
  const { words, redirects, assignments } = part;
  if (assignments.length > 0) checkAssignments(check, part);
  for (const word of words) {
    if (OLD_ARITHMETIC_LEFT_OPEN.test(word.text)) check.report(word, "left-open");
    checkWord(check, word);
  }
  for (const redirect of redirects) checkRedirect(check, redirect);
  const isTimed = part.within.at(-1)?.kind === "time" && part.operator === "";
  if (assignments.length === 0 && !isTimed && (words[0]?.text === "[" || words[0]?.text === "[["))
    checkBracketTest(check, part);
  // Oddity "lone-equals".
  else for (const word of words) if (word.text === "=") check.report(word, "odd-text");
  if (redirects.length > 0) checkRedirectPlaces(check, part);
  if (part.text.includes("<<")) checkHeredocMessages(check, part);
}

function checkConstruct(check: SyntaxCheck, construct: Construct): void {
  const { text, report } = check;
  const { kind, name = "", words, redirects } = construct;
  const shape = UNANALYSED[kind];
  if (shape) return report(construct, "syntax", shape);
  if (kind !== "test")
    for (const redirect of redirects)
      report(redirect, "syntax", `… ${text.slice(redirect.start, redirect.end)}`);
  if (kind === "for" && isSensitiveVariable(name)) report(construct, "shell-variable", name);
  for (const word of words) checkWord(check, word, kind === "for" && word.text.startsWith("$("));
}

function restFrom(text: string, at: number): Span {
  return { start: Math.min(at, text.length - 1), end: text.length };
}

/** Oddity "comment-after-operator": Claude Code's parser fails on a comment between `&&` and the next command. */
function checkCommentsInLists({ text, report }: SyntaxCheck, parts: readonly Part[]): void {
  for (const [index, part] of parts.entries()) {
    if (part.operator !== "&&" && part.operator !== "||") continue;
    const from = parts[index - 1]?.end ?? 0;
    const found = COMMENT_AFTER_OPERATOR.exec(text.slice(from, part.start));
    if (!found) continue;
    const start = from + found.index + found[0].length - 1;
    report({ start, end: text.indexOf("\n", start) }, "unparsed");
  }
}

function checkErrors({ text, report }: SyntaxCheck, { errors }: Script): void {
  // Claude Code's parser forgives an open single quote, an open heredoc and a final pipe.
  const error = errors.find(({ message }) => !OPEN_QUOTE_OR_HEREDOC.test(message) && !FINAL_PIPE.test(text));
  if (error) report(restFrom(text, error.at), "unparsed");
}

/** Reports all that keeps Claude Code from reducing the line to a list of known commands. */
export function checkSyntax(
  check: SyntaxCheck,
  script: Script,
  commands: readonly Command[],
  place: Place,
): void {
  const { text, report } = check;
  if (text.length > LONGEST_ANALYSED)
    return report({ start: LONGEST_ANALYSED, end: text.length }, "too-long");
  // The usual cause of an open `$(` is a heredoc whose closing marker is indented.
  const open = script.errors.find(({ message }) => OPEN_EXPANSION.test(message));
  if (open) report(restFrom(text, open.at), "left-open");
  checkText(text, report);
  if (text.includes("#")) checkCommentsInLists(check, script.parts);
  if (!open) checkErrors(check, script);
  for (const construct of script.constructs) checkConstruct(check, construct);
  // Claude Code cuts an opening `cd <working directory> &&` off, so the next command counts as the first.
  const afterOpeningCd = opensInPlace(commands, place) ? commands[1]?.part : undefined;
  for (const { part } of commands)
    checkPart(check, part === afterOpeningCd ? { ...part, operator: "" } : part);
}
