"use client";

import { FileUp } from "lucide-react";
import { useMemo, useState, type ReactNode } from "react";
import { readStaged, stageFile, type Staged } from "@/components/import/staged";
import { Code } from "@/components/ui/code";
import { Dialog } from "@/components/ui/dialog";
import { Select } from "@/components/ui/fields";
import { FileButton } from "@/components/ui/file-button";
import { Notice } from "@/components/ui/notice";
import {
  inEachMode,
  MODES,
  newClaudePolicy,
  setSettingsText,
  SOURCES,
  type Mode,
  type Source,
} from "@/lib/engines/claude";
import type { Policy } from "@/lib/policy/policy";
import { visible } from "@/lib/trace/visible";
import { PolicyComparison } from "./policy-comparison";

function readSide(staged: Staged | undefined, source: Source): { policy?: Policy; problem?: string } {
  if (!staged) return {};
  const reading = readStaged({ ...staged, source });
  if (reading.kind !== "settings") return reading;
  const error = reading.file.problems.find(({ severity }) => severity === "error");
  return {
    policy: setSettingsText(newClaudePolicy(), source, reading.text),
    problem:
      error &&
      `Claude Code cannot load this file, so none of its rules count. Line ${error.line}: ${error.message}`,
  };
}

interface FileSlotProps {
  readonly side: "old" | "new";
  readonly staged?: Staged;
  readonly problem?: string;
  readonly onPick: (staged: Staged) => void;
}

function FileSlot({ side, staged, problem, onPick }: FileSlotProps): ReactNode {
  return (
    <div className="flex min-w-0 flex-col items-start gap-2 rounded-lg border p-3">
      <FileButton icon={FileUp} onFiles={async ([file]) => file && onPick(await stageFile(file, "project"))}>
        Choose the {side} file
      </FileButton>
      {staged ? (
        <Code>{staged.fileName ?? ""}</Code>
      ) : (
        <p className="text-muted">Settings JSON or a policy file.</p>
      )}
      {problem && <Notice kind="error">{visible(problem)}</Notice>}
    </div>
  );
}

/** Compares two files without importing either. */
export function CompareFiles({ onClose }: { readonly onClose: () => void }): ReactNode {
  const [oldFile, setOldFile] = useState<Staged>();
  const [newFile, setNewFile] = useState<Staged>();
  const [source, setSource] = useState<Source>("project");
  const [mode, setMode] = useState<Mode>("default");
  const old = useMemo(() => readSide(oldFile, source), [oldFile, source]);
  const now = useMemo(() => readSide(newFile, source), [newFile, source]);
  const pair = useMemo(
    () => old.policy && now.policy && inEachMode(old.policy, now.policy, mode)[0],
    [old, now, mode],
  );
  return (
    <Dialog title="Compare two files" onClose={onClose} wide>
      <div className="grid gap-3 sm:grid-cols-2">
        <FileSlot side="old" staged={oldFile} problem={old.problem} onPick={setOldFile} />
        <FileSlot side="new" staged={newFile} problem={now.problem} onPick={setNewFile} />
      </div>
      <div className="flex flex-wrap gap-3">
        <Select label="Settings files count as" value={source} options={SOURCES} onChange={setSource} />
        <Select label="Judge in mode" value={mode} options={MODES} onChange={setMode} />
      </div>
      {pair ? (
        <PolicyComparison before={pair[0]} after={pair[1]} onOpen={onClose} />
      ) : (
        <p className="text-muted">
          Choose both files to see what got looser and what got stricter. Neither is saved or sent anywhere.
        </p>
      )}
    </Dialog>
  );
}
