import type { Place } from "../../../shell/paths";
import type { Construct, ConstructKind, Part, Redirect, Script, Span } from "../../../shell/bash/syntax";
import { heredocText, type Command } from "./command";
import { opensInPlace } from "./directory";
import { firstFound, obstacleAt, type Obstacle } from "./obstacle";
import { findExcessLength, findTextObstacle } from "./text-obstacles";
import { isSensitiveVariable, type SetVariables } from "./variables";
import { findWordObstacle } from "./word-obstacles";

const UNANALYSED: Partial<Record<ConstructKind, string>> = {
  group: "{ … }",
  case: "case … esac",
  function: "name() { … }",
  select: "select … done",
  coproc: "coproc",
  arithmetic: "(( … ))",
  "arithmetic-for": "for (( … ))",
};

function checkRedirect(line: string, redirect: Redirect, variables: SetVariables): Obstacle | undefined {
  const { operator, descriptor = "", target, heredoc, end } = redirect;
  if (heredoc) {
    const lineEnd = line.indexOf("\n", end);
    const follows = line.slice(end, lineEnd < 0 ? undefined : lineEnd).trim();
    return heredoc.isQuoted && follows === "" ? undefined : obstacleAt(line, redirect, "heredoc");
  }
  if (
    !target ||
    operator === "<>" ||
    /\D/.test(descriptor) ||
    (operator.endsWith("&") && target.text === "-")
  )
    return obstacleAt(line, redirect, "syntax");
  if (operator !== "<<<" && target.expansions.length > 0) return obstacleAt(line, target, "variable");
  return findWordObstacle(line, target, variables);
}

function checkAssignments(line: string, part: Part, variables: SetVariables): Obstacle | undefined {
  const standsAlone = part.words.length === 0;
  if (standsAlone && part.assignments.length > 1) return obstacleAt(line, part, "syntax");
  return firstFound(part.assignments, (assignment) => {
    const { name, value, isArray } = assignment;
    if (name === "IFS" || (standsAlone && isSensitiveVariable(name)))
      return obstacleAt(line, assignment, "shell-variable", name);
    if (isArray) return obstacleAt(line, assignment, "syntax");
    return (
      findWordObstacle(line, value, variables, true) ??
      (value.value.includes("~") ? obstacleAt(line, value, "variable") : undefined)
    );
  });
}

/** A heredoc's text passes only as a whole word, and a single line of it only as an option's value. */
function checkHeredocWords(line: string, { words }: Part): Obstacle | undefined {
  for (const [index, word] of words.entries())
    for (const expansion of word.expansions) {
      const text = heredocText(expansion);
      if (text === undefined) continue;
      const isWhole = word.value.replace(/^--[\w-]+=/, "") === expansion.text;
      const isOptionValue =
        isWhole && (word.value.startsWith("--") || words[index - 1]?.value.startsWith("-") === true);
      const isSuspect = /\/proc\/.*\/environ|\bsystem\s*\(|^-\S/.test(text);
      if (/^[^|]*\|[^"]*"/.test(text)) return obstacleAt(line, expansion, "quote-after-pipe");
      if (isSuspect || !(text.includes("\n") ? isWhole : isOptionValue))
        return obstacleAt(line, expansion, "substitution");
    }
  return undefined;
}

/** Places for a redirect that Claude Code's parser cannot take. */
function checkRedirectPlaces(line: string, { words, redirects, operator, end }: Part): Obstacle | undefined {
  const [firstWord, lastWord] = [words[0]?.start ?? Infinity, words.at(-1)?.start ?? 0];
  const misplaced = redirects.find((redirect) => {
    const isAmongWords = redirect.start > firstWord && redirect.start < lastWord;
    const isBeforeComment =
      redirect.end === end && !redirect.heredoc && /^[ \t]+#/.test(line.slice(end, end + 80));
    const isBeforeHeredoc = /^(&&|\|)/.test(operator) && !redirect.heredoc && redirects.at(-1)?.heredoc;
    return isAmongWords || isBeforeComment || isBeforeHeredoc;
  });
  return misplaced && obstacleAt(line, misplaced, "redirect-place");
}

function checkPart(line: string, part: Part, variables: SetVariables): Obstacle | undefined {
  const { words, redirects, assignments } = part;
  const isBracketTest = assignments.length === 0 && (words[0]?.text === "[" || words[0]?.text === "[[");
  const loneEquals = isBracketTest ? undefined : words.find(({ text }) => text === "=");
  return (
    (assignments.length > 0 ? checkAssignments(line, part, variables) : undefined) ??
    firstFound(words, (word) => findWordObstacle(line, word, variables)) ??
    firstFound(redirects, (redirect) => checkRedirect(line, redirect, variables)) ??
    (isBracketTest &&
    ((redirects.length > 0 && !/^(&&|\|)/.test(part.operator)) || !words.at(-1)?.text.endsWith("]"))
      ? obstacleAt(line, part, "syntax")
      : undefined) ??
    (loneEquals && obstacleAt(line, loneEquals, "odd-text")) ??
    (redirects.length > 0 ? checkRedirectPlaces(line, part) : undefined) ??
    (part.text.includes("<<") ? checkHeredocWords(line, part) : undefined)
  );
}

function checkConstruct(line: string, construct: Construct, variables: SetVariables): Obstacle | undefined {
  const { kind, name = "", words, redirects } = construct;
  const shape = UNANALYSED[kind];
  if (shape) return obstacleAt(line, construct, "syntax", shape);
  if (redirects[0] && kind !== "test")
    return obstacleAt(line, redirects[0], "syntax", `… ${line.slice(redirects[0].start, redirects[0].end)}`);
  if (kind === "for" && isSensitiveVariable(name)) return obstacleAt(line, construct, "shell-variable", name);
  return firstFound(words, (word) =>
    findWordObstacle(line, word, variables, kind === "for" && word.text.startsWith("$(")),
  );
}

function restFrom(line: string, at: number): Span {
  return { start: Math.min(at, line.length - 1), end: line.length };
}

/** An open `$(`, `${` or `$((`. The usual cause is a heredoc whose closing marker is indented. */
function checkLeftOpen(line: string, { errors }: Script): Obstacle | undefined {
  const open = errors.find(({ message }) => /^unterminated (command|parameter|arithmetic)/.test(message));
  return open && obstacleAt(line, restFrom(line, open.at), "left-open");
}

function checkErrors(line: string, { errors, parts }: Script): Obstacle | undefined {
  // Claude Code's parser fails on a comment between `&&` or `||` and the next command.
  const followsComment = ({ operator, start }: Part, index: number): boolean =>
    (operator === "&&" || operator === "||") &&
    /[&|]{2}[\s\\]*#/.test(line.slice(parts[index - 1]?.end, start));
  const interrupted = line.includes("#") ? parts.find(followsComment) : undefined;
  if (interrupted) return obstacleAt(line, interrupted, "unparsed");
  // Claude Code's parser forgives an open single quote, an open heredoc and a final pipe.
  const error = errors.find(
    ({ message }) => !/single quote|here-?doc/i.test(message) && !/[^|]\|\s*$/.test(line),
  );
  return error && obstacleAt(line, restFrom(line, error.at), "unparsed");
}

/** The first thing that keeps Claude Code from reducing the line to a list of known commands. */
export function findStructureObstacle(
  line: string,
  script: Script,
  commands: readonly Command[],
  variables: SetVariables,
  place: Place,
): Obstacle | undefined {
  // Once an opening `cd` is cut off, nothing comes before the second command.
  const opener = opensInPlace(commands, place) ? commands[1]?.part : undefined;
  return (
    findExcessLength(line) ??
    checkLeftOpen(line, script) ??
    findTextObstacle(line) ??
    checkErrors(line, script) ??
    firstFound(script.constructs, (construct) => checkConstruct(line, construct, variables)) ??
    firstFound(commands, ({ part }) =>
      checkPart(line, part === opener ? { ...part, operator: "" } : part, variables),
    )
  );
}
