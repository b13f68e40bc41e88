import { Plus } from "lucide-react";
import { useMemo, type ReactNode } from "react";
import { openClaudeDialog } from "@/components/engines/claude/state";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { RuleBadge } from "@/components/ui/decision-badge";
import { Panel } from "@/components/ui/panel";
import { headingOfRule, ruleRows, type RuleRow } from "@/lib/engines/claude/editing/rows";
import type { ClaudePolicy } from "@/lib/engines/claude/policy";
import { compiledFor } from "@/lib/engines/claude/read-policy";
import { useAdvice } from "@/lib/store/decide";
import { usePlayground } from "@/lib/store/playground";
import type { MissedRule } from "@/lib/trace/advice";
import type { RuleRef, Trace } from "@/lib/trace/trace";

const MOST_SHOWN = 6;

/** The rules that matched or were meant to, then the others for the program that decided, then those for the rest of the line. */
function relatedRows(rows: readonly RuleRow[], trace: Trace, missed: readonly MissedRule[]): RuleRow[] {
  const { call, parts, matches, decidingPart } = trace;
  const matched = new Set([...matches, ...missed].map(({ rule }) => rule.text));
  const programs = parts.map(({ seenAs }) => headingOfRule(`${call.tool}(${seenAs})`));
  const mentioned = new Set([headingOfRule(call.tool), ...programs]);
  const related = new Set([
    ...rows.filter(({ rules }) => rules.some((rule) => matched.has(rule))),
    ...rows.filter(({ program }) => program === programs[decidingPart ?? 0]),
    ...rows.filter(({ program }) => mentioned.has(program)),
  ]);
  return [...related];
}

/** Why the row does nothing for this call, though it stands in its list. */
function whyIdle(
  policy: ClaudePolicy,
  row: RuleRow,
  { matches }: Trace,
  missed: readonly MissedRule[],
): string | undefined {
  const isOfRow = ({ source, list, text, file }: RuleRef): boolean =>
    !file && source === row.source && list === row.list && row.rules.includes(text);
  const own = matches.filter(({ rule }) => isOfRow(rule));
  if (own.length > 0) return own.every(({ inactive }) => inactive) ? "matches, not in force" : undefined;
  const rules = compiledFor(policy).rules.filter(({ ref }) => isOfRow(ref));
  if (rules.every(({ parsed }) => parsed.kind === "dead")) return "never fires";
  if (rules.every(({ inactive }) => inactive)) return "not in force";
  return missed.some(({ rule }) => isOfRow(rule)) ? "misses this call" : undefined;
}

function RowText({ row, idle }: { readonly row: RuleRow; readonly idle: string | undefined }): ReactNode {
  return (
    <>
      <RuleBadge list={row.list} isIdle={idle !== undefined} />{" "}
      <span className="min-w-0 pt-0.5">
        <Code className="line-clamp-2">{row.text}</Code> <span className="text-muted text-xs">{idle}</span>
      </span>
    </>
  );
}

export function RelatedRules({
  policy,
  trace,
}: {
  readonly policy: ClaudePolicy;
  readonly trace: Trace;
}): ReactNode {
  const rows = useMemo(() => ruleRows(policy), [policy]);
  const { missed } = useAdvice(policy, trace);
  const related = relatedRows(rows, trace, missed);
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
              <RowText row={row} idle={whyIdle(policy, row, trace, missed)} />
            </button>
          </li>
        ))}
      </ul>
      {related.length === 0 && (
        <p className="text-muted px-4 pb-4">
          {trace.matches.length > 0
            ? "No rule that can be edited here mentions it."
            : "No rule mentions it yet."}
        </p>
      )}
      {related.length > MOST_SHOWN && (
        <p className="text-muted border-t px-4 py-2 text-xs">
          and {related.length - MOST_SHOWN} more on the Rules screen
        </p>
      )}
    </Panel>
  );
}
