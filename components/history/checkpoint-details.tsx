import { dequal } from "dequal/lite";
import { RotateCcw } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Panel } from "@/components/ui/panel";
import { updatePolicy, usePolicy } from "@/lib/store/policy";
import type { CheckpointRecord } from "@/lib/store/records";
import { PolicyChanges } from "./policy-changes";

interface CheckpointDetailsProps {
  readonly checkpoint: CheckpointRecord;
  readonly onRestore: () => void;
}

export function CheckpointDetails({ checkpoint, onRestore }: CheckpointDetailsProps): ReactNode {
  const policy = usePolicy();
  const restored = { ...checkpoint.policy, name: policy.name };

  function restore(): void {
    onRestore();
    updatePolicy(() => restored, {
      checkpoint: "Before a restore",
      message: `Restored “${checkpoint.label}”.`,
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
