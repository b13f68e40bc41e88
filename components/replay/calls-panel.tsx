import { X } from "lucide-react";
import { useEffect, useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { Select, TextField } from "@/components/ui/fields";
import { Panel } from "@/components/ui/panel";
import type { CallFilter, Selection } from "@/lib/replay/select";
import type { Summary } from "@/lib/replay/summary";
import type { Trial } from "@/lib/replay/trial";
import { DECISIONS, type Decision } from "@/lib/trace/decision";
import { count } from "@/lib/trace/sentence";
import { CallRows } from "./call-rows";
import { findCalls, useReplay } from "./replay-state";

const SEARCH_NAME = "replay-search";

/** A search reads every distinct call, so it waits for a pause in the typing. */
const TYPING_PAUSE_MS = 120;

/** Filters the list of calls, and takes the user to it. */
export function showCalls(filter: CallFilter): void {
  useReplay.setState({ filter });
  document.getElementsByName(SEARCH_NAME)[0]?.focus();
}

export function CallsPanel({
  summary,
  trial,
}: {
  readonly summary: Summary;
  readonly trial: Trial;
}): ReactNode {
  const filter = useReplay((state) => state.filter);
  const [selection, setSelection] = useState<Selection>();
  const change = (changed: CallFilter): void => useReplay.setState({ filter: { ...filter, ...changed } });
  const cause = summary.causes.find(({ key }) => key === filter.reasonKey);

  useEffect(() => {
    // The worker answers in order, so the last answer is that to the last question.
    const timer = setTimeout(
      () => void findCalls(filter).then(setSelection),
      filter.search ? TYPING_PAUSE_MS : 0,
    );
    return () => clearTimeout(timer);
  }, [filter, summary]);

  const filters = (
    <>
      {filter.reasonKey && (
        <Button small icon={X} className="max-w-64" onClick={() => change({ reasonKey: undefined })}>
          <span className="sr-only">Stop filtering by</span>
          {cause?.rule ? <Code truncate>{cause.rule.text}</Code> : (cause?.label ?? "a cause that is gone")}
        </Button>
      )}
      <Select<Decision | "">
        label="Decision to list"
        hideLabel
        value={filter.decision ?? ""}
        options={[{ value: "", label: "Every decision" }, ...DECISIONS.toReversed()]}
        onChange={(decision) => change({ decision: decision || undefined })}
      />
      <TextField
        name={SEARCH_NAME}
        type="search"
        label="Search the calls"
        hideLabel
        placeholder="Search calls and rules"
        value={filter.search ?? ""}
        onChange={(event) => change({ search: event.target.value })}
      />
    </>
  );
  return (
    <Panel title={selection ? count(selection.calls, "call") : "Calls"} actions={filters} flush>
      {selection && <CallRows label="Calls" selection={selection} trial={trial} />}
      {selection?.calls === 0 && <p className="text-muted border-t px-4 py-3">No call fits this filter.</p>}
    </Panel>
  );
}
