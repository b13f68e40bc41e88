import { addFamily } from "@/lib/engines/claude/editing/families";
import {
  changeRow,
  changeRowToFamily,
  moveRows,
  ruleRows,
  type RuleRow,
} from "@/lib/engines/claude/editing/rows";
import { addRules, type ListAddress } from "@/lib/engines/claude/editing/settings-edits";
import type { ClaudePolicy } from "@/lib/engines/claude/policy";
import { InputError } from "@/lib/trace/input-error";

export interface RuleDraft extends ListAddress {
  readonly text: string;
  readonly isFamily: boolean;
}

/** The row as it stands now, since another tab may have changed the policy while the dialog was open. */
export function findRow(
  policy: ClaudePolicy,
  { source, list, text, index }: Omit<RuleRow, "rules" | "program">,
): RuleRow {
  const alike = ruleRows(policy).filter(
    (row) => row.source === source && row.list === list && row.text === text,
  );
  const row = alike.find((each) => each.index === index) ?? alike[0];
  if (!row) throw new InputError("That rule is no longer in the settings.");
  return row;
}

/** Adds the draft, or puts it in the place of `old`, moving that first if it goes to another list or file. */
export function saveRule(
  policy: ClaudePolicy,
  { text, isFamily, ...to }: RuleDraft,
  old?: RuleRow,
): ClaudePolicy {
  if (!old) return isFamily ? addFamily(policy, { ...to, template: text }) : addRules(policy, to, [text]);
  const stays = old.source === to.source && old.list === to.list;
  const moved = stays ? policy : moveRows(policy, [findRow(policy, old)], to);
  return (isFamily ? changeRowToFamily : changeRow)(moved, findRow(moved, { ...old, ...to }), text);
}
