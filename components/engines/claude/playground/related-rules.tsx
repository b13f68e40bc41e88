import { Plus } from "lucide-react";
import { useMemo, type ReactNode } from "react";
import { openClaudeDialog } from "@/components/engines/claude/state";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { DecisionBadge } from "@/components/ui/decision-badge";
import { Panel } from "@/components/ui/panel";
import { headingOfRule, ruleRows, type RuleRow } from "@/lib/engines/claude/editing/rows";
import type { ClaudePolicy } from "@/lib/engines/claude/policy";
import { usePlayground } from "@/lib/store/playground";
import type { Trace } from "@/lib/trace/trace";

const MOST_SHOWN = 6;

/** The rules that matched, then the others for the program that decided, then those for the rest of the line. */
function relatedRows(rows: readonly RuleRow[], { call, parts, matches, decidingPart }: Trace): RuleRow[] {
  const matched = new Set(matches.map(({ rule }) => rule.text));
  const programs = parts.map(({ seenAs }) => headingOfRule(`${call.tool}(${seenAs})`));
  const mentioned = new Set([headingOfRule(call.tool), ...programs]);
  const related = new Set([
    ...rows.filter(({ rules }) => rules.some((rule) => matched.has(rule))),
    ...rows.filter(({ program }) => program === programs[decidingPart ?? 0]),
    ...rows.filter(({ program }) => mentioned.has(program)),
  ]);
  return [...related];
}

export function RelatedRules({
  policy,
  trace,
}: {
  readonly policy: ClaudePolicy;
  readonly trace: Trace;
}): ReactNode {
  const rows = useMemo(() => ruleRows(policy), [policy]);
  const related = relatedRows(rows, trace);
  return (
    <Panel
      flush
      title="Rules for this call"
      actions={
        <Button
          small
          variant="ghost"
          icon={Plus}
          onClick={() => openClaudeDialog({ name: "rule", call: usePlayground.getState().call })}
        >
          Add a rule
        </Button>
      }
    >
      <ul>
        {related.slice(0, MOST_SHOWN).map((row) => (
          <li key={`${row.source} ${row.list} ${row.index}`} className="border-t">
            <button
              type="button"
              onClick={() => openClaudeDialog({ name: "rule", row })}
              className="hover:bg-sunken flex w-full items-start gap-2 px-4 py-2 text-left text-[13px] -outline-offset-2!"
            >
              <span className="sr-only">Edit </span>
              <DecisionBadge decision={row.list} /> <Code className="line-clamp-2 pt-0.5">{row.text}</Code>
            </button>
          </li>
        ))}
      </ul>
      {related.length === 0 && <p className="text-muted px-4 pb-4">No rule mentions it yet.</p>}
      {related.length > MOST_SHOWN && (
        <p className="text-muted border-t px-4 py-2 text-xs">
          and {related.length - MOST_SHOWN} more on the Rules screen
        </p>
      )}
    </Panel>
  );
}
