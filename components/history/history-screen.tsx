"use client";

import { BookmarkPlus, History } from "lucide-react";
import { useCallback, useState, type FormEvent, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { TextField } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { onDemand } from "@/components/ui/on-demand";
import { Panel } from "@/components/ui/panel";
import { Screen } from "@/components/ui/screen";
import { Timestamp } from "@/components/ui/timestamp";
import {
  CHECKPOINTS_KEPT,
  listCheckpoints,
  takeCheckpoint,
  useCheckpointsTaken,
} from "@/lib/store/checkpoints";
import { useDraft } from "@/lib/store/drafts";
import { FILES_ID, keepOpenPolicy, useOpenPolicy, usePolicy } from "@/lib/store/policy";
import { useStored } from "@/lib/store/use-stored";
import { visible } from "@/lib/trace/visible";
import { CheckpointDetails } from "./checkpoint-details";
import { UnreadableNotice } from "./unreadable-notice";

const SavesPanel = onDemand(async () => (await import("@/components/files/saves-panel")).SavesPanel);

function CheckpointForm({ policyId }: { readonly policyId: string }): ReactNode {
  const policy = usePolicy();
  const [label, setLabel] = useDraft("checkpoint name");

  function take(event: FormEvent): void {
    event.preventDefault();
    // An example needs to be stored for its checkpoint to be found again.
    if (!policyId.startsWith(FILES_ID)) keepOpenPolicy();
    void takeCheckpoint(policyId, policy, label.trim() || "Taken by hand");
    setLabel("");
  }

  return (
    <form onSubmit={take} className="flex gap-2">
      <TextField
        hideLabel
        label="Checkpoint name"
        placeholder="Name (optional)"
        maxLength={120}
        value={label}
        onChange={(event) => setLabel(event.target.value)}
      />
      <Button type="submit" icon={BookmarkPlus}>
        Take a checkpoint
      </Button>
    </form>
  );
}

export function HistoryScreen(): ReactNode {
  const { id: policyId = "", origin } = useOpenPolicy();
  const stored = useStored(
    useCallback(() => listCheckpoints(policyId), [policyId]),
    useCheckpointsTaken(),
  );
  const [pickedId, setPickedId] = useState<string>();
  const checkpoints = stored?.value?.readable ?? [];
  const picked = checkpoints.find(({ id }) => id === pickedId) ?? checkpoints[0];

  return (
    <Screen
      title="History"
      summary={`A checkpoint is taken before every import, bulk change, fix and restore. The last ${CHECKPOINTS_KEPT} are kept.`}
      actions={origin !== "link" && <CheckpointForm policyId={policyId} />}
    >
      {origin === "files" && (
        <>
          <SavesPanel />
          <h2 className="text-[13px] font-semibold">Checkpoints of the draft, in this browser</h2>
        </>
      )}
      {stored?.problem && <Notice kind="warning">{stored.problem}</Notice>}
      {stored?.value?.unreadable.map((record) => (
        <UnreadableNotice key={record.id} kind="checkpoint" record={record} />
      ))}
      {stored && !picked && (
        <EmptyState icon={History} title="No checkpoints yet">
          {origin === "link"
            ? "A preview has no history. Save a copy to start one."
            : "Take one before you experiment. You can then see what has changed since, and go back to it."}
        </EmptyState>
      )}
      {picked && (
        <div className="grid items-start gap-4 lg:grid-cols-[20rem_minmax(0,1fr)]">
          <Panel flush>
            <ol aria-label="Checkpoints" className="max-h-56 divide-y overflow-y-auto lg:max-h-[70dvh]">
              {checkpoints.map(({ id, label, savedAt }) => (
                <li key={id}>
                  <button
                    type="button"
                    aria-pressed={id === picked.id}
                    onClick={() => setPickedId(id)}
                    className="hover:bg-sunken aria-pressed:bg-sunken w-full px-4 py-2.5 text-left -outline-offset-2! aria-pressed:shadow-[inset_3px_0_var(--color-ink)]"
                  >
                    <span className="block truncate font-medium">{visible(label)}</span>
                    <span className="text-muted text-xs">
                      <Timestamp time={savedAt} />
                    </span>
                  </button>
                </li>
              ))}
            </ol>
          </Panel>
          {/* A restore takes a checkpoint of its own, which must not slip under the button. */}
          <CheckpointDetails checkpoint={picked} onRestore={() => setPickedId(picked.id)} />
        </div>
      )}
    </Screen>
  );
}
