import { useState, type ReactNode } from "react";
import { slotsOf } from "@/components/engines/registry";
import { Code } from "@/components/ui/code";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { PanelBoundary } from "@/components/ui/panel-boundary";
import { Segmented } from "@/components/ui/segmented";
import { DEFAULT_INSTALL, type HookInstall } from "@/lib/engines/engine";
import { DEFAULT_ENGINE, engineOf } from "@/lib/engines/registry";
import { installsHook } from "@/lib/formats/export";
import { traceToMarkdown } from "@/lib/formats/markdown";
import { writePolicyFile } from "@/lib/formats/policy-file";
import type { Policy } from "@/lib/policy/policy";
import type { Trace } from "@/lib/trace/trace";
import { traceOf, useAdvice, usePlaygroundPolicy } from "@/lib/store/decide";
import { closeDialog } from "@/lib/store/dialog";
import { usePlayground } from "@/lib/store/playground";
import { usePolicy } from "@/lib/store/policy";
import { ExportedText } from "./exported-text";
import { hookFileName, policyFileName } from "./policy-download";
import { SettingsExportView } from "./settings-export";
import { TranslationExport } from "./translation-export";

const FORMATS = [
  { value: "settings", label: "Settings JSON" },
  { value: "policy", label: "Policy file" },
  { value: "agent", label: "Another agent" },
  { value: "trace", label: "Trace as Markdown" },
] as const;

function PolicyExport({ install }: { readonly install: HookInstall }): ReactNode {
  const policy = usePolicy();
  const fileName = (installsHook(policy) && hookFileName(install)) || policyFileName(policy);
  return (
    <>
      <p className="text-muted">
        The whole policy with its tests, to keep in git. It imports here again, and{" "}
        <Code>whyask test --policy FILE</Code> runs its tests. {slotsOf(policy).policyFileCaution}
      </p>
      <ExportedText label="Policy file" fileName={fileName} text={writePolicyFile(policy)} />
    </>
  );
}

function TraceAsMarkdown({ policy, trace }: { readonly policy: Policy; readonly trace: Trace }): ReactNode {
  const text = traceToMarkdown(trace, useAdvice(policy, trace));
  return <ExportedText label="Trace as Markdown" fileName="trace.md" text={text} />;
}

function TraceExport(): ReactNode {
  const policy = usePlaygroundPolicy();
  const { trace, problem } = traceOf(policy, usePlayground().call);
  if (!trace) return <Notice kind="error">{problem}</Notice>;
  return (
    <>
      <p className="text-muted">The playground&apos;s trace, for a bug report or a review.</p>
      <PanelBoundary name="The trace">
        <TraceAsMarkdown policy={policy} trace={trace} />
      </PanelBoundary>
    </>
  );
}

export function ExportDialog(): ReactNode {
  const [format, setFormat] = useState<(typeof FORMATS)[number]["value"]>("settings");
  const [install, setInstall] = useState(DEFAULT_INSTALL);
  const policy = usePolicy();
  const { FileExport } = slotsOf(policy);
  const formats = FORMATS.filter(({ value }) => value !== "agent" || engineOf(policy) === DEFAULT_ENGINE).map(
    (one) => (FileExport && one.value === "settings" ? { ...one, label: "Its file" } : one),
  );
  return (
    <Dialog wide title="Export" onClose={closeDialog}>
      <Segmented label="Format" value={format} options={formats} onChange={setFormat} />
      {format === "settings" && !FileExport && (
        <SettingsExportView install={install} onInstall={setInstall} />
      )}
      <PanelBoundary name="The file">
        {format === "settings" && FileExport && <FileExport policy={policy} />}
      </PanelBoundary>
      {format === "agent" && <TranslationExport />}
      {format === "policy" && <PolicyExport install={install} />}
      {format === "trace" && <TraceExport />}
    </Dialog>
  );
}
