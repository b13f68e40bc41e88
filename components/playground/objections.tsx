import type { ReactNode } from "react";
import { Prose } from "@/components/ui/code";
import { CauseLink } from "@/components/ui/lookup-link";
import { Panel } from "@/components/ui/panel";
import { subjectOf } from "@/lib/trace/call";
import { causeOfStop, explainObjection, objectionsOf } from "@/lib/trace/objections";
import type { Trace } from "@/lib/trace/trace";
import { MarkedText } from "./marked-text";

const MOST_SHOWN = 30;
const MOST_MARKS = 200;

/** The whole call with every reason to stop it marked, and the reasons in a numbered list. */
export function Objections({ trace }: { readonly trace: Trace }): ReactNode {
  const line = subjectOf(trace.call);
  const all = objectionsOf(trace);
  const shown = all.slice(0, MOST_SHOWN);
  const marks = shown.flatMap(({ marks }, index) => marks.map((mark) => ({ ...mark, number: index + 1 })));
  return (
    <Panel flush title={all.length === 1 ? "What stops it" : `What stops it: ${all.length} reasons`}>
      <div data-tone={trace.outcome.decision}>
        {trace.parts.length > 0 && (
          <p className="bg-sunken mx-4 mb-3 rounded-lg px-3 py-2">
            <MarkedText
              line={line}
              range={{ start: 0, end: line.length }}
              marks={marks.slice(0, MOST_MARKS)}
            />
          </p>
        )}
        <ol aria-label="Reasons">
          {shown.map((objection, index) => (
            <li
              key={index}
              className="flex items-baseline gap-x-3 border-t px-4 py-1.5 text-[13px] leading-5.5"
            >
              <span className="text-tone w-4 shrink-0 font-bold tabular-nums">{index + 1}</span>
              <p className="min-w-0 grow">
                <Prose>{explainObjection(objection)}</Prose>{" "}
                <CauseLink engine={trace.engine} id={causeOfStop(objection.outcome).cause.id} />
              </p>
            </li>
          ))}
        </ol>
      </div>
      {all.length > shown.length && (
        <p className="text-muted border-t px-4 py-2 text-[13px]">
          and {all.length - shown.length} more, which <code>whyask check</code> lists
        </p>
      )}
    </Panel>
  );
}
