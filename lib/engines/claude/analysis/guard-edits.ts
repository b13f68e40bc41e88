import { ANY } from "../../../analysis/patterns/glob";
import type { Guard } from "../../../analysis/risks/guards";
import type { Edit } from "../../../policy/edit";
import { quoteTemplate } from "../../../policy/template";
import { commandLanguageOf } from "../../../trace/call";
import { remembered } from "../../../trace/remembered";
import { ruleTextOf, spellRule } from "../builder/spell";
import type { Source } from "../context";
import type { ClaudePolicy } from "../policy";
import { compiledFor } from "../read-policy";
import { placeForNewRule } from "../suggest/file";

/** Well within the limits on a family's template and on its number of rules. */
const MOST_IN_A_FAMILY = 80;

function ruleOf({ tool, glob }: Guard): string {
  // A final `:*` would mean "with any arguments", so a second star keeps the colon a colon.
  if (commandLanguageOf(tool)) return ruleTextOf(tool, glob.endsWith(`:${ANY}`) ? glob + ANY : glob);
  // An absolute path takes two slashes.
  return glob === "" ? tool : spellRule(tool, glob.startsWith("/") ? `/${glob}` : glob);
}

/** `git {push*,send-pack*}`: the first words that all the choices share stand once, before the list. */
function listOf(choices: readonly string[]): string {
  if (choices.length < 2) return choices.join();
  const words = /^[\w* -]*/.exec(choices[0] ?? "")?.[0].split(/(?<= |\*)/) ?? [];
  const starts = words.map((_, index) => words.slice(0, index + 1).join(""));
  const shared = starts.findLast((start) => choices.every((choice) => choice.startsWith(start))) ?? "";
  return `${shared}{${choices.map((choice) => choice.slice(shared.length)).join(",")}}`;
}

function groupBy(pairs: readonly (readonly [key: string, item: string])[]): [string, string[]][] {
  const groups = new Map<string, string[]>();
  for (const [key, item] of pairs) remembered(groups, key, () => []).push(item);
  return [...groups];
}

/** `{git push*,git -* push*} {-f*,+*}`: patterns that differ in their last word share the rest, and the reverse. */
function templateOf(patterns: readonly string[]): string {
  const byStart = groupBy(
    patterns.map((text) => [text.slice(0, text.lastIndexOf(" ") + 1), text.slice(text.lastIndexOf(" ") + 1)]),
  );
  const byEnds = groupBy(byStart.map(([start, ends]) => [listOf(ends), start]));
  return listOf(byEnds.map(([ends, starts]) => listOf(starts) + ends));
}

/** One family for each tool, or several where there are very many rules. */
export function claudeGuardEdits(
  policy: ClaudePolicy,
  guards: readonly Guard[],
  list: "ask" | "deny",
  into?: string,
): Edit[] {
  const source = (into as Source | undefined) ?? placeForNewRule(compiledFor(policy), list)?.source;
  if (!source) return [];
  const byTool = groupBy(guards.map(ruleOf).map((rule) => [rule.split("(", 1)[0] ?? "", rule]));
  return byTool.flatMap(([tool, rules]) =>
    Array.from({ length: Math.ceil(rules.length / MOST_IN_A_FAMILY) }, (_, index): Edit => {
      const some = rules.slice(index * MOST_IN_A_FAMILY, (index + 1) * MOST_IN_A_FAMILY);
      const patterns = some.map((rule) => quoteTemplate(rule.slice(tool.length + 1, -1)));
      return {
        kind: "add",
        source,
        list,
        template: some[0] === tool ? tool : `${tool}(${templateOf(patterns)})`,
      };
    }),
  );
}
