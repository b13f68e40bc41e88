import type { ReactNode } from "react";
import { slotsOf } from "@/components/engines/registry";
import { onDemand } from "@/components/ui/on-demand";
import { PanelBoundary } from "@/components/ui/panel-boundary";
import { useDialog } from "@/lib/store/dialog";
import { usePolicy } from "@/lib/store/policy";

const PoliciesDialog = onDemand(
  async () => (await import("@/components/policies/policies-dialog")).PoliciesDialog,
);
const ImportDialog = onDemand(async () => (await import("@/components/import/import-dialog")).ImportDialog);
const ExportDialog = onDemand(async () => (await import("@/components/export/export-dialog")).ExportDialog);
const ShareDialog = onDemand(async () => (await import("@/components/share/share-dialog")).ShareDialog);
const SaveDialog = onDemand(async () => (await import("@/components/files/save-dialog")).SaveDialog);
const TestDialog = onDemand(async () => (await import("@/components/tests/test-dialog")).TestDialog);

/** The dialogs that any screen can open. */
export function Dialogs(): ReactNode {
  const { dialog } = useDialog();
  const policy = usePolicy();
  const { EngineDialog } = slotsOf(policy);
  return (
    <PanelBoundary name="The dialog" resetKey={dialog}>
      {dialog?.name === "policies" && <PoliciesDialog />}
      {dialog?.name === "import" && <ImportDialog files={dialog.files} />}
      {dialog?.name === "export" && <ExportDialog />}
      {dialog?.name === "share" && <ShareDialog />}
      {dialog?.name === "save" && <SaveDialog />}
      {dialog?.name === "test" && <TestDialog old={dialog.old} />}
      {dialog?.name === "engine" && dialog.engine === policy.kind && EngineDialog && (
        <EngineDialog policy={policy} request={dialog.request} />
      )}
    </PanelBoundary>
  );
}
