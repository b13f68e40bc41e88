import { useState, type ReactNode } from "react";
import { slotsOf } from "@/components/engines/registry";
import { Code } from "@/components/ui/code";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { PanelBoundary } from "@/components/ui/panel-boundary";
import { Segmented } from "@/components/ui/segmented";
import { DEFAULT_INSTALL, type HookInstall } from "@/lib/engines/engine";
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

const FORMATS = [
  { value: "settings", label: "Settings JSON" },
  { value: "policy", label: "Policy file" },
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
  return (
    <Dialog wide title="Export" onClose={closeDialog}>
      <Segmented label="Format" value={format} options={FORMATS} onChange={setFormat} />
      {format === "settings" && <SettingsExportView install={install} onInstall={setInstall} />}
      {format === "policy" && <PolicyExport install={install} />}
      {format === "trace" && <TraceExport />}
    </Dialog>
  );
}
