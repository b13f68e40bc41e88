"use client";

import { FileClock, Files, FolderOpen, RefreshCw, X } from "lucide-react";
import { useEffect, type ReactNode } from "react";
import { OpenHint } from "@/components/files/open-hint";
import { sendFiles } from "@/components/import/send-files";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Select } from "@/components/ui/fields";
import { FileButton } from "@/components/ui/file-button";
import { Notice } from "@/components/ui/notice";
import { Screen } from "@/components/ui/screen";
import { engineOf } from "@/lib/engines/registry";
import { useProject } from "@/lib/store/files/state";
import { usePolicy } from "@/lib/store/policy";
import { visible } from "@/lib/trace/visible";
import { fromPicker, sampleFiles } from "./picked-files";
import {
  cancelJob,
  closeReplay,
  judgeHistory,
  openProjectHistory,
  openReplay,
  useReplay,
} from "./replay-state";
import { Results } from "./results";

function Progress({ step, share }: { readonly step: string; readonly share: number }): ReactNode {
  return (
    <div className="bg-surface flex items-center gap-3 rounded-xl border py-2 pr-2 pl-4">
      <span className="w-28 shrink-0 tabular-nums">
        {step}… {Math.round(share * 100)}%
      </span>
      <progress aria-label={step} value={share} className="accent-ink h-2 min-w-0 grow" />
      <Button small onClick={cancelJob}>
        Cancel
      </Button>
    </div>
  );
}

export function ReplayScreen(): ReactNode {
  const policy = usePolicy();
  const project = useProject();
  const { source, baseline, mode: chosen, progress, reading, result, problem } = useReplay();
  const { modes, writesTranscripts } = engineOf(policy);
  const mode = modes.find((known) => known === chosen);

  const [folder, changedAt] = [project?.folder, project?.look.files.changedAt];

  useEffect(() => {
    if (folder !== undefined) openProjectHistory(folder, changedAt);
  }, [folder, changedAt]);

  useEffect(() => {
    if (reading && baseline) judgeHistory({ policy, mode }, baseline);
  }, [reading, baseline, policy, mode]);

  const open = (picked: File[]): void => void sendFiles(fromPicker(picked), true);

  const ownHistory = folder !== undefined && (
    <Button icon={RefreshCw} onClick={() => openProjectHistory(folder, changedAt, true)}>
      {source && "folder" in source ? "Read again" : "Read this project's history"}
    </Button>
  );
  const pickers = (
    <>
      {ownHistory}
      <FileButton icon={FolderOpen} pick="folder" onFiles={open}>
        Pick a folder
      </FileButton>
      <FileButton icon={Files} pick="files" onFiles={open}>
        Pick files
      </FileButton>
    </>
  );
  const actions = (
    <>
      <Select
        label="Mode of the replay"
        hideLabel
        value={mode ?? ""}
        options={[
          { value: "", label: writesTranscripts ? "Each call's own mode" : "The policy's mode" },
          ...modes.map((value) => ({ value, label: `All in ${value}` })),
        ]}
        onChange={(mode) => useReplay.setState({ mode })}
      />
      {ownHistory}
      <Button icon={X} onClick={() => closeReplay()}>
        Forget these calls
      </Button>
    </>
  );

  return (
    <Screen
      title="Replay"
      summary={`Judge your past sessions by this policy. They are read ${project ? "on this machine" : "in this tab"}, and are never stored or sent.`}
      actions={source && actions}
    >
      {problem && <Notice kind="error">{visible(problem)}</Notice>}
      {progress && !result && <Progress {...progress} />}
      {result && <Results result={result} />}
      {progress && result && (
        <div className="sticky bottom-12 shadow-lg">
          <Progress {...progress} />
        </div>
      )}
      {!source && !progress && (
        <EmptyState
          icon={FileClock}
          title="Which rules cause your prompts?"
          actions={
            <>
              {pickers}
              <Button variant="primary" onClick={() => sampleFiles().then(openReplay)}>
                Try the sample
              </Button>
            </>
          }
        >
          Drop transcripts here, or pick the whole{" "}
          <code className="font-mono text-[0.92em]">~/.claude/projects</code> folder. A bash or zsh history
          file and a plain list of commands work too.
        </EmptyState>
      )}
      {!source && !progress && <OpenHint />}
    </Screen>
  );
}
