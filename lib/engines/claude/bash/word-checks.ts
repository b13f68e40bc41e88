import type { Expansion, Word } from "../../../shell/bash/syntax";
import type { CauseId } from "../causes";
import { words } from "../word-lists";
import { heredocText } from "./command";
import type { Report } from "./marked";
import { knownText, type SetVariables } from "./variables";

/** What the checks of a line's syntax share. */
export interface SyntaxCheck {
  readonly text: string;
  readonly variables: SetVariables;
  readonly report: Report;
}

/** Variables that the shell or the system sets. They may stand in a quoted string beside other text. */
const SYSTEM_VARIABLES = words(`
  ? $ ! # 0 - HOME PWD OLDPWD USER LOGNAME SHELL PATH HOSTNAME UID EUID PPID RANDOM SECONDS LINENO TMPDIR
  BASH_VERSION BASHPID SHLVL HISTFILE IFS`);

const ESCAPE_IN_DOUBLE_QUOTES = /\\(["$`\\])/g;
const ONE_WORD_WITHOUT_WILDCARD = /^[^\s*?[]+$/;
const CONSTANT_ARITHMETIC = /^\$\(\([\d\s+\-*/%()<>=!&|^~?:,]*\)\)$/;
const QUOTED_OR_ESCAPED = /\\[^{}]|'[^']*'|"(?:\\.|[^"\\])*"/gs;
const BRACE_OR_DOLLAR = /[{$]/;
const QUOTE = /['"]/;
const BLANK = /\s/;
/** What makes `{a,b}` and `{1..3}` expand. */
const LIST_SEPARATOR = /,|\.\./;

/** Oddity "one-character-beside": `"v-$(date)"` passes, and `"v$(date)"` does not. */
function hasTextBeside(line: string, { quotes }: Expansion, word: Word): boolean {
  if (!quotes) return false;
  const unknown = word.expansions.filter(
    (other) => other.quotes?.start === quotes.start && other.text !== "$HOME",
  );
  const edges = [quotes.start + 1, ...unknown.flatMap(({ start, end }) => [start, end]), quotes.end - 1];
  const known = edges.map((edge, index) => (index % 2 === 0 ? line.slice(edge, edges[index + 1]) : ""));
  return [...known.join("").replace(ESCAPE_IN_DOUBLE_QUOTES, "$1")].length > 1;
}

function isReadableVariable(
  { text, variables }: SyntaxCheck,
  expansion: Expansion,
  word: Word,
  isValue: boolean,
): boolean {
  const { name = "", quotes } = expansion;
  const origin = variables.get(name);
  if (name === "HOME" && !origin) return true;
  // `X=1; tool $X` can be read, though it prompts at a later check. Unquoted, the value must be one word.
  const known = knownText(variables, name);
  if (known !== undefined && !isValue && (quotes || ONE_WORD_WITHOUT_WILDCARD.test(known))) return true;
  return (origin ? origin === "output" : SYSTEM_VARIABLES.has(name)) && hasTextBeside(text, expansion, word);
}

function whyUnreadable(
  check: SyntaxCheck,
  expansion: Expansion,
  word: Word,
  isValue: boolean,
): CauseId | undefined {
  const { kind, quotes, text } = expansion;
  switch (kind) {
    case "variable":
      return isReadableVariable(check, expansion, word, isValue) ? undefined : "variable";
    case "substitution": {
      const passes =
        heredocText(expansion) !== undefined ||
        (quotes ? hasTextBeside(check.text, expansion, word) : isValue);
      return passes ? undefined : "substitution";
    }
    case "arithmetic":
      return CONSTANT_ARITHMETIC.test(text) && (!quotes || hasTextBeside(check.text, expansion, word))
        ? undefined
        : "variable";
    case "parameter":
      return "variable";
    case "process":
      return "substitution";
    case "brace":
      return "braces";
    default:
      return "syntax";
  }
}

/** The word with a `_` in place of each expansion and each quoted stretch. */
function unquotedText({ text, expansions, start }: Word): string {
  const literal = expansions.reduceRight(
    (rest, each) => `${rest.slice(0, each.start - start)}_${rest.slice(each.end - start)}`,
    text,
  );
  return literal.replace(QUOTED_OR_ESCAPED, "_");
}

/** Whether some stretch without blanks has a `,` or a `..` between braces. */
function looksLikeBraceList(text: string): boolean {
  return text.split(BLANK).some((stretch) => {
    const [open, close] = [stretch.indexOf("{"), stretch.lastIndexOf("}")];
    return open >= 0 && open < close && LIST_SEPARATOR.test(stretch.slice(open, close));
  });
}

function whyLiteralIsUnreadable(word: Word, isValue: boolean): CauseId | undefined {
  const unquoted = unquotedText(word);
  if (unquoted.includes("$")) return "odd-text";
  // Oddity "joined-braces": quotes hide braces only if they cover the whole word, unlike in `--include="*.{a,b}"`.
  const isJoined = unquoted !== "_" && QUOTE.test(word.text);
  if (isJoined && looksLikeBraceList(word.text)) return "joined-braces";
  return !isValue && unquoted.includes("{") && LIST_SEPARATOR.test(unquoted) ? "braces" : undefined;
}

/** Reports what in a word cannot be known before the command runs. `isValue`: the word is assigned to a variable. */
export function checkWord(check: SyntaxCheck, word: Word, isValue = false): void {
  if (word.expansions.length === 0 && !BRACE_OR_DOLLAR.test(word.text)) return;
  for (const expansion of word.expansions) {
    const cause = whyUnreadable(check, expansion, word, isValue);
    if (cause) check.report(cause === "braces" ? word : expansion, cause);
  }
  const cause = whyLiteralIsUnreadable(word, isValue);
  if (cause) check.report(word, cause);
}
