import type { Expansion, Word } from "../../shell/syntax";
import { words } from "../words";
import { heredocText } from "./command";
import { firstFound, obstacleAt, type Obstacle } from "./obstacle";
import { knownText, type SetVariables } from "./variables";

/** Variables that the shell or the system sets. They may stand in a quoted string beside other text. */
const SYSTEM_VARIABLES = words(`
  ? $ ! # 0 - HOME PWD OLDPWD USER LOGNAME SHELL PATH HOSTNAME UID EUID PPID RANDOM SECONDS LINENO TMPDIR
  BASH_VERSION BASHPID SHLVL HISTFILE IFS`);

/** Whether the quoted string around an expansion holds anything but expansions and blanks. */
function hasTextBeside(line: string, { quotes }: Expansion, word: Word): boolean {
  if (!quotes) return false;
  const inside = word.expansions.filter((other) => other.quotes?.start === quotes.start);
  const edges = [quotes.start + 1, ...inside.flatMap(({ start, end }) => [start, end]), quotes.end - 1];
  return edges.some((edge, index) => index % 2 === 0 && line.slice(edge, edges[index + 1]).trim() !== "");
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
  return !isValue && unquoted.includes("{") && /,|\.\./.test(unquoted)
    ? obstacleAt(line, word, "braces")
    : undefined;
}
