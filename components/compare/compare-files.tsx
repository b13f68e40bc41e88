"use client";

import { FileUp, GitCompareArrows } from "lucide-react";
import { useMemo, type ReactNode } from "react";
import { readStaged, stageFile, type Staged } from "@/components/import/staged";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { Dialog } from "@/components/ui/dialog";
import { DropZone } from "@/components/ui/drop-zone";
import { Select } from "@/components/ui/fields";
import { FileButton } from "@/components/ui/file-button";
import { Notice } from "@/components/ui/notice";
import {
  inEachMode,
  MODES,
  newClaudePolicy,
  setSettingsText,
  SOURCES,
  type Source,
} from "@/lib/engines/claude";
import type { Policy } from "@/lib/policy/policy";
import { visible } from "@/lib/trace/visible";
import { useComparedFiles } from "./compared-files";
import { ComparisonInModes } from "./policy-comparison";

function readSide(staged: Staged | undefined, source: Source): { policy?: Policy; problem?: string } {
  if (!staged) return {};
  const reading = readStaged(staged, source);
  if (reading.kind !== "settings") return reading;
  const error = reading.file.problems.find(({ severity }) => severity === "error");
  return {
    policy: setSettingsText(newClaudePolicy(), source, reading.text),
    problem:
      error &&
      `Claude Code cannot load this file, so none of its rules count. Line ${error.line}: ${error.message}`,
  };
}

type Side = "old" | "new";

/** Gives each file to the next of the sides. */
async function fill(sides: readonly Side[], files: readonly File[]): Promise<void> {
  for (const [index, side] of sides.entries()) {
    const file = files[index];
    if (file) useComparedFiles.setState({ [side]: await stageFile(file) });
  }
}

interface FileSlotProps {
  readonly side: Side;
  readonly problem?: string;
}

function FileSlot({ side, problem }: FileSlotProps): ReactNode {
  const staged = useComparedFiles((files) => files[side]);
  return (
    <DropZone
      className="flex min-w-0 flex-col items-start gap-2 rounded-lg border p-3"
      onDrop={(dropped) =>
        fill(
          [side, side === "old" ? "new" : "old"],
          dropped.map(({ file }) => file),
        )
      }
    >
      <FileButton icon={FileUp} onFiles={(files) => fill([side], files)}>
        Choose the {side} file
      </FileButton>
      {staged ? (
        <Code>{staged.fileName ?? ""}</Code>
      ) : (
        <p className="text-muted">Or drop it here: settings JSON or a policy file.</p>
      )}
      {problem && <Notice kind="error">{visible(problem)}</Notice>}
    </DropZone>
  );
}

/** Compares two files without importing either. */
function CompareDialog(): ReactNode {
  const { old: oldFile, new: newFile, source, mode } = useComparedFiles();
  const old = useMemo(() => readSide(oldFile, source), [oldFile, source]);
  const now = useMemo(() => readSide(newFile, source), [newFile, source]);
  const pairs = useMemo(
    () => old.policy && now.policy && inEachMode(old.policy, now.policy, mode),
    [old, now, mode],
  );
  return (
    <DropZone
      className="contents"
      onDrop={(dropped) =>
        fill(
          oldFile && dropped.length === 1 ? ["new"] : ["old", "new"],
          dropped.map(({ file }) => file),
        )
      }
    >
      <Dialog title="Compare two files" onClose={() => useComparedFiles.setState({ isOpen: false })} wide>
        <div className="grid gap-3 sm:grid-cols-2">
          <FileSlot side="old" problem={old.problem} />
          <FileSlot side="new" problem={now.problem} />
        </div>
        <div className="flex flex-wrap gap-3">
          <Select
            label="Settings files count as"
            value={source}
            options={SOURCES}
            onChange={(picked) => useComparedFiles.setState({ source: picked })}
          />
          <Select
            label="Judge in mode"
            value={mode ?? ""}
            options={[{ value: "", label: "default, and the files' own" }, ...MODES]}
            onChange={(picked) => useComparedFiles.setState({ mode: picked || undefined })}
          />
        </div>
        {pairs ? (
          <ComparisonInModes pairs={pairs} />
        ) : (
          <p className="text-muted">
            Choose both files to see what got looser and what got stricter. They stay in this tab.
          </p>
        )}
      </Dialog>
    </DropZone>
  );
}

export function CompareFilesButton(): ReactNode {
  const isOpen = useComparedFiles((files) => files.isOpen);
  return (
    <>
      <Button icon={GitCompareArrows} onClick={() => useComparedFiles.setState({ isOpen: true })}>
        Compare two files
      </Button>
      {isOpen && <CompareDialog />}
    </>
  );
}
