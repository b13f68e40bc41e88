import type { ReactNode } from "react";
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
const RuleDialog = onDemand(async () => (await import("@/components/builder/rule-dialog")).RuleDialog);
const PacksDialog = onDemand(async () => (await import("@/components/rules/packs-dialog")).PacksDialog);

/** The dialogs that any screen can open. */
export function Dialogs(): ReactNode {
  const { dialog } = useDialog();
  const policy = usePolicy();
  return (
    <PanelBoundary name="The dialog" resetKey={dialog}>
      {dialog?.name === "policies" && <PoliciesDialog />}
      {dialog?.name === "import" && <ImportDialog files={dialog.files} />}
      {dialog?.name === "export" && <ExportDialog />}
      {dialog?.name === "share" && <ShareDialog />}
      {dialog?.name === "packs" && policy.kind === "claude" && <PacksDialog policy={policy} />}
      {dialog?.name === "rule" && policy.kind === "claude" && <RuleDialog policy={policy} {...dialog} />}
    </PanelBoundary>
  );
}
