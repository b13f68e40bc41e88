"use client";

import { FileClock, Files, FolderOpen, X } from "lucide-react";
import { useEffect, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { DropZone } from "@/components/ui/drop-zone";
import { EmptyState } from "@/components/ui/empty-state";
import { Select } from "@/components/ui/fields";
import { FileButton } from "@/components/ui/file-button";
import { Notice } from "@/components/ui/notice";
import { Screen } from "@/components/ui/screen";
import { engineOf } from "@/lib/engines/registry";
import { usePolicy } from "@/lib/store/policy";
import { visible } from "@/lib/trace/visible";
import { fromDrop, fromPicker, sampleFiles, type PickedFile } from "./picked-files";
import { closeReplay, judgeHistory, openReplay, useReplay } from "./replay-state";
import { Results } from "./results";

function Progress({ step, share }: { readonly step: string; readonly share: number }): ReactNode {
  return (
    <div className="bg-surface flex items-center gap-3 rounded-xl border py-2 pr-2 pl-4">
      <span className="w-28 shrink-0 tabular-nums">
        {step}… {Math.round(share * 100)}%
      </span>
      <progress aria-label={step} value={share} className="accent-ink h-2 min-w-0 grow" />
      <Button small onClick={() => closeReplay()}>
        Cancel
      </Button>
    </div>
  );
}

export function ReplayScreen(): ReactNode {
  const policy = usePolicy();
  const { files, baseline, mode: chosen, progress, reading, result, problem } = useReplay();
  const { modes, writesTranscripts } = engineOf(policy);
  const mode = modes.find((known) => known === chosen);

  useEffect(() => {
    if (reading && baseline) judgeHistory({ policy, mode }, baseline);
  }, [reading, baseline, policy, mode]);

  function open(picked: PickedFile[] | Promise<PickedFile[]>): void {
    Promise.resolve(picked).then(
      (files) => openReplay(files, policy),
      (error: Error) => closeReplay(`Those files could not be opened. ${error.message}`),
    );
  }

  const pickers = (
    <>
      <FileButton icon={FolderOpen} pick="folder" onFiles={(picked) => open(fromPicker(picked))}>
        Pick a folder
      </FileButton>
      <FileButton icon={Files} pick="files" onFiles={(picked) => open(fromPicker(picked))}>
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
      <Button icon={X} onClick={() => closeReplay()}>
        Forget these calls
      </Button>
    </>
  );

  return (
    <DropZone onDrop={(dropped) => open(fromDrop(dropped))} className="rounded-xl">
      <Screen
        title="Replay"
        summary="Judge your past sessions by this policy. They are read in this tab, and are never stored or sent."
        actions={files && actions}
      >
        {problem && <Notice kind="error">{visible(problem)}</Notice>}
        {progress && !result && <Progress {...progress} />}
        {result && <Results result={result} />}
        {progress && result && (
          <div className="sticky bottom-12 shadow-lg">
            <Progress {...progress} />
          </div>
        )}
        {!files && (
          <EmptyState
            icon={FileClock}
            title="Which rules cause your prompts?"
            actions={
              <>
                {pickers}
                <Button variant="primary" onClick={() => open(sampleFiles())}>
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
      </Screen>
    </DropZone>
  );
}
