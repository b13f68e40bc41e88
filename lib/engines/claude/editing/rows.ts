import { expandTemplate } from "../../../policy/template";
import { RULE_LISTS } from "../../../trace/trace";
import { SOURCES } from "../context";
import type { ClaudePolicy, Family } from "../policy";
import { entriesIn } from "../read-policy";
import { addFamily, changeFamily, intactFamilies, removeFamily, type PlacedFamily } from "./families";
import {
  addRules,
  changeRule,
  moveRules,
  removeRules,
  type ListAddress,
  type RuleAddress,
} from "./settings-edits";

/** One line of the rules screen: a plain rule, or a whole family at the place of its first rule. */
export interface RuleRow extends RuleAddress {
  /** The rule, or the family's template. */
  readonly text: string;
  readonly line: number;
  /** The plain rules that the row stands for. */
  readonly rules: readonly string[];
  /** What to group it under: a shell rule's program, an MCP server, or else the tool. */
  readonly program: string;
  readonly family?: Family;
}

export function headingOfRule(rule: string): string {
  const program = /^(?:Bash|PowerShell)\(\s*(?:\w+=\S*\s+)*([^\s:*)]+)/.exec(rule)?.[1];
  return program ?? /^mcp__.+?(?=__|$)|^[^(]+/.exec(rule)?.[0] ?? rule;
}

function rowsOfList(policy: ClaudePolicy, at: ListAddress, families: readonly PlacedFamily[]): RuleRow[] {
  const plain = entriesIn(policy, at).map(({ text, index, line }): RuleRow => ({
    ...at,
    index,
    line,
    text,
    rules: [text],
    program: headingOfRule(text),
  }));
  const byIndex = new Map(plain.map((row) => [row.index, row]));
  const here = families.filter(({ family }) => family.source === at.source && family.list === at.list);
  const familyRows = here.flatMap(({ family, addresses }) => {
    const members = addresses.flatMap(({ index }) => byIndex.get(index) ?? []);
    const rules = members.map(({ text }) => text);
    return members.slice(0, 1).map((first) => ({ ...first, text: family.template, rules, family }));
  });
  const inFamily = new Set(here.flatMap(({ addresses }) => addresses.map(({ index }) => index)));
  const rows = [...plain.filter(({ index }) => !inFamily.has(index)), ...familyRows];
  return rows.sort((one, other) => one.index - other.index);
}

/** Every rule as written, by source, list and position. Those of a file that Claude Code ignores are here too. */
export function ruleRows(policy: ClaudePolicy): RuleRow[] {
  const families = intactFamilies(policy);
  return SOURCES.flatMap((source) =>
    RULE_LISTS.flatMap((list) => rowsOfList(policy, { source, list }, families)),
  );
}

function split(rows: readonly RuleRow[]): { plain: RuleRow[]; families: Family[] } {
  return { plain: rows.filter((row) => !row.family), families: rows.flatMap((row) => row.family ?? []) };
}

/** Rewrites a rule, or a family's template. Braces in a plain rule stay literal. */
export function changeRow(policy: ClaudePolicy, row: RuleRow, text: string): ClaudePolicy {
  return row.family ? changeFamily(policy, row.family, text) : changeRule(policy, row, text);
}

/** Replaces a plain rule with a family, in its place. */
export function changeRowToFamily(policy: ClaudePolicy, row: RuleRow, template: string): ClaudePolicy {
  if (row.family) return changeRow(policy, row, template);
  return addFamily(removeRules(policy, [row]), { source: row.source, list: row.list, template }, row.index);
}

export function removeRows(policy: ClaudePolicy, rows: readonly RuleRow[]): ClaudePolicy {
  const { plain, families } = split(rows);
  return families.reduce(removeFamily, removeRules(policy, plain));
}

/** Moves rows to a list: before the rule that is at `to.index` now, or else to the end. */
export function moveRows(
  policy: ClaudePolicy,
  rows: readonly RuleRow[],
  to: ListAddress & { readonly index?: number },
): ClaudePolicy {
  const placed = new Map(intactFamilies(policy).map(({ family, addresses }) => [family, addresses]));
  const addresses = rows.flatMap((row) => (row.family ? (placed.get(row.family) ?? []) : [row]));
  const { families } = split(rows);
  const { source, list } = to;
  const moved: ClaudePolicy = {
    ...moveRules(policy, addresses, to),
    families: policy.families.map((family) =>
      families.includes(family) ? { ...family, source, list } : family,
    ),
  };
  // A family that stays gets back the rules that it shared with one that went.
  return [...placed]
    .filter(([family]) => !families.includes(family))
    .reduce(
      (next, [family, [first]]) =>
        addRules(next, { ...family, index: first?.index }, expandTemplate(family.template)),
      moved,
    );
}
