"use client";

import { useMemo, type ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { Segmented } from "@/components/ui/segmented";
import { HARNESS_LISTS, HARNESS_MODES, type HarnessMode } from "@/lib/engines/harness/config";
import { listProblems } from "@/lib/engines/harness/lists";
import { GuardianEditor } from "./guardian-editor";
import { ListEditor } from "./list-editor";
import { updateHarness, useHarnessPolicy } from "./use-harness";

const MODE_CHOICES = HARNESS_MODES.map((value) => ({ value, label: value }));

const MODE_MEANINGS: Record<HarnessMode, string> = {
  default: "A dangerous pattern is denied. What is on neither of the other lists asks.",
  "auto-accept":
    "A dangerous pattern is denied. Everything else runs, unless it is empty or cannot be parsed.",
  plan: "Everything is denied, whatever the lists say.",
  "full-auto": "For unattended runs. A dangerous pattern asks the guardian, and so does what is on no list.",
};

/** The Rules screen of a harness policy. The lists stand in the order in which they are checked. */
export function HarnessEditor(): ReactNode {
  const { harness } = useHarnessPolicy();
  const { length: invalid } = useMemo(() => listProblems(harness), [harness]);
  return (
    <div className="flex flex-col gap-4">
      <div className="grid items-start gap-4 lg:grid-cols-3">
        {HARNESS_LISTS.map((list) => (
          <ListEditor key={list} list={list} />
        ))}
      </div>
      {invalid > 0 && (
        <Notice kind="warning">
          {invalid === 1 ? "One row is" : `${invalid} rows are`} invalid. The gate refuses to start until that
          is mended.
        </Notice>
      )}
      <div className="grid items-start gap-4 lg:grid-cols-3">
        <Panel title="Mode">
          <Segmented
            label="Mode"
            value={harness.mode}
            options={MODE_CHOICES}
            onChange={(mode) => updateHarness({ mode })}
          />
          <p className="text-muted mt-3 text-[13px]">{MODE_MEANINGS[harness.mode]}</p>
        </Panel>
        <div className="min-w-0 lg:col-span-2">
          <GuardianEditor />
        </div>
      </div>
    </div>
  );
}
