import { FolderOpen } from "lucide-react";
import { useEffect, useEffectEvent, useMemo, useState, type ReactNode } from "react";
import { OpenHint } from "@/components/files/open-hint";
import { useOwnPolicies } from "@/components/policies/use-own-policies";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { Dialog } from "@/components/ui/dialog";
import { Select, TextArea } from "@/components/ui/fields";
import { FileButton } from "@/components/ui/file-button";
import { Notice } from "@/components/ui/notice";
import { RULE_FILE_ENGINES } from "@/lib/engines/rule-files";
import { attempt } from "@/lib/store/attempt";
import { closeDialog, openDialog } from "@/lib/store/dialog";
import { useDraft } from "@/lib/store/drafts";
import { addPolicy } from "@/lib/store/own-policies";
import { useOpenPolicy } from "@/lib/store/policy";
import { notify } from "@/lib/store/toast";
import { importSettings, targetsAmong, withSettings } from "./import-settings";
import { clashAmong, readStaged, sourcesOf, stageFile, type Staged } from "./staged";
import { StagedCard } from "./staged-card";

const OTHER_AGENTS = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(
  RULE_FILE_ENGINES.map(({ name }) => name),
);

/** The files that were dropped or picked, each read once as it arrives. */
function useArrivingFiles(files: readonly File[] | undefined, onRead: (staged: Staged[]) => void): void {
  const deliver = useEffectEvent(onRead);
  useEffect(() => {
    let isCurrent = true;
    void Promise.all((files ?? []).map(stageFile)).then((staged) => isCurrent && deliver(staged));
    return () => {
      isCurrent = false;
    };
  }, [files]);
}

export function ImportDialog({ files }: { readonly files?: readonly File[] }): ReactNode {
  const own = useOwnPolicies();
  const openId = useOpenPolicy((state) => state.id);
  const [draft, setDraft] = useDraft("import");
  const [staged, setStaged] = useState<readonly Staged[]>(draft ? [{ text: draft }] : []);
  const [targetId, setTargetId] = useState<string>();
  useArrivingFiles(files, (read) => setStaged((earlier) => [...earlier, ...read]));

  const { targets, usual } = useMemo(() => targetsAmong(own?.policies ?? [], openId), [own, openId]);
  const target = targets.find(({ id }) => id === targetId) ?? usual;
  const items = useMemo(
    () =>
      sourcesOf(staged, target.policy).map(([each, source]) => ({
        staged: each,
        source,
        reading: readStaged(each, source ?? "project"),
      })),
    [staged, target],
  );
  const readings = items.map(({ reading }) => reading);
  const isAsking = items.some(({ source, reading }) => reading.kind === "settings" && !source);
  const settings = items.flatMap(({ source, reading }) =>
    reading.kind === "settings" && source ? reading : [],
  );
  const problem =
    clashAmong(readings, settings) ?? attempt(() => withSettings(target.policy, settings)).problem;
  const replaced = settings
    .map(({ file }) => file.source)
    .filter((source) => source in target.policy.settings);
  const pasted = staged.find(({ fileName }) => fileName === undefined);

  function replace(old: Staged | undefined, next?: Staged): void {
    const kept = old ? staged.map((each) => (each === old ? next : each)) : [...staged, next];
    setStaged(kept.filter((each) => each !== undefined));
    if (old === pasted) setDraft(next?.text ?? "");
  }

  function close(): void {
    setDraft("");
    closeDialog();
  }

  async function confirm(): Promise<void> {
    const [first] = readings;
    close();
    if (first?.kind === "policy") notify(`Opened “${await addPolicy(first.policy)}” as a new policy.`);
    else await importSettings(settings, target);
  }

  const isReady = own && items.length > 0 && !isAsking && !problem;
  return (
    <Dialog
      title="Import settings or a policy file"
      onClose={close}
      footer={
        <Button
          variant="primary"
          disabled={!isReady || readings.some(({ kind }) => kind === "refused")}
          onClick={confirm}
        >
          Import
        </Button>
      }
    >
      <div className="border-edge flex flex-wrap items-center justify-between gap-3 rounded-lg border border-dashed p-4">
        <p className="text-muted min-w-0 grow basis-64">
          Drop files here, such as <Code>~/.claude/settings.json</Code> and{" "}
          <Code>.claude/settings.local.json</Code>, or the rules of {OTHER_AGENTS}. They stay in this browser.
        </p>
        <FileButton
          icon={FolderOpen}
          pick="files"
          onFiles={(picked) => openDialog({ name: "import", files: picked })}
        >
          Choose files
        </FileButton>
      </div>
      <OpenHint />
      <TextArea
        mono
        data-autofocus
        rows={items.length > 0 && !pasted ? 1 : 5}
        label="Or paste settings JSON"
        placeholder='{ "permissions": { "allow": ["Bash(npm test *)"] } }'
        value={pasted?.text ?? ""}
        onChange={({ target: { value } }) =>
          replace(pasted, value === "" ? undefined : { ...pasted, text: value })
        }
      />
      <ul className="flex flex-col gap-2 empty:hidden">
        {items.map((item, index) => (
          <StagedCard key={index} {...item} onChange={(next) => replace(item.staged, next)} />
        ))}
      </ul>
      {problem && <Notice kind="error">{problem}</Notice>}
      {targets.length > 1 && readings.some(({ kind }) => kind === "settings") && (
        <Select
          label="Put it in"
          hint={
            replaced.length > 0 &&
            `This replaces its ${replaced.join(" and ")} settings. A checkpoint is taken first.`
          }
          value={target.id}
          options={targets.map(({ id, label }) => ({ value: id, label }))}
          onChange={setTargetId}
        />
      )}
    </Dialog>
  );
}
