import type { ReactNode } from "react";
import { DecisionBadge } from "@/components/ui/decision-badge";
import { Panel } from "@/components/ui/panel";
import type { Summary } from "@/lib/replay/summary";
import { count } from "@/lib/trace/sentence";
import { useReplay } from "./replay-state";

const ORDER = ["allow", "ask", "deny", "classifier"] as const;

/** The share of each decision. The bar repeats the figures below it, so screen readers skip it. */
export function DecisionChart({ summary: { calls, decisions } }: { readonly summary: Summary }): ReactNode {
  const reading = useReplay((state) => state.reading);
  const facts = reading && [
    count(reading.files, "file"),
    ...(reading.subagentCalls > 0 ? [`${count(reading.subagentCalls, "call")} by subagents`] : []),
    ...(reading.repeatedIds > 0 ? [`${count(reading.repeatedIds, "repeated id")} counted once`] : []),
  ];
  return (
    <Panel>
      <div className="flex flex-wrap items-baseline justify-between gap-x-4">
        <h2 className="text-base font-semibold">
          {decisions.ask.toLocaleString("en")} of {count(calls, "call")} would prompt
        </h2>
        <p className="text-muted text-[13px]">{facts?.join(" · ")}</p>
      </div>
      <div aria-hidden className="mt-3 flex h-4 gap-0.5 overflow-clip rounded-md">
        {ORDER.filter((decision) => decisions[decision] > 0).map((decision) => (
          <div
            key={decision}
            data-tone={decision}
            className="bg-tone-line min-w-1"
            style={{ flex: decisions[decision] }}
          />
        ))}
      </div>
      <ul
        aria-label="Share of each decision"
        className="mt-3 grid grid-cols-2 gap-x-8 gap-y-2 sm:flex sm:flex-wrap"
      >
        {ORDER.map((decision) => (
          <li key={decision} className="flex flex-wrap items-center gap-x-2 tabular-nums">
            <DecisionBadge decision={decision} />{" "}
            <span className="font-semibold">{decisions[decision].toLocaleString("en")}</span>{" "}
            <span className="text-muted">{Math.round((100 * decisions[decision]) / calls)}%</span>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
