import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { DownloadButton } from "@/components/ui/download-button";
import { Notice } from "@/components/ui/notice";
import { formatJson } from "@/lib/policy/json";
import type { UnreadableRecord } from "@/lib/store/records";
import { visible } from "@/lib/trace/visible";

interface UnreadableNoticeProps {
  readonly kind: "policy" | "checkpoint";
  readonly record: UnreadableRecord;
  readonly onHide?: () => void;
}

export function UnreadableNotice({ kind, record, onHide }: UnreadableNoticeProps): ReactNode {
  return (
    <Notice
      kind="warning"
      actions={
        <>
          <DownloadButton small fileName={`unreadable-${kind}.json`} text={formatJson(record.stored)} />
          {onHide && (
            <Button small variant="ghost" onClick={onHide}>
              Hide
            </Button>
          )}
        </>
      }
    >
      A saved {kind} cannot be read, and is kept as it is. {visible(record.problem)}
    </Notice>
  );
}
