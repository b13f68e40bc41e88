import { dequal } from "dequal/lite";
import { RotateCcw } from "lucide-react";
import { useMemo, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Panel } from "@/components/ui/panel";
import { isClaudePolicy } from "@/lib/engines/claude";
import { useProject } from "@/lib/store/files/state";
import { updatePolicy, usePolicy } from "@/lib/store/policy";
import type { CheckpointRecord } from "@/lib/store/records";
import { withFilesOf } from "@/lib/workspace/draft";
import { PolicyChanges } from "./policy-changes";

interface CheckpointDetailsProps {
  readonly checkpoint: CheckpointRecord;
  readonly onRestore: () => void;
}

export function CheckpointDetails({ checkpoint, onRestore }: CheckpointDetailsProps): ReactNode {
  const policy = usePolicy();
  const { draft } = useProject() ?? {};
  const restored = useMemo(
    () =>
      draft && isClaudePolicy(checkpoint.policy)
        ? withFilesOf(draft, checkpoint.policy)
        : { ...checkpoint.policy, name: policy.name },
    [draft, checkpoint, policy.name],
  );

  function restore(): void {
    onRestore();
    updatePolicy(() => restored, {
      checkpoint: "Before a restore",
      message: `${draft ? "The draft is back at" : "Restored"} “${checkpoint.label}”.`,
    });
  }

  return (
    <Panel
      title="What has changed since this checkpoint"
      actions={
        <Button
          small
          variant="primary"
          icon={RotateCcw}
          disabled={dequal(restored, policy)}
          onClick={restore}
        >
          Restore
        </Button>
      }
    >
      <PolicyChanges before={checkpoint.policy} after={policy} />
    </Panel>
  );
}
