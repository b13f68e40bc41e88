import { RULE_LISTS } from "../../../trace/trace";
import { SOURCES } from "../context";
import type { ClaudePolicy, Family } from "../policy";
import { entriesIn } from "../read-policy";
import {
  addFamily,
  changeFamily,
  intactFamilies,
  isSameList,
  markAsOwn,
  removeFamily,
  type PlacedFamily,
} from "./families";
import {
  addRules,
  carryExceptions,
  changeRule,
  dropExceptionsOf,
  moveRules,
  takeOut,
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
  const here = families.filter(({ family }) => isSameList(family, at));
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
  return addFamily(takeOut(policy, [row]), { source: row.source, list: row.list, template }, row.index);
}

function takeOutRows(policy: ClaudePolicy, rows: readonly RuleRow[]): ClaudePolicy {
  const { plain, families } = split(rows);
  return families.reduce(removeFamily, takeOut(policy, plain));
}

/** Deletes rows, with the exceptions that hung on their rules. */
export function removeRows(policy: ClaudePolicy, rows: readonly RuleRow[]): ClaudePolicy {
  return dropExceptionsOf(
    takeOutRows(policy, rows),
    rows.flatMap(({ rules }) => rules),
  );
}

/** Moves rows to the end of a list. */
export function moveRows(policy: ClaudePolicy, rows: readonly RuleRow[], to: ListAddress): ClaudePolicy {
  const { plain, families } = split(rows);
  const moved = markAsOwn(moveRules(policy, plain, to), to, new Set(plain.map(({ text }) => text)));
  return families.reduce(
    (next, family) => addFamily(removeFamily(next, family), { ...family, ...to }),
    moved,
  );
}

/** A rule, or a family's template, with the list that it is for. */
export interface RuleDraft extends ListAddress {
  readonly text: string;
  readonly isFamily: boolean;
}

/** Adds the draft, in the place of `old` if that is given. No other rule is touched, even one with `old`'s text. */
export function saveRule(policy: ClaudePolicy, draft: RuleDraft, old?: RuleRow): ClaudePolicy {
  const { source, list, text, isFamily } = draft;
  if (old && isSameList(old, draft)) return (isFamily ? changeRowToFamily : changeRow)(policy, old, text);
  const rest = old ? takeOutRows(policy, [old]) : policy;
  if (isFamily) return addFamily(rest, { source, list, template: text });
  const saved = markAsOwn(addRules(rest, { source, list }, [text]), draft, new Set([text]));
  return old?.list === "ask" && !old.family ? carryExceptions(saved, old.text, text) : saved;
}

/** The row as it stands now, since another tab may have changed the policy while a dialog was open. */
export function findRow(policy: ClaudePolicy, row: RuleRow): RuleRow | undefined {
  const alike = ruleRows(policy).filter((other) => isSameList(other, row) && other.text === row.text);
  return alike.find(({ index }) => index === row.index) ?? alike[0];
}
