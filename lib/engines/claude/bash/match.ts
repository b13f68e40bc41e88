import type { Match, Range, RuleList, RuleRef } from "../../../trace/trace";
import { matchOf } from "../rules/call-rules";
import type { CheckId } from "../checks";
import { collapseBlanks, matchesCommand, type CommandPattern } from "../rules/command-pattern";
import type { CommandRule, CompiledClaude } from "../compile";
import { locateSegments } from "../../../trace/wildcard";
import type { Spelling, Spellings } from "./spellings";

/** A rule that matched, and the spelling that it matched. */
export interface Hit extends CommandRule {
  readonly spelling: Spelling;
}

const CHECKS = {
  deny: { exact: "deny-exact", prefix: "deny-prefix" },
  ask: { exact: "ask-exact", prefix: "ask-prefix" },
  allow: { exact: "allow-exact", prefix: "allow-prefix" },
} as const;

export function checkOfCommandRule(list: RuleList, tier: CommandPattern["tier"]): CheckId {
  return CHECKS[list][tier];
}

export function matchOfHit({ rule, pattern }: Hit): Match {
  return matchOf(rule, checkOfCommandRule(rule.ref.list, pattern.tier));
}

/** Adds the rules that pass `wanted` and match the spelling, unless they are among the hits already. */
export function collectHits(
  { bashRules }: CompiledClaude,
  spelling: Spelling,
  wanted: (candidate: CommandRule) => boolean,
  hits: Hit[],
): void {
  const seen = hits.length === 0 ? undefined : new Set(hits.map(({ rule }) => rule));
  const collapsed = collapseBlanks(spelling.text);
  bashRules.forCandidates(collapsed, (candidate) => {
    const { rule, pattern } = candidate;
    if (wanted(candidate) && matchesCommand(pattern, spelling.text, collapsed) && !seen?.has(rule))
      hits.push({ rule, pattern, spelling });
  });
}

const anyRule = (): boolean => true;
export const restricts = ({ rule }: CommandRule): boolean => rule.ref.list !== "allow";
const endsOpen = ({ pattern }: CommandRule): boolean => pattern.alternatives.at(-1)?.at(-1) === "";

/** The Bash rules that match one command. */
export function findHits(
  compiled: CompiledClaude,
  { narrow, wide }: Spellings,
  seesPastXargs: boolean,
): Hit[] {
  const hits: Hit[] = [];
  for (const spelling of narrow) collectHits(compiled, spelling, anyRule, hits);
  // xargs adds arguments, so only a rule that takes any can allow what it runs, and none if that changes files.
  for (const { text, start } of narrow)
    if (seesPastXargs && /^xargs (?!-|(rm|rmdir|mv|cp|mkdir|touch|tee|sed)( |$))/.test(text))
      collectHits(
        compiled,
        { text: text.slice("xargs ".length), start: start + "xargs ".length },
        endsOpen,
        hits,
      );
  for (let index = narrow.length; index < wide.length; index++)
    collectHits(compiled, wide[index] as Spelling, restricts, hits);
  return hits.length < 2 ? hits : hits.sort((a, b) => a.rule.order - b.rule.order);
}

export function hitFor(hits: readonly Hit[], rule: RuleRef | undefined): Hit | undefined {
  return rule && hits.find((hit) => hit.rule.ref === rule);
}

/** Where the pattern's literal text stands in the line. */
export function marksOf(line: string, { pattern, spelling }: Hit, end: number): Range[] {
  const typed = line.slice(spelling.start, end);
  const mark = (at: number, text: string): Range => ({
    start: spelling.start + at,
    end: spelling.start + at + text.length,
  });
  for (const segments of pattern.alternatives) {
    const places = locateSegments(segments, typed);
    if (places)
      return segments
        .map((segment, index) => mark(places[index] ?? 0, segment))
        .filter((range) => range.end > range.start);
  }
  // The rule matched another spelling than the typed one, so its words are found one by one.
  let from = 0;
  return (pattern.alternatives[0] ?? [])
    .flatMap((segment) => segment.split(" "))
    .flatMap((word) => {
      const at = word === "" ? -1 : typed.indexOf(word, from);
      if (at >= 0) from = at + word.length;
      return at < 0 ? [] : [mark(at, word)];
    });
}
