import { Plus, X } from "lucide-react";
import { type FormEvent, type ReactNode } from "react";
import { updateClaudePolicy } from "@/components/engines/claude/state";
import { Button, IconButton } from "@/components/ui/button";
import { Code, Prose } from "@/components/ui/code";
import { Select, TextField } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { MODES, type Source } from "@/lib/engines/claude/context";
import { setAdditionalDirectories, setDefaultMode } from "@/lib/engines/claude/editing/settings-edits";
import type { ClaudePolicy } from "@/lib/engines/claude/policy";
import { compiledFor } from "@/lib/engines/claude/read-policy";
import { useDraft } from "@/lib/store/drafts";
import { sentence } from "@/lib/trace/sentence";
import { visible } from "@/lib/trace/visible";

export function FileOptions({
  policy,
  source,
}: {
  readonly policy: ClaudePolicy;
  readonly source: Source;
}): ReactNode {
  const file = compiledFor(policy).files.find((each) => each.source === source);
  const directories = file?.additionalDirectories ?? [];
  const [typed, setTyped] = useDraft("new directory");

  const setDirectories = (next: readonly string[]): boolean =>
    updateClaudePolicy((current) => setAdditionalDirectories(current, source, next));

  function add(event: FormEvent): void {
    event.preventDefault();
    if (setDirectories([...directories, typed.trim()])) setTyped("");
  }

  return (
    <Panel title={`Mode and directories in the ${source} settings`}>
      <div className="flex flex-col gap-3">
        <Select
          label="Default mode"
          hint={
            policy.context.mode &&
            `The playground's mode picker is set to ${policy.context.mode}, which comes before this.`
          }
          value={file?.defaultMode ?? ""}
          options={[{ value: "", label: "not set" }, ...MODES]}
          onChange={(mode) =>
            updateClaudePolicy((current) => setDefaultMode(current, source, mode || undefined))
          }
        />
        {compiledFor(policy).mode.notes.map(({ text }) => (
          <Notice key={text}>
            <Prose>{sentence(text)}</Prose>
          </Notice>
        ))}
        <form onSubmit={add} className="flex items-end gap-2">
          <TextField
            mono
            label="Additional directories"
            placeholder="../shared-library"
            className="grow"
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
          <Button type="submit" icon={Plus} disabled={typed.trim() === ""}>
            Add directory
          </Button>
        </form>
        <ul className="divide-y rounded-lg border empty:hidden">
          {directories.map((directory, index) => (
            <li key={index} className="flex items-center justify-between gap-2 py-0.5 pr-1 pl-2.5">
              <Code truncate>{directory}</Code>
              <IconButton
                icon={X}
                label={`Remove ${visible(directory)}`}
                onClick={() => setDirectories(directories.toSpliced(index, 1))}
              />
            </li>
          ))}
        </ul>
      </div>
    </Panel>
  );
}
