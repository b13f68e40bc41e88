import { useEffect, useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { PolicyDownload } from "@/components/export/policy-download";
import { UnreadableNotice } from "@/components/history/unreadable-notice";
import { usePolicy } from "@/lib/store/policy";
import type { UnreadableRecord } from "@/lib/store/records";
import { listPolicies } from "@/lib/store/saved-policies";
import { useStorageStatus } from "@/lib/store/storage-status";
import { visible } from "@/lib/trace/visible";

export function StorageNotices(): ReactNode {
  const policy = usePolicy();
  const { failure, conflict } = useStorageStatus();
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
      {failure && (
        <Notice kind="error" actions={<PolicyDownload small policy={policy} />}>
          <strong>This policy is not saved.</strong> {failure} Download it to keep your work.
        </Notice>
      )}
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
