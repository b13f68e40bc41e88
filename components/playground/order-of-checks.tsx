import clsx from "clsx";
import type { ReactNode } from "react";
import { Code, Prose } from "@/components/ui/code";
import { DecisionBadge } from "@/components/ui/decision-badge";
import { Panel } from "@/components/ui/panel";
import { explainOutcome } from "@/lib/trace/explain";
import { orderOfChecks, type CheckRow } from "@/lib/trace/order";
import type { Trace } from "@/lib/trace/trace";

const MOST_RULES_SHOWN = 4;

const STATUS_WORDS: Record<CheckRow["status"], string> = {
  passed: "does not apply",
  decided: "decided here",
  overridden: "overridden below",
  "not-reached": "not reached",
};

function Findings({ row: { outcome, matches } }: { readonly row: CheckRow }): ReactNode {
  return (
    <>
      {outcome && !outcome.rule && (
        <p>
          <Prose>{explainOutcome({ ...outcome, overrode: undefined })}</Prose>
        </p>
      )}
      {matches.slice(0, MOST_RULES_SHOWN).map(({ rule, inactive }, index) => (
        <p key={index}>
          <Code className="text-ink mr-1">{rule.text}</Code>{" "}
          <span className="text-muted text-xs">
            {rule.place}
            {inactive && ` · ${inactive}`}
          </span>
        </p>
      ))}
      {matches.length > MOST_RULES_SHOWN && (
        <p className="text-muted">and {matches.length - MOST_RULES_SHOWN} more</p>
      )}
    </>
  );
}

function Step({ row, number }: { readonly row: CheckRow; readonly number: number }): ReactNode {
  const { label, status, outcome, matches } = row;
  const hasFindings = outcome !== undefined || matches.length > 0;
  return (
    <li
      data-tone={status === "decided" ? outcome?.decision : undefined}
      aria-current={status === "decided" ? "step" : undefined}
      className={clsx(
        "grid grid-cols-[1.25rem_minmax(0,1fr)_auto] items-baseline gap-x-3 gap-y-1 border-t px-4 text-[13px] md:grid-cols-[1.25rem_14rem_minmax(0,1fr)_auto]",
        status === "decided" ? "bg-tone-soft py-2.5 shadow-[inset_3px_0_var(--tone-line)]" : "py-1.5",
        status === "not-reached" && "text-muted",
      )}
    >
      <span className="text-muted text-xs tabular-nums">{number}</span>
      <span className={clsx(outcome && "font-semibold")}>{label}</span>
      <div
        className={clsx(
          "order-last col-span-2 col-start-2 space-y-1 md:order-none md:col-span-1 md:col-start-auto",
          !hasFindings && "max-md:hidden",
        )}
      >
        <Findings row={row} />
      </div>
      <span
        className={clsx(
          "flex items-baseline gap-2 text-xs",
          status === "decided" ? "text-tone font-semibold" : "text-muted",
        )}
      >
        {status === "not-reached" && matches.length > 0 ? "matches, but not reached" : STATUS_WORDS[status]}
        {outcome && <DecisionBadge decision={outcome.decision} className="-my-1 self-center" />}
      </span>
    </li>
  );
}

export function OrderOfChecks({
  trace,
  part,
}: {
  readonly trace: Trace;
  readonly part: number | undefined;
}): ReactNode {
  const subject = part === undefined ? "the whole line" : `part ${part + 1}`;
  return (
    <Panel flush title={trace.parts.length > 1 ? `Order of checks for ${subject}` : "Order of checks"}>
      <ol aria-label="Order of checks">
        {orderOfChecks(trace, part).map((row, index) => (
          <Step key={row.id} row={row} number={index + 1} />
        ))}
      </ol>
    </Panel>
  );
}
