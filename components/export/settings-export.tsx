import { useState, type ReactNode } from "react";
import { Code } from "@/components/ui/code";
import { Select, TextField } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import type { HookInstall } from "@/lib/engines/engine";
import { exportableSources, exportSettings, installsHook } from "@/lib/formats/export";
import { attempt } from "@/lib/store/attempt";
import { usePolicy } from "@/lib/store/policy";
import { useRulesView } from "@/lib/store/rules-view";
import { visible } from "@/lib/trace/visible";
import { ExportedText } from "./exported-text";
import { hookFileName, PolicyDownload } from "./policy-download";

interface Props {
  readonly install: HookInstall;
  readonly onInstall: (install: HookInstall) => void;
}

export function SettingsExportView({ install, onInstall }: Props): ReactNode {
  const policy = usePolicy();
  const { value: sources = [], problem: refusal } = attempt(() => exportableSources(policy));
  const [picked, setPicked] = useState(useRulesView().source);
  const source =
    sources.find((each) => each === picked) ?? sources.find((each) => each === "project") ?? sources[0];
  if (refusal) return <Notice>{refusal} Export its policy file instead.</Notice>;
  if (!source) return <Notice>This policy has no settings yet. Add a rule or a starter pack first.</Notice>;

  const { value: exported, problem } = attempt(() => exportSettings(policy, source, install));
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <Select
          hideLabel
          label="Source"
          value={source}
          options={sources.map((value) => ({ value, label: `${value} settings` }))}
          onChange={setPicked}
        />
        {exported && (
          <p className="text-muted">
            belongs in <Code className="text-ink">{exported.path}</Code>
          </p>
        )}
      </div>
      {problem && <Notice kind="error">{visible(problem)}</Notice>}
      {installsHook(policy, source) && (
        <div className="grid gap-3 sm:grid-cols-2">
          <TextField
            mono
            label="Path of the whyask program"
            value={install.program}
            onChange={(event) => onInstall({ ...install, program: event.target.value })}
          />
          <TextField
            mono
            label="Path of the policy file"
            value={install.policyFile}
            onChange={(event) => onInstall({ ...install, policyFile: event.target.value })}
          />
        </div>
      )}
      {exported && exported.notes.length > 0 && (
        <Notice
          actions={exported.hook && <PolicyDownload small policy={policy} fileName={hookFileName(install)} />}
        >
          {exported.notes.map((note) => (
            <span key={note} className="block not-first:mt-1">
              {visible(note)}
            </span>
          ))}
        </Notice>
      )}
      {exported && <ExportedText label="Settings JSON" {...exported} />}
    </>
  );
}
