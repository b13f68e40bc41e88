"use client";

import { useMemo, type ReactNode } from "react";
import { DecisionBadge } from "@/components/ui/decision-badge";
import { HARNESS_MODES } from "@/lib/engines/harness/config";
import { compileHarness } from "@/lib/engines/harness/decide";
import type { Call } from "@/lib/trace/call";
import { updateHarness, useHarnessPolicy } from "./use-harness";

/** The call's verdict under each mode. Pressing one puts the policy in that mode. */
export function ModeStrip({ call }: { readonly call: Call }): ReactNode {
  const { harness, context } = useHarnessPolicy();
  const deciders = useMemo(
    () => HARNESS_MODES.map((mode) => ({ mode, decide: compileHarness({ ...harness, mode }, context) })),
    [harness, context],
  );
  const verdicts = useMemo(
    () => deciders.map(({ mode, decide }) => ({ mode, decision: decide(call).outcome.decision })),
    [deciders, call],
  );
  return (
    <div role="group" aria-label="Verdict in each mode" className="grid grid-cols-2 gap-2 md:grid-cols-4">
      {verdicts.map(({ mode, decision }) => (
        <button
          key={mode}
          type="button"
          aria-pressed={mode === harness.mode}
          onClick={() => updateHarness({ mode })}
          className="bg-surface hover:bg-sunken aria-pressed:border-ink flex flex-col items-start justify-between gap-1 rounded-lg border px-2.5 py-2 text-[13px] aria-pressed:font-semibold xl:flex-row xl:items-center"
        >
          {mode} <DecisionBadge decision={decision} />
        </button>
      ))}
    </div>
  );
}
