import { useEffect, useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { onDemand } from "@/components/ui/on-demand";
import { PolicyDownload } from "@/components/export/policy-download";
import { UnreadableNotice } from "@/components/history/unreadable-notice";
import { saveAll } from "@/lib/store/autosave";
import { useFiles } from "@/lib/store/files/state";
import { openLatest } from "@/lib/store/library";
import { keepOpenPolicy, useOpenPolicy } from "@/lib/store/policy";
import type { UnreadableRecord } from "@/lib/store/records";
import { listPolicies } from "@/lib/store/saved-policies";
import { useStorageStatus, type Unsaved } from "@/lib/store/storage-status";
import { visible } from "@/lib/trace/visible";

const FilesNotices = onDemand(async () => (await import("@/components/files/files-notices")).FilesNotices);

function FailedSave({ policy, failure }: Unsaved): ReactNode {
  if (!failure) return null;
  return (
    <Notice
      kind="error"
      actions={
        <>
          <Button small onClick={saveAll}>
            Try again
          </Button>
          <PolicyDownload small policy={policy} />
        </>
      }
    >
      <strong>“{visible(policy.name)}” is not saved.</strong> {failure} Your edits last only until you close
      or reload this tab, so download it to keep them.
    </Notice>
  );
}

function DeletedElsewhere(): ReactNode {
  return (
    <Notice
      kind="error"
      actions={
        <>
          <Button small onClick={() => openLatest()}>
            Close it
          </Button>
          <Button small variant="primary" onClick={keepOpenPolicy}>
            Save it again
          </Button>
        </>
      }
    >
      <strong>This policy was deleted in another tab.</strong> An edit here saves it again.
    </Notice>
  );
}

export function StorageNotices(): ReactNode {
  const isDeleted = useOpenPolicy((state) => state.origin === "deleted");
  const hasFiles = useFiles(({ connection }) => connection !== undefined);
  const { unsaved, conflict } = useStorageStatus();
  const [unreadable, setUnreadable] = useState<readonly UnreadableRecord[]>([]);

  useEffect(() => {
    listPolicies().then(
      (records) => setUnreadable(records.unreadable),
      // Storage that cannot be opened holds nothing to offer. A failed save says so below.
      () => undefined,
    );
  }, []);

  return (
    <>
      {hasFiles && <FilesNotices />}
      {[...unsaved].map(([id, entry]) => (
        <FailedSave key={id} {...entry} />
      ))}
      {isDeleted && <DeletedElsewhere />}
      {conflict && (
        <Notice
          kind="error"
          actions={
            <Button small onClick={() => useStorageStatus.setState({ conflict: undefined })}>
              Dismiss
            </Button>
          }
        >
          {visible(conflict)}
        </Notice>
      )}
      {unreadable.map((record) => (
        <UnreadableNotice
          key={record.id}
          kind="policy"
          record={record}
          onHide={() => setUnreadable(unreadable.filter((other) => other !== record))}
        />
      ))}
    </>
  );
}
