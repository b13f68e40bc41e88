import { RotateCcw } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Panel } from "@/components/ui/panel";
import { undo, updatePolicy, usePolicy } from "@/lib/store/policy";
import type { CheckpointRecord } from "@/lib/store/records";
import { notify } from "@/lib/store/toast";
import { PolicyChanges } from "./policy-changes";

export function CheckpointDetails({ checkpoint }: { readonly checkpoint: CheckpointRecord }): ReactNode {
  const policy = usePolicy();

  function restore(): void {
    updatePolicy(({ name }) => ({ ...checkpoint.policy, name }), "Before a restore");
    notify(`Restored “${checkpoint.label}”.`, { label: "Undo", run: undo });
  }

  return (
    <Panel
      title="What has changed since this checkpoint"
      actions={
        <Button small variant="primary" icon={RotateCcw} onClick={restore}>
          Restore
        </Button>
      }
    >
      <PolicyChanges before={checkpoint.policy} after={policy} />
    </Panel>
  );
}
