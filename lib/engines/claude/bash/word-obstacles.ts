import type { Expansion, Word } from "../../../shell/bash/syntax";
import { words } from "../word-lists";
import { heredocText } from "./command";
import { firstFound, obstacleAt, type Obstacle } from "./obstacle";
import { knownText, type SetVariables } from "./variables";

/** Variables that the shell or the system sets. They may stand in a quoted string beside other text. */
const SYSTEM_VARIABLES = words(`
  ? $ ! # 0 - HOME PWD OLDPWD USER LOGNAME SHELL PATH HOSTNAME UID EUID PPID RANDOM SECONDS LINENO TMPDIR
  BASH_VERSION BASHPID SHLVL HISTFILE IFS`);

/** Whether the quoted string around an expansion holds two or more known characters. One, as in `"v$(…)"`, is too few. */
function hasTextBeside(line: string, { quotes }: Expansion, word: Word): boolean {
  if (!quotes) return false;
  const unknown = word.expansions.filter(
    (other) => other.quotes?.start === quotes.start && other.text !== "$HOME",
  );
  const edges = [quotes.start + 1, ...unknown.flatMap(({ start, end }) => [start, end]), quotes.end - 1];
  const known = edges.map((edge, index) => (index % 2 === 0 ? line.slice(edge, edges[index + 1]) : ""));
  return [...known.join("").replace(/\\(["$`\\])/g, "$1")].length > 1;
}

function checkExpansion(
  line: string,
  expansion: Expansion,
  word: Word,
  variables: SetVariables,
  isValue: boolean,
): Obstacle | undefined {
  const { kind, name = "", quotes, text } = expansion;
  switch (kind) {
    case "variable": {
      const origin = variables.get(name);
      if (name === "HOME" && !origin) return undefined;
      // A known text lets the analysis go on, though the line prompts for it later. Unquoted, it must be one word.
      const known = knownText(variables, name);
      if (known !== undefined && !isValue && (quotes || /^[^\s*?[]+$/.test(known))) return undefined;
      const isTolerated = origin ? origin === "output" : SYSTEM_VARIABLES.has(name);
      return isTolerated && hasTextBeside(line, expansion, word)
        ? undefined
        : obstacleAt(line, expansion, "variable");
    }
    case "substitution": {
      const passes =
        heredocText(expansion) !== undefined || (quotes ? hasTextBeside(line, expansion, word) : isValue);
      return passes ? undefined : obstacleAt(line, expansion, "substitution");
    }
    case "arithmetic": {
      const isConstant = /^\$\(\([\d\s+\-*/%()<>=!&|^~?:,]*\)\)$/.test(text);
      return isConstant && (!quotes || hasTextBeside(line, expansion, word))
        ? undefined
        : obstacleAt(line, expansion, "variable");
    }
    case "parameter":
      return obstacleAt(line, expansion, "variable");
    case "process":
      return obstacleAt(line, expansion, "substitution");
    case "brace":
      return obstacleAt(line, word, "braces");
    default:
      return obstacleAt(line, expansion, "syntax");
  }
}

/** The text that no quote covers. */
function unquotedText({ text, expansions, start }: Word): string {
  const literal = expansions.reduceRight(
    (rest, each) => `${rest.slice(0, each.start - start)}_${rest.slice(each.end - start)}`,
    text,
  );
  return literal.replace(/\\[^{}]|'[^']*'|"(?:\\.|[^"\\])*"/gs, "_");
}

/** Whether some stretch without blanks has a `,` or a `..` between braces. */
function looksLikeBraceList(text: string): boolean {
  return text.split(/\s/).some((stretch) => {
    const [open, close] = [stretch.indexOf("{"), stretch.lastIndexOf("}")];
    return open >= 0 && open < close && /,|\.\./.test(stretch.slice(open, close));
  });
}

/** What in a word cannot be known before the command runs. `isValue`: the word is assigned to a variable. */
export function findWordObstacle(
  line: string,
  word: Word,
  variables: SetVariables,
  isValue = false,
): Obstacle | undefined {
  if (word.expansions.length === 0 && !/[{$]/.test(word.text)) return undefined;
  const found = firstFound(word.expansions, (expansion) =>
    checkExpansion(line, expansion, word, variables, isValue),
  );
  if (found) return found;
  const unquoted = unquotedText(word);
  if (unquoted.includes("$")) return obstacleAt(line, word, "odd-text");
  // Quotes hide braces only when they cover the whole word, which those of `--include="*.{ts,tsx}"` do not.
  const isJoined = unquoted !== "_" && /['"]/.test(word.text);
  if (isJoined && looksLikeBraceList(word.text)) return obstacleAt(line, word, "joined-braces");
  return !isValue && unquoted.includes("{") && /,|\.\./.test(unquoted)
    ? obstacleAt(line, word, "braces")
    : undefined;
}
