import type { Match, Range, RuleRef } from "../../../trace/trace";
import { checkOfCommandRule, matchOf } from "../rules/call-rules";
import { collapseBlanks, matchesCommand } from "../rules/command-pattern";
import type { CommandRule, CompiledClaude } from "../compiled";
import { locateSegments } from "../../../trace/wildcard";
import type { SeenText } from "../stages";
import type { SeenTexts } from "./seen-texts";

/** A rule that matched, and the text that it matched. */
export interface Hit extends CommandRule {
  readonly seen: SeenText;
}

export function matchOfHit({ rule, pattern }: Hit): Match {
  return matchOf(rule, checkOfCommandRule(rule.ref.list, pattern.tier));
}

/** Adds the rules that pass `wanted` and match the text, unless they are among the hits already. */
export function collectHits(
  { bashRules }: CompiledClaude,
  seen: SeenText,
  wanted: (candidate: CommandRule) => boolean,
  hits: Hit[],
): void {
  const known = hits.length === 0 ? undefined : new Set(hits.map(({ rule }) => rule));
  const collapsed = collapseBlanks(seen.text);
  bashRules.forCandidates(collapsed, (candidate) => {
    const { rule, pattern } = candidate;
    if (wanted(candidate) && matchesCommand(pattern, seen.text, collapsed) && !known?.has(rule))
      hits.push({ rule, pattern, seen });
  });
}

/** `xargs` with no option, in front of a program that changes no files. */
const SEEN_THROUGH_XARGS = /^xargs (?!-|(rm|rmdir|mv|cp|mkdir|touch|tee|sed)( |$))/;

const anyRule = (): boolean => true;
export const restricts = ({ rule }: CommandRule): boolean => rule.ref.list !== "allow";
const endsOpen = ({ pattern }: CommandRule): boolean => pattern.alternatives.at(-1)?.at(-1) === "";

/** The Bash rules that match one command. */
export function findHits(
  compiled: CompiledClaude,
  { narrow, wide }: SeenTexts,
  seesPastXargs: boolean,
): Hit[] {
  const hits: Hit[] = [];
  for (const seen of narrow) collectHits(compiled, seen, anyRule, hits);
  // xargs adds arguments, so `Bash(tool *)` allows `xargs tool`, and `Bash(tool)` does not.
  for (const { text, start } of narrow)
    if (seesPastXargs && SEEN_THROUGH_XARGS.test(text))
      collectHits(
        compiled,
        { text: text.slice("xargs ".length), start: start + "xargs ".length },
        endsOpen,
        hits,
      );
  for (let index = narrow.length; index < wide.length; index++)
    collectHits(compiled, wide[index] as SeenText, restricts, hits);
  return hits.length < 2 ? hits : hits.sort((a, b) => a.rule.order - b.rule.order);
}

export function hitFor(hits: readonly Hit[], rule: RuleRef | undefined): Hit | undefined {
  return rule && hits.find((hit) => hit.rule.ref === rule);
}

/** Where the pattern's literal text stands in the line. */
export function marksOf(line: string, { pattern, seen }: Hit, end: number): Range[] {
  const typed = line.slice(seen.start, end);
  const mark = (at: number, text: string): Range => ({
    start: seen.start + at,
    end: seen.start + at + text.length,
  });
  for (const segments of pattern.alternatives) {
    const places = locateSegments(segments, typed);
    if (places)
      return segments
        .map((segment, index) => mark(places[index] ?? 0, segment))
        .filter((range) => range.end > range.start);
  }
  // The rule matched another text than the typed one, so its words are found one by one.
  let from = 0;
  return (pattern.alternatives[0] ?? [])
    .flatMap((segment) => segment.split(" "))
    .flatMap((word) => {
      const at = word === "" ? -1 : typed.indexOf(word, from);
      if (at >= 0) from = at + word.length;
      return at < 0 ? [] : [mark(at, word)];
    });
}
