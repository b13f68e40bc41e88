"use client";

import { useMemo, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { DecisionBadge } from "@/components/ui/decision-badge";
import { Notice } from "@/components/ui/notice";
import { HARNESS_MODES } from "@/lib/engines/harness/config";
import { compileHarness } from "@/lib/engines/harness/decide";
import { engineOf } from "@/lib/engines/registry";
import { usePlaygroundPolicy } from "@/lib/store/decide";
import { usePlayground } from "@/lib/store/playground";
import type { Call } from "@/lib/trace/call";
import { updateHarness, useHarnessPolicy } from "./use-harness";

/** The call's verdict under each mode. Pressing one traces the call in that mode, and leaves the policy as it is. */
export function ModeStrip({ call }: { readonly call: Call }): ReactNode {
  const { harness } = useHarnessPolicy();
  const judging = usePlaygroundPolicy();
  const { context } = judging;
  const ownMode = usePlayground((state) => state.context?.mode) ?? harness.mode;
  const shown = HARNESS_MODES.find((mode) => mode === engineOf(judging).modeInForce(judging).mode);
  const deciders = useMemo(
    () => HARNESS_MODES.map((mode) => ({ mode, decide: compileHarness({ ...harness, mode }, context) })),
    [harness, context],
  );
  const verdicts = useMemo(
    () => deciders.map(({ mode, decide }) => ({ mode, decision: decide(call).outcome.decision })),
    [deciders, call],
  );
  return (
    <div className="flex flex-col gap-2">
      <div role="group" aria-label="Verdict in each mode" className="grid grid-cols-2 gap-2 md:grid-cols-4">
        {verdicts.map(({ mode, decision }) => (
          <button
            key={mode}
            type="button"
            aria-pressed={mode === shown}
            onClick={() => usePlayground.setState({ triedMode: mode === ownMode ? undefined : mode })}
            className="bg-surface hover:bg-sunken aria-pressed:border-ink flex flex-col items-start justify-between gap-1 rounded-lg border px-2.5 py-2 text-[13px] aria-pressed:font-semibold xl:flex-row xl:items-center"
          >
            {mode} <DecisionBadge decision={decision} />
          </button>
        ))}
      </div>
      {shown !== harness.mode && (
        <Notice
          actions={
            <Button small onClick={() => updateHarness({ mode: shown })}>
              Put the policy in {shown} mode
            </Button>
          }
        >
          This trace is in {shown} mode. The policy stays in {harness.mode} mode.
        </Notice>
      )}
    </div>
  );
}
