"use client";

import { useDeferredValue, useMemo, type ReactNode } from "react";
import { PolicyProblems } from "@/components/settings/policy-problems";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { Notice } from "@/components/ui/notice";
import { onDemand } from "@/components/ui/on-demand";
import { PanelBoundary } from "@/components/ui/panel-boundary";
import type { Policy } from "@/lib/policy/policy";
import { traceOf, usePlaygroundPolicy } from "@/lib/store/decide";
import { usePlayground, type CallContext } from "@/lib/store/playground";
import { useOpenPolicy } from "@/lib/store/policy";
import { mainFieldOf, subjectOf, type Call } from "@/lib/trace/call";
import type { Trace } from "@/lib/trace/trace";
import { CommandBox } from "./command-box";
import { Welcome } from "./examples";
import { TraceDetails } from "./trace-details";
import { Verdict } from "./verdict";

const ListView = onDemand(async () => (await import("./list-view")).ListView);
const SideColumn = onDemand(async () => (await import("./side-column")).SideColumn);

function judge(policy: Policy, call: Call): { trace?: Trace; problem?: string } {
  const isBlank = call.tool === "" || (mainFieldOf(call.tool) === "command" && subjectOf(call).trim() === "");
  return isBlank
    ? { problem: "Type or paste something above to see what happens to it, and why." }
    : traceOf(policy, call);
}

function CallContextNotice({ context: { cwd, mode } }: { readonly context: CallContext }): ReactNode {
  return (
    <Notice
      actions={
        <Button small onClick={() => usePlayground.setState({ context: undefined })}>
          Use the policy&apos;s options
        </Button>
      }
    >
      This call is judged as it was made
      {cwd && (
        <>
          , in <Code>{cwd}</Code>
        </>
      )}
      {mode && `, in ${mode} mode`}.
    </Notice>
  );
}

export function Playground(): ReactNode {
  const policy = usePlaygroundPolicy();
  const isExample = useOpenPolicy((state) => state.origin === "example");
  const { call, context, view } = usePlayground();
  const { trace, problem } = useMemo(
    () => (view === "trace" ? judge(policy, call) : {}),
    [policy, call, view],
  );
  const side = useDeferredValue(useMemo(() => ({ policy, trace }), [policy, trace]));

  return (
    <div className="flex flex-col gap-4">
      {isExample ? <Welcome /> : <h1 className="sr-only">Playground</h1>}
      <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_24rem]">
        <div className="flex min-w-0 flex-col gap-4">
          <CommandBox />
          {context && <CallContextNotice context={context} />}
          {view === "trace" && <Verdict trace={trace} problem={problem} />}
          {policy.kind === "claude" && <PolicyProblems policy={policy} />}
          <PanelBoundary name="The trace" resetKey={trace}>
            {view === "list" ? <ListView /> : trace && <TraceDetails policy={policy} trace={trace} />}
          </PanelBoundary>
        </div>
        <div className="flex min-w-0 flex-col gap-4">
          <PanelBoundary name="The side column">
            <SideColumn {...side} />
          </PanelBoundary>
        </div>
      </div>
    </div>
  );
}
