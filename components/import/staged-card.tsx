import { X } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { RepairedHereOnly, SettingsProblems, SourceSelect, UncheckedKeys } from "@/components/engines/claude";
import { openReplay } from "@/components/replay/replay-state";
import { Button, IconButton } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { Notice } from "@/components/ui/notice";
import type { Source } from "@/lib/engines/claude";
import { describeEngine, engineOf } from "@/lib/engines/registry";
import { closeDialog } from "@/lib/store/dialog";
import { count } from "@/lib/trace/sentence";
import { visible } from "@/lib/trace/visible";
import { REPLAY_PATH } from "./send-files";
import type { Staged, StagedContent } from "./staged";

function summarise(reading: StagedContent): string {
  if (reading.kind === "refused") return "";
  if (reading.kind === "policy" && engineOf(reading.policy).isShellOnly)
    return `for ${describeEngine(engineOf(reading.policy))}, of which only shell commands are modelled`;
  if (reading.kind === "policy")
    return `the whole policy “${visible(reading.policy.name)}”, with ${count(reading.policy.tests.length, "test")}`;
  const { rules, hooks } = reading.file;
  return (
    count(rules.length, "rule") +
    (hooks.length > 0 ? `, and ${count(hooks.length, "hook")} (listed, never run)` : "")
  );
}

function ReplayButton({ file }: { readonly file: File }): ReactNode {
  const router = useRouter();
  function replay(): void {
    closeDialog();
    openReplay([{ name: file.name, file }]);
    router.push(REPLAY_PATH);
  }
  return (
    <Button small onClick={replay}>
      Open it in Replay
    </Button>
  );
}

interface StagedCardProps {
  readonly staged: Staged;
  /** Absent until the user says. */
  readonly source?: Source;
  readonly reading: StagedContent;
  /** Absent: take it out. */
  readonly onChange: (staged?: Staged) => void;
}

export function StagedCard({ staged, source, reading, onChange }: StagedCardProps): ReactNode {
  const name = visible(staged.fileName ?? "Pasted text");
  return (
    <li className="flex flex-col gap-2 rounded-lg border p-3">
      <div className="flex items-center justify-between gap-2">
        <p className="min-w-0 wrap-anywhere">
          <strong className="mr-1 font-semibold">{name}</strong>{" "}
          <span className="text-muted">{summarise(reading)}</span>
        </p>
        <IconButton icon={X} label={`Remove ${name}`} onClick={() => onChange()} />
      </div>
      {reading.kind === "refused" && (
        <Notice kind="error" actions={staged.forReplay && <ReplayButton file={staged.forReplay} />}>
          {visible(reading.problem)}
        </Notice>
      )}
      {reading.kind === "settings" && (
        <>
          <SourceSelect
            hideLabel
            label={`Source of ${name}`}
            hint={!source && "Another file is, or could be, the project's. Say which this one is."}
            value={source}
            onChange={(chosen) => onChange({ ...staged, source: chosen })}
          />
          {reading.wrapped && (
            <Notice>
              This is a fragment, so it is wrapped into whole settings:{" "}
              <Code>{'{ "permissions": { … } }'}</Code>
            </Notice>
          )}
          {source && (
            <SettingsProblems
              text={reading.text}
              file={reading.file}
              onRepair={(text) => onChange({ ...staged, text, isRepaired: true })}
            />
          )}
          {staged.isRepaired && source && <RepairedHereOnly source={source} />}
          <UncheckedKeys file={reading.file} />
        </>
      )}
    </li>
  );
}
