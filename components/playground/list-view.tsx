import { useDeferredValue, useMemo, useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { CallLink } from "@/components/ui/call-link";
import { Code } from "@/components/ui/code";
import { DecisionBadge } from "@/components/ui/decision-badge";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import type { LoadedPolicy } from "@/lib/engines/load";
import { splitCommands } from "@/lib/shell/bash/split";
import { withoutPromptSign } from "@/lib/trace/prompt-sign";
import { attempt } from "@/lib/store/attempt";
import { traceOf, usePlaygroundPolicy } from "@/lib/store/decide";
import { leaveList, usePlayground } from "@/lib/store/playground";
import { bashCall } from "@/lib/trace/call";
import { DECISIONS } from "@/lib/trace/decision";
import { decidingRule } from "@/lib/trace/explain";
import { checkFileSize } from "@/lib/trace/limits";
import type { Trace } from "@/lib/trace/trace";

const PAGE_SIZE = 200;

interface JudgedCommand {
  readonly command: string;
  readonly trace?: Trace;
  readonly problem?: string;
}

function judgeAll(policy: LoadedPolicy, text: string): JudgedCommand[] {
  checkFileSize(text, "This list");
  return splitCommands(text)
    .map(withoutPromptSign)
    .map((command) => ({ command, ...traceOf(policy, bashCall(command)) }));
}

function CommandRow({ command, trace, problem }: JudgedCommand): ReactNode {
  if (!trace) return <li className="border-t px-4 py-2">{problem}</li>;
  const rule = decidingRule(trace);
  const isIncomplete = trace.notes.some(({ kind }) => kind === "incomplete");
  return (
    <li className="grid grid-cols-[5.5rem_minmax(0,1fr)] items-start gap-x-2 border-t px-4 py-2 md:grid-cols-[5.5rem_minmax(0,3fr)_minmax(0,2fr)]">
      <DecisionBadge decision={trace.outcome.decision} className="justify-self-start" />
      <CallLink call={bashCall(command)} onOpen={leaveList} className="line-clamp-6" />
      <span className="text-muted text-[13px] max-md:col-start-2 md:text-right">
        {rule ? <Code>{rule.text}</Code> : trace.outcome.cause.label}
        {isIncomplete && " · incomplete"}
      </span>
    </li>
  );
}

export function ListView(): ReactNode {
  const policy = usePlaygroundPolicy();
  const text = useDeferredValue(usePlayground((state) => state.list));
  const [limit, setLimit] = useState(PAGE_SIZE);
  const { value: rows = [], problem } = useMemo(() => attempt(() => judgeAll(policy, text)), [policy, text]);
  if (problem) return <Notice kind="error">{problem}</Notice>;
  if (rows.length === 0)
    return (
      <Notice>
        Paste commands above, one to a line. A heredoc, a loop or a quoted line break stays whole.
      </Notice>
    );

  const counts = DECISIONS.map((decision) => ({
    decision,
    count: rows.filter(({ trace }) => trace?.outcome.decision === decision).length,
  }));
  return (
    <Panel
      flush
      title={rows.length === 1 ? "1 command" : `${rows.length.toLocaleString("en")} commands`}
      actions={
        <p role="status" className="flex flex-wrap gap-3 tabular-nums">
          {counts.map(
            ({ decision, count }) =>
              count > 0 && (
                <span key={decision}>
                  {count} <DecisionBadge decision={decision} />{" "}
                </span>
              ),
          )}
        </p>
      }
    >
      <ol aria-label="Verdicts">
        {rows.slice(0, limit).map((row, index) => (
          <CommandRow key={index} {...row} />
        ))}
      </ol>
      {rows.length > limit && (
        <div className="border-t p-3 text-center">
          <Button onClick={() => setLimit(limit + PAGE_SIZE)}>Show more</Button>
        </div>
      )}
    </Panel>
  );
}
