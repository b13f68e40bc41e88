import { Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { UnreadableNotice } from "@/components/history/unreadable-notice";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { DraftField } from "@/components/ui/draft-field";
import { Notice } from "@/components/ui/notice";
import { DEFAULT_ENGINE, ENGINES } from "@/lib/engines/registry";
import type { Policy } from "@/lib/policy/policy";
import { closeDialog } from "@/lib/store/dialog";
import { deletePolicy, openExample, openNew, openSaved } from "@/lib/store/library";
import { updatePolicy, useOpenPolicy, usePolicy } from "@/lib/store/policy";
import { listPolicies } from "@/lib/store/saved-policies";
import { useStorageStatus } from "@/lib/store/storage-status";
import { notify } from "@/lib/store/toast";
import { useStored } from "@/lib/store/use-stored";
import { visible } from "@/lib/trace/visible";
import { PolicyRow } from "./policy-row";

interface Deleted {
  readonly name: string;
  readonly restore: () => Promise<void>;
}

export function PoliciesDialog(): ReactNode {
  const openId = useOpenPolicy((state) => state.id);
  const { name } = usePolicy();
  const storageStatus = useStorageStatus();
  const [deleted, setDeleted] = useState<readonly Deleted[]>([]);
  const stored = useStored(listPolicies, `${storageStatus.isSaving} ${openId} ${deleted.length}`);

  async function remove(id: string, policy: Policy): Promise<void> {
    const restore = await deletePolicy(id, policy);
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
      title="Policies"
      onClose={close}
      footer={ENGINES.toReversed().map((engine) => (
        <Button
          key={engine.id}
          icon={Plus}
          variant={engine === DEFAULT_ENGINE ? "primary" : "outline"}
          onClick={() => openNew(engine.create()).then(close)}
        >
          New {engine.noun}
        </Button>
      ))}
    >
      <DraftField
        key={openId}
        label="Name of the open policy"
        value={name}
        maxLength={120}
        check={(text) => (text.trim() === "" ? "A policy needs a name." : undefined)}
        onChange={(text) => updatePolicy((policy) => ({ ...policy, name: text.trim() }))}
      />
      {stored?.problem && <Notice kind="warning">{stored.problem}</Notice>}
      {stored?.value?.readable.length === 0 && <Notice>No policy is saved in this browser yet.</Notice>}
      <ul aria-label="Saved policies" className="divide-y rounded-lg border empty:hidden">
        {stored?.value?.readable.map(({ id, ...record }) => (
          <PolicyRow
            key={id}
            record={record}
            isOpen={id === openId}
            onOpen={() => (id === openId ? close() : openSaved(id, record).then(close))}
            onDuplicate={() => openNew({ ...record.policy, name: `${record.policy.name} (copy)` })}
            onDelete={() => remove(id, record.policy)}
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
      {stored?.value?.unreadable.map((record) => (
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
