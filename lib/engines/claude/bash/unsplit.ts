import type { Match } from "../../../trace/trace";
import type { CommandRule } from "../compiled";
import { isPiped, opensInPlace } from "./directory";
import { collectHits, matchOfHit, restricts, type Hit } from "./match";
import type { ShellLine } from "./shell-line";

const LIST_OPERATOR = /&&|\|\||;/;
export const HEREDOC_MESSAGE = /\$\(\s*cat\s*<</;

function matchTexts(
  { compiled }: ShellLine,
  texts: readonly string[],
  wanted: (rule: CommandRule) => boolean,
): Match[] {
  const hits: Hit[] = [];
  for (const text of texts) collectHits(compiled, { text: text.trim(), start: 0 }, wanted, hits);
  return hits.map(matchOfHit);
}

/** The text between the line's own pipes, without redirects. */
function piecesOf({ text, commands, compiled }: ShellLine): string[] {
  const pieces = [""];
  let from = opensInPlace(commands, compiled.context) ? (commands[1]?.part.start ?? 0) : 0;
  for (const command of commands) {
    const { part } = command;
    if (part.start < from) continue;
    const pipeAt = isPiped(command) ? text.lastIndexOf("|", part.start) : -1;
    if (pipeAt >= from) {
      pieces[pieces.length - 1] += text.slice(from, pipeAt);
      pieces.push("");
      from = pipeAt + 1;
    }
    for (const { start, end, heredoc } of part.redirects) {
      if (start < from) continue;
      pieces[pieces.length - 1] += text.slice(from, start).trimEnd();
      from = heredoc ? text.length : end;
    }
  }
  pieces[pieces.length - 1] += text.slice(from);
  return pieces;
}

const isExact = ({ pattern }: CommandRule): boolean => pattern.tier === "exact";

/** Exact rules that spell out the whole line, operators and redirects included. */
export function matchExactLine(line: ShellLine): Match[] {
  if (!line.compiled.bashRules.hasExact) return [];
  // An exact deny is also tried between pipes, where `a && b` is one piece of `ls | a && b`.
  const lists = line.commands.some(isPiped)
    ? piecesOf(line).filter((piece) => LIST_OPERATOR.test(piece))
    : [];
  const isExactDeny = (one: CommandRule): boolean => isExact(one) && one.rule.ref.list === "deny";
  return [...matchTexts(line, [line.text], isExact), ...matchTexts(line, lists, isExactDeny)];
}

/** Whether the line is `{ a; b; } > out`, and an exact rule allows `{ a; b; }`. */
export function isAllowedWithoutRedirect(line: ShellLine): boolean {
  const [redirect] =
    line.script.constructs.find(({ kind, start }) => kind === "group" && start === 0)?.redirects ?? [];
  const matches = redirect ? matchTexts(line, [line.text.slice(0, redirect.start)], isExact) : [];
  return matches.some(({ rule, inactive }) => rule.list === "allow" && !inactive);
}

/** Ask and deny rules that match across operators, such as `curl * | bash`. */
export function matchUnsplitLine(line: ShellLine): Match[] {
  const { commands, isAnalysed, script } = line;
  // To take a redirect out, Claude Code puts the line together again from its words.
  const isRebuilt = commands.some(({ part }) => part.redirects.length > 0) && !commands.some(isPiped);
  if (isRebuilt && isAnalysed && script.constructs.length === 0) return matchSpacedLine(line);
  const pieces = piecesOf(line);
  // Oddity "message-cat-matched": this search also finds the `cat` of a heredoc message, which is otherwise no part.
  const hidden = HEREDOC_MESSAGE.test(line.text) ? ["cat"] : [];
  return matchTexts(
    line,
    [...(pieces.length === 1 ? [] : [pieces.join("|")]), ...pieces, ...hidden],
    restricts,
  );
}

/** Ask and deny rules that match the line's words and operators, with one space between each two. */
export function matchSpacedLine(line: ShellLine): Match[] {
  const { commands, compiled } = line;
  const [first, ...rest] = commands
    .slice(opensInPlace(commands, compiled.context) ? 1 : 0)
    .filter(({ part }) => part.within.every(({ kind }) => kind !== "substitution"));
  if (!first) return [];
  const later = rest.flatMap(({ part, words }) => [
    part.operator.trim(),
    ...[...part.assignments, ...words].map(({ text }) => text),
  ]);
  const last = line.text.trimEnd().endsWith(";") ? ";" : "";
  const own = first.words.map(({ text }) => text);
  const texts = [...new Set([0, first.programAt])].map((from) =>
    [...own.slice(from), ...later, last].filter(Boolean).join(" "),
  );
  return matchTexts(line, texts, restricts);
}
