import { CornerDownRight } from "lucide-react";
import type { ReactNode } from "react";
import { Code } from "@/components/ui/code";
import { DecisionBadge } from "@/components/ui/decision-badge";
import { onDemand } from "@/components/ui/on-demand";
import { Panel } from "@/components/ui/panel";
import { PanelBoundary } from "@/components/ui/panel-boundary";
import { useIsPainted } from "@/components/ui/use-is-painted";
import type { Policy } from "@/lib/policy/policy";
import { subjectOf } from "@/lib/trace/call";
import { causeOfStop } from "@/lib/trace/objections";
import type { PartTrace, Trace } from "@/lib/trace/trace";
import { MarkedText } from "./marked-text";

const PartEffect = onDemand(async () => (await import("./part-effect")).PartEffect);

const MOST_SHOWN = 40;

function Joint({ part }: { readonly part: PartTrace }): ReactNode {
  if (part.operator === "" && part.depth === 0) return null;
  return (
    <span className="text-muted flex h-10 shrink-0 items-center font-mono text-[13px]">
      {part.operator === "" ? (
        <CornerDownRight aria-label="nested" className="size-4" />
      ) : (
        part.operator.replace("\n", "⏎")
      )}
    </span>
  );
}

interface PartCardProps {
  readonly line: string;
  readonly part: PartTrace;
  readonly effect: ReactNode;
}

function PartCard({ line, part, effect }: PartCardProps): ReactNode {
  const { decision } = part.outcome;
  const { rule, cause } = causeOfStop(part.outcome);
  const lookedThrough = part.lookedThrough.map(({ start, end }) => line.slice(start, end).trim()).join(" ");
  return (
    <>
      <span className="bg-tone-soft border-tone-line block rounded-t-[7px] border-b-2 px-3 py-2">
        <MarkedText line={line} range={part.range} marks={part.marks} faded={part.lookedThrough} />
      </span>
      <span className="text-muted flex flex-wrap items-center gap-x-2 gap-y-1 px-3 py-2 text-xs">
        <DecisionBadge decision={decision} />
        {rule ? <Code className="text-xs">{rule.text}</Code> : cause.label}
        {lookedThrough && (
          <span className="line-clamp-2">
            · looked through <Code className="text-xs">{lookedThrough}</Code>
          </span>
        )}
      </span>
      <span className="text-muted -mt-1 block min-h-6 px-3 pb-2 text-xs">
        <PanelBoundary silent name="What it does">
          {effect}
        </PanelBoundary>
      </span>
    </>
  );
}

interface PartsProps {
  readonly policy: Policy;
  readonly trace: Trace;
  /** The part whose order of checks is shown. */
  readonly selected: number | undefined;
  readonly onSelect: (index: number) => void;
}

export function Parts({ policy, trace, selected, onSelect }: PartsProps): ReactNode {
  const line = subjectOf(trace.call);
  const isPainted = useIsPainted();
  const cardOf = (part: PartTrace, index: number): ReactNode => (
    <PartCard line={line} part={part} effect={isPainted && <PartEffect {...{ policy, trace, index }} />} />
  );
  const isCompound = trace.parts.length > 1;
  const shown = [...trace.parts.entries()].filter(
    ([index]) => index < MOST_SHOWN || index === trace.decidingPart,
  );
  return (
    <Panel
      title={isCompound ? "Each part is judged, and the strictest wins" : "How it was read"}
      actions={isCompound && <span className="text-muted text-xs">Pick a part to see its checks</span>}
    >
      <ol aria-label="Parts" className="flex flex-wrap items-start gap-2">
        {shown.map(([index, part]) => (
          <li key={index} data-tone={part.outcome.decision} className="flex max-w-full gap-2">
            <Joint part={part} />
            {isCompound ? (
              <button
                type="button"
                aria-pressed={index === selected}
                onClick={() => onSelect(index)}
                className="hover:border-edge aria-pressed:border-ink/70 min-w-0 rounded-lg border text-left"
              >
                {cardOf(part, index)}
              </button>
            ) : (
              <div className="min-w-0 rounded-lg border">{cardOf(part, index)}</div>
            )}
          </li>
        ))}
      </ol>
      {shown.length < trace.parts.length && (
        <p className="text-muted mt-3">
          {trace.parts.length - shown.length} more parts were judged and are not shown.
        </p>
      )}
    </Panel>
  );
}
