import type { Match, PartTrace } from "../../../trace/trace";
import type { CommandRule } from "../compile";
import { isPiped, opensInPlace } from "./directory";
import { collectHits, matchOfHit, restricts, type Hit } from "./match";
import type { Line } from "./part";

function matchTexts(
  { compiled }: Line,
  texts: readonly string[],
  wanted: (rule: CommandRule) => boolean,
): Match[] {
  const hits: Hit[] = [];
  for (const text of texts) collectHits(compiled, { text: text.trim(), start: 0 }, wanted, hits);
  return hits.map(matchOfHit);
}

/** The text between the line's own pipes, without redirects. */
function piecesOf({ text, commands, compiled }: Line): string[] {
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

/** Exact rules that spell out the whole line, operators and redirects included. */
export function matchExactLine(line: Line, parts: readonly PartTrace[]): Match[] {
  const [only] = parts;
  const isOneCommand =
    parts.length === 1 && only?.seenAs === line.text.trim() && only.outcome.decision === "deny";
  return isOneCommand ? [] : matchTexts(line, [line.text], ({ pattern }) => pattern.tier === "exact");
}

/** Ask and deny rules that match across operators, such as `curl * | bash`. */
export function matchUnsplitLine(line: Line, parts: readonly PartTrace[]): Match[] {
  if (parts.length === 1 && line.isAnalysed && parts[0]?.depth === 0) return [];
  const pieces = piecesOf(line);
  // This coarser search also finds the `cat` of a heredoc message, which is otherwise no part.
  const hidden = /\$\(\s*cat\s*<</.test(line.text) ? ["cat"] : [];
  return matchTexts(
    line,
    [...(pieces.length === 1 ? [] : [pieces.join("|")]), ...pieces, ...hidden],
    restricts,
  );
}
