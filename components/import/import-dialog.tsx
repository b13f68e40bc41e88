import { FolderOpen } from "lucide-react";
import { useEffect, useEffectEvent, useMemo, useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { Dialog } from "@/components/ui/dialog";
import { Select, TextArea } from "@/components/ui/fields";
import { FileButton } from "@/components/ui/file-button";
import { Notice } from "@/components/ui/notice";
import {
  isClaudePolicy,
  newClaudePolicy,
  setSettingsText,
  sourceOfFileName,
  type ClaudePolicy,
} from "@/lib/engines/claude";
import { engineOf } from "@/lib/engines/registry";
import { attempt } from "@/lib/store/attempt";
import { closeDialog, openDialog } from "@/lib/store/dialog";
import { openNew } from "@/lib/store/library";
import { undo, updatePolicy, useOpenPolicy, usePolicy } from "@/lib/store/policy";
import { notify } from "@/lib/store/toast";
import { visible } from "@/lib/trace/visible";
import { clashAmong, readStaged, stageFile, type Staged, type StagedContent } from "./staged";
import { StagedCard } from "./staged-card";

type SettingsReading = Extract<StagedContent, { kind: "settings" }>;

function withSettings(policy: ClaudePolicy, readings: readonly SettingsReading[]): ClaudePolicy {
  return readings.reduce((next, { file, text }) => setSettingsText(next, file.source, text), policy);
}

/** The files that were dropped or picked, each read once as it arrives. */
function useArrivingFiles(files: readonly File[] | undefined, onRead: (staged: Staged[]) => void): void {
  const deliver = useEffectEvent(onRead);
  useEffect(() => {
    let isCurrent = true;
    const reading = (files ?? []).map((file) => stageFile(file, sourceOfFileName(file.name) ?? "project"));
    void Promise.all(reading).then((staged) => isCurrent && deliver(staged));
    return () => {
      isCurrent = false;
    };
  }, [files]);
}

export function ImportDialog({ files }: { readonly files?: readonly File[] }): ReactNode {
  const policy = usePolicy();
  const own = useOpenPolicy((state) => state.origin === "own") && isClaudePolicy(policy) ? policy : undefined;
  const [staged, setStaged] = useState<readonly Staged[]>([]);
  // Beside the user's own files, rules left over from the example would give verdicts that are not theirs.
  const [target, setTarget] = useState<"open" | "new">(
    own?.name === engineOf(policy).example.policy.name ? "new" : "open",
  );
  useArrivingFiles(files, (read) => setStaged((earlier) => [...earlier, ...read]));

  const items = useMemo(() => staged.map((each) => ({ staged: each, reading: readStaged(each) })), [staged]);
  const readings = items.map(({ reading }) => reading);
  const settings = readings.filter((reading) => reading.kind === "settings");
  const base = (target === "open" && own) || newClaudePolicy("My settings");
  const problem = clashAmong(readings) ?? attempt(() => withSettings(base, settings)).problem;
  const replaced = settings.map(({ file }) => file.source).filter((source) => source in base.settings);
  const pasted = staged.find(({ fileName }) => fileName === undefined);

  function replace(old: Staged | undefined, next?: Staged): void {
    const kept = old ? staged.map((each) => (each === old ? next : each)) : [...staged, next];
    setStaged(kept.filter((each) => each !== undefined));
  }

  async function confirm(): Promise<void> {
    const [first] = readings;
    closeDialog();
    if (first?.kind === "policy") {
      await openNew(first.policy);
      return notify(`Opened “${first.policy.name}” as a new policy.`);
    }
    const what = `the ${settings.map(({ file }) => file.source).join(" and ")} settings`;
    if (base !== own) await openNew(base);
    updatePolicy(
      (current) => (isClaudePolicy(current) ? withSettings(current, settings) : current),
      `Before importing ${what}`,
    );
    const wrapped = settings.some((reading) => reading.wrapped)
      ? " The fragment was wrapped in “permissions”."
      : "";
    notify(`Imported ${what}.${wrapped}`, { label: "Undo", run: undo });
  }

  return (
    <Dialog
      title="Import settings or a policy file"
      onClose={closeDialog}
      footer={
        <Button
          variant="primary"
          disabled={
            items.length === 0 || problem !== undefined || readings.some(({ kind }) => kind === "refused")
          }
          onClick={confirm}
        >
          Import
        </Button>
      }
    >
      <div className="border-edge flex flex-wrap items-center justify-between gap-3 rounded-lg border border-dashed p-4">
        <p className="text-muted min-w-0 grow basis-64">
          Drop files here, such as <Code>~/.claude/settings.json</Code> and{" "}
          <Code>.claude/settings.local.json</Code>. They stay in this browser.
        </p>
        <FileButton
          icon={FolderOpen}
          pick="files"
          onFiles={(picked) => openDialog({ name: "import", files: picked })}
        >
          Choose files
        </FileButton>
      </div>
      <TextArea
        mono
        data-autofocus
        rows={items.length > 0 && !pasted ? 1 : 5}
        label="Or paste settings JSON"
        placeholder='{ "permissions": { "allow": ["Bash(npm test *)"] } }'
        value={pasted?.text ?? ""}
        onChange={({ target: { value } }) =>
          replace(pasted, value === "" ? undefined : { source: "project", ...pasted, text: value })
        }
      />
      <ul className="flex flex-col gap-2 empty:hidden">
        {items.map((item, index) => (
          <StagedCard key={index} {...item} onChange={(next) => replace(item.staged, next)} />
        ))}
      </ul>
      {problem && <Notice kind="error">{problem}</Notice>}
      {own && settings.length > 0 && (
        <Select
          label="Put it in"
          hint={
            replaced.length > 0 &&
            `This replaces its ${replaced.join(" and ")} settings. A checkpoint is taken first.`
          }
          value={target}
          options={[
            { value: "open", label: `the open policy: ${visible(own.name)}` },
            { value: "new", label: "a new policy" },
          ]}
          onChange={setTarget}
        />
      )}
    </Dialog>
  );
}
