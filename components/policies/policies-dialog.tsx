import { Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { UnreadableNotice } from "@/components/history/unreadable-notice";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { DraftField } from "@/components/ui/draft-field";
import { Notice } from "@/components/ui/notice";
import { onDemand } from "@/components/ui/on-demand";
import { DEFAULT_ENGINE, ENGINES } from "@/lib/engines/registry";
import type { Policy } from "@/lib/policy/policy";
import { closeDialog } from "@/lib/store/dialog";
import { useFiles } from "@/lib/store/files/state";
import { openExample } from "@/lib/store/library";
import { addPolicy, deletePolicy, duplicatePolicy, switchToPolicy } from "@/lib/store/own-policies";
import { updatePolicy, useOpenPolicy, usePolicy } from "@/lib/store/policy";
import { describeStorageError } from "@/lib/store/storage-status";
import { notify } from "@/lib/store/toast";
import { InputError } from "@/lib/trace/input-error";
import { visible } from "@/lib/trace/visible";
import { PolicyRow } from "./policy-row";
import { useOwnPolicies } from "./use-own-policies";

const ProjectList = onDemand(async () => (await import("@/components/files/project-list")).ProjectList);

interface Deleted {
  readonly name: string;
  readonly restore: () => Promise<void>;
}

export function PoliciesDialog(): ReactNode {
  const { id: openId, origin } = useOpenPolicy();
  const hasFiles = useFiles(({ connection }) => connection !== undefined);
  const { name } = usePolicy();
  const own = useOwnPolicies();
  const [deleted, setDeleted] = useState<readonly Deleted[]>([]);
  const [failure, setFailure] = useState<string>();

  function act(action: Promise<void>): void {
    setFailure(undefined);
    action.catch((error) =>
      setFailure(
        error instanceof InputError ? error.message : `Nothing was changed. ${describeStorageError(error)}`,
      ),
    );
  }

  async function remove(id: string, policy: Policy): Promise<void> {
    const restore = await deletePolicy(id);
    setDeleted((earlier) => [...earlier, { name: policy.name, restore }]);
  }

  async function bringBack(entry: Deleted): Promise<void> {
    await entry.restore();
    setDeleted((earlier) => earlier.filter((other) => other !== entry));
  }

  function close(): void {
    closeDialog();
    const run = (): void => deleted.forEach(({ restore }) => void restore());
    if (deleted.length > 0)
      notify(`Deleted ${deleted.map(({ name }) => `“${name}”`).join(", ")}.`, { label: "Undo", run });
  }

  return (
    <Dialog
      title={hasFiles ? "Projects and policies" : "Policies"}
      onClose={close}
      footer={ENGINES.filter(({ isShellOnly }) => !isShellOnly)
        .toReversed()
        .map((engine) => (
          <Button
            key={engine.id}
            icon={Plus}
            variant={engine === DEFAULT_ENGINE ? "primary" : "outline"}
            onClick={() => addPolicy(engine.create()).then(close)}
          >
            New {engine.noun}
          </Button>
        ))}
    >
      {hasFiles && <ProjectList onOpened={close} />}
      {origin !== "files" && (
        <DraftField
          key={openId}
          label="Name of the open policy"
          value={name}
          maxLength={120}
          check={(text) => (text.trim() === "" ? "A policy needs a name." : undefined)}
          onChange={(text) => updatePolicy((policy) => ({ ...policy, name: text.trim() }))}
        />
      )}
      {own?.problem && <Notice kind="warning">{own.problem}</Notice>}
      {failure && <Notice kind="error">{failure}</Notice>}
      {own?.policies.length === 0 && <Notice>No policy is saved in this browser yet.</Notice>}
      <ul aria-label="Saved policies" className="divide-y rounded-lg border empty:hidden">
        {own?.policies.map(({ id, policy, savedAt }) => (
          <PolicyRow
            key={id}
            {...{ policy, savedAt }}
            isOpen={id === openId}
            onOpen={() => act(switchToPolicy(id).then(close))}
            onDuplicate={() => act(duplicatePolicy(id))}
            onDelete={() => act(remove(id, policy))}
          />
        ))}
      </ul>
      {deleted.map((entry, index) => (
        <Notice
          key={index}
          actions={
            <Button small autoFocus onClick={() => bringBack(entry)}>
              Undo
            </Button>
          }
        >
          Deleted “{visible(entry.name)}” and its history.
        </Notice>
      ))}
      {own?.unreadable.map((record) => (
        <UnreadableNotice key={record.id} kind="policy" record={record} />
      ))}
      <div className="text-muted flex flex-wrap items-center gap-2 text-[13px]">
        Or look at an example:
        {ENGINES.map((engine) => (
          <Button key={engine.id} small onClick={() => openExample(engine).then(close)}>
            {engine.name} example
          </Button>
        ))}
      </div>
    </Dialog>
  );
}
