"use client";

import { useMemo, type ReactNode } from "react";
import { slotsOf } from "@/components/engines/registry";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { Notice } from "@/components/ui/notice";
import { onDemand } from "@/components/ui/on-demand";
import { PanelBoundary } from "@/components/ui/panel-boundary";
import { useIsPainted } from "@/components/ui/use-is-painted";
import type { CallContext } from "@/lib/engines/engine";
import type { LoadedPolicy } from "@/lib/engines/load";
import { fromHome } from "@/lib/shell/paths";
import { traceOf, usePlaygroundPolicy } from "@/lib/store/decide";
import { dropCallContext, usePlayground } from "@/lib/store/playground";
import { useOpenPolicy } from "@/lib/store/policy";
import { subjectFieldOf, subjectOf, type Call } from "@/lib/trace/call";
import type { Trace } from "@/lib/trace/trace";
import { CommandBox } from "./command-box";
import { Welcome } from "./examples";
import { TraceDetails } from "./trace-details";
import { useValueAtPause } from "./use-value-at-pause";
import { Verdict } from "./verdict";

const ListView = onDemand(async () => (await import("./list-view")).ListView);
const SideColumn = onDemand(async () => (await import("./side-column")).SideColumn);

function judge(policy: LoadedPolicy, call: Call): { trace?: Trace; problem?: string } {
  const isBlank =
    call.tool === "" || (subjectFieldOf(call.tool) === "command" && subjectOf(call).trim() === "");
  return isBlank
    ? { problem: "Type or paste something above to see what happens to it, and why." }
    : traceOf(policy, call);
}

function CallContextNotice({ movedTo, mode, home = "", ...place }: CallContext): ReactNode {
  const cwd = movedTo ?? place.cwd;
  if (!cwd && !mode) return null;
  return (
    <Notice
      actions={
        <Button small onClick={dropCallContext}>
          Use the policy&apos;s options
        </Button>
      }
    >
      This call is judged as it was made
      {cwd && (
        <>
          , in <Code>{home ? fromHome(cwd, { home, cwd }) : cwd}</Code>
        </>
      )}
      {mode && `, in ${mode} mode`}.
    </Notice>
  );
}

/** All that changes with a keystroke. The command box comes in as `children`, so it is not drawn again from here. */
function Columns({ children }: { readonly children: ReactNode }): ReactNode {
  const policy = usePlaygroundPolicy();
  const { call, context, view } = usePlayground();
  const judged = useMemo(
    () => ({ policy, ...(view === "trace" && judge(policy, call)) }),
    [policy, call, view],
  );
  const atPause = useValueAtPause(judged);
  const isPainted = useIsPainted();
  const { trace, problem } = judged;
  const { Problems } = slotsOf(policy);

  return (
    <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_24rem]">
      <div className="flex min-w-0 flex-col gap-4">
        {children}
        <CallContextNotice {...context} />
        {view === "trace" && <Verdict policy={policy} trace={trace} problem={problem} />}
        <PanelBoundary name="The list of problems" resetKey={policy}>
          {isPainted && Problems && <Problems policy={policy} />}
        </PanelBoundary>
        <PanelBoundary name="The trace" resetKey={trace}>
          {view === "list" ? <ListView /> : trace && <TraceDetails policy={policy} trace={trace} />}
        </PanelBoundary>
      </div>
      <div className="flex min-w-0 flex-col gap-4">
        <PanelBoundary name="The side column">
          {isPainted && (
            <SideColumn policy={policy} trace={atPause.policy === policy ? atPause.trace : trace} />
          )}
        </PanelBoundary>
      </div>
    </div>
  );
}

export function Playground(): ReactNode {
  const isExample = useOpenPolicy((state) => state.origin === "example");
  return (
    <div className="flex flex-col gap-4">
      {isExample ? <Welcome /> : <h1 className="sr-only">Playground</h1>}
      <Columns>
        <CommandBox />
      </Columns>
    </div>
  );
}
