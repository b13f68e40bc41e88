import { updateClaudePolicy } from "@/components/engines/claude/state";
import { SOURCES } from "@/lib/engines/claude/context";
import { moveRows, removeRows, type RuleRow } from "@/lib/engines/claude/editing/rows";
import type { ListAddress } from "@/lib/engines/claude/editing/settings-edits";
import type { ClaudePolicy } from "@/lib/engines/claude/policy";
import { count } from "@/lib/trace/sentence";
import { RULE_LISTS } from "@/lib/trace/trace";
import { rowKey } from "./arrange";

function nameOf(rows: readonly RuleRow[]): string {
  const size = rows.reduce((sum, { rules }) => sum + rules.length, 0);
  return rows.length === 1 && rows[0] ? rows[0].text : count(size, "rule");
}

/** A change to several rows is a bulk change, which gets a checkpoint. */
function checkpointFor(rows: readonly RuleRow[], verb: string): string | undefined {
  return rows.length > 1 ? `Before ${verb} ${nameOf(rows)}` : undefined;
}

export function deleteRows(rows: readonly RuleRow[]): void {
  const own = new Set(rows.flatMap(({ family }) => family?.ownRules ?? []));
  const kept = own.size > 0 ? ` Kept what you had added by itself: ${[...own].join(", ")}.` : "";
  updateClaudePolicy((policy) => removeRows(policy, rows), {
    checkpoint: checkpointFor(rows, "deleting"),
    message: `Deleted ${nameOf(rows)}.${kept}`,
  });
}

/** Each row keeps its source or its list, whichever `to` leaves out. */
function moveEach(policy: ClaudePolicy, rows: readonly RuleRow[], to: Partial<ListAddress>): ClaudePolicy {
  const targets = SOURCES.flatMap((source) => RULE_LISTS.map((list) => ({ source, list })));
  return targets.reduce((next, target) => {
    const bound = rows.filter(
      (row) => (to.source ?? row.source) === target.source && (to.list ?? row.list) === target.list,
    );
    return bound.length === 0 ? next : moveRows(next, bound, target);
  }, policy);
}

export function moveRowsTo(rows: readonly RuleRow[], to: Partial<ListAddress>): void {
  const moving = rows.filter((row) => rowKey(row) !== rowKey({ ...row, ...to }));
  if (moving.length === 0) return;
  updateClaudePolicy((policy) => moveEach(policy, moving, to), {
    checkpoint: checkpointFor(moving, "moving"),
    message: `Moved ${nameOf(moving)} to ${to.list ?? `the ${to.source} settings`}.`,
  });
}
