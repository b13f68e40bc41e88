import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Panel } from "@/components/ui/panel";
import { describeEffect, type Effect } from "@/lib/replay/effect";
import type { Trial } from "@/lib/replay/trial";
import { CallRows } from "./call-rows";
import { useReplay } from "./replay-state";

/** What the edits since the history was opened would have changed in it. */
export function EffectPanel({
  effect,
  trial,
}: {
  readonly effect: Effect;
  readonly trial: Trial;
}): ReactNode {
  const restart = (
    <Button small onClick={() => useReplay.setState({ baseline: trial.policy })}>
      Measure from here
    </Button>
  );
  return (
    <Panel
      title={<span className="text-base">With your edits: {describeEffect(effect)}</span>}
      actions={restart}
      flush
    >
      <CallRows label="Calls that now run unasked" selection={effect.nowRun} trial={trial} />
      {effect.otherwiseChanged.calls > 0 && (
        <h3 className="border-t px-4 py-2 text-[13px] font-semibold">Other decisions that changed</h3>
      )}
      <CallRows label="Other decisions that changed" selection={effect.otherwiseChanged} trial={trial} />
    </Panel>
  );
}
