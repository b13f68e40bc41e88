import clsx from "clsx";
import type { ReactNode } from "react";
import { Code, Prose } from "@/components/ui/code";
import { DecisionBadge } from "@/components/ui/decision-badge";
import { CauseLink } from "@/components/ui/lookup-link";
import { Panel } from "@/components/ui/panel";
import { explainOutcome } from "@/lib/trace/explain";
import { orderOfChecks, type CheckRow } from "@/lib/trace/order";
import { sentence } from "@/lib/trace/sentence";
import type { Outcome, Trace } from "@/lib/trace/trace";

const MOST_SHOWN = 4;

interface StepProps {
  readonly row: CheckRow;
  readonly number: number;
  readonly engine: string;
}

function Found({ row: { outcome, results, matches }, engine }: Omit<StepProps, "number">): ReactNode {
  const setAside = new Map(results.map((result) => [result.outcome.rule, result.setAside]));
  const isListed = ({ rule }: Outcome): boolean => matches.some((match) => match.rule === rule);
  const outcomes = [...(outcome ? [outcome] : []), ...results.map((result) => result.outcome)];
  const lines = [
    ...outcomes
      .filter((one) => !isListed(one))
      .map((one) => (
        <>
          <Prose>{explainOutcome({ ...one, overrode: undefined })}</Prose>{" "}
          <CauseLink engine={engine} id={one.cause.id} />
        </>
      )),
    ...matches.map(({ rule, inactive = setAside.get(rule), clears }) => (
      <>
        <Code className="text-ink mr-1">{rule.text}</Code>{" "}
        <span className="text-muted text-xs">
          {rule.place}
          {inactive ? (
            <Prose>{sentence(` · ${inactive}`)}</Prose>
          ) : (
            clears && <Prose>{sentence(" · lets {} pass", clears)}</Prose>
          )}
        </span>{" "}
        {rule === outcome?.rule && <CauseLink engine={engine} id={outcome.cause.id} />}
      </>
    )),
  ];
  return (
    <>
      {lines.slice(0, MOST_SHOWN).map((line, index) => (
        <p key={index}>{line}</p>
      ))}
      {lines.length > MOST_SHOWN && <p className="text-muted">and {lines.length - MOST_SHOWN} more</p>}
    </>
  );
}

function Step({ row, number, engine }: StepProps): ReactNode {
  const { label, status, summary, outcome } = row;
  const isEmpty = status === "passed" || status === "not-reached";
  return (
    <li
      data-tone={status === "decided" ? outcome?.decision : undefined}
      aria-current={status === "decided" ? "step" : undefined}
      className={clsx(
        "grid grid-cols-[1.25rem_minmax(0,1fr)_auto] items-baseline gap-x-3 gap-y-1 border-t px-4 text-[13px] md:grid-cols-[1.25rem_14rem_minmax(0,1fr)_auto]",
        status === "decided" ? "bg-tone-soft py-2.5 shadow-[inset_3px_0_var(--tone-line)]" : "py-1",
        isEmpty && "text-muted",
      )}
    >
      <span className="text-muted text-xs tabular-nums">{number}</span>
      <span className={clsx(outcome && "font-semibold")}>{label}</span>
      <div
        className={clsx(
          "order-last col-span-2 col-start-2 space-y-1 md:order-none md:col-span-1 md:col-start-auto",
          isEmpty && "max-md:hidden",
        )}
      >
        <Found row={row} engine={engine} />
      </div>
      <span
        className={clsx(
          "flex items-baseline gap-2 text-xs",
          status === "decided" ? "text-tone font-semibold" : "text-muted",
        )}
      >
        {summary}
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
          <Step key={row.id} row={row} number={index + 1} engine={trace.engine} />
        ))}
      </ol>
    </Panel>
  );
}
