import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { FileNotices } from "@/components/engines/claude/settings/file-notices";
import { UncheckedKeys } from "@/components/engines/claude/settings/settings-problems";
import { updateClaudePolicy } from "@/components/engines/claude/state";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { onDemand } from "@/components/ui/on-demand";
import { PanelBoundary } from "@/components/ui/panel-boundary";
import { SOURCE_PATHS, type Source } from "@/lib/engines/claude/context";
import { removeSource } from "@/lib/engines/claude/editing/settings-edits";
import { setSettingsText } from "@/lib/engines/claude/editing/settings-text";
import type { ClaudePolicy } from "@/lib/engines/claude/policy";
import { compiledFor } from "@/lib/engines/claude/read-policy";
import { readSettings } from "@/lib/engines/claude/settings/settings";
import { useOpenPolicy } from "@/lib/store/policy";
import { showJsonOf } from "@/lib/store/rules-view";
import { asTyping } from "@/lib/store/typing";

const TextEditor = onDemand(async () => (await import("@/components/ui/text-editor")).TextEditor);

export function JsonView({
  policy,
  source,
}: {
  readonly policy: ClaudePolicy;
  readonly source: Source;
}): ReactNode {
  const text = policy.settings[source] ?? "";
  const file = compiledFor(policy).files.find((each) => each.source === source && !each.path);
  // The editor's own undo must not reach from one policy into the next.
  const policyId = useOpenPolicy((state) => state.id);

  function setText(next: string): boolean {
    // A file that is cleared must stay on screen, or the next key would go into another one.
    showJsonOf(source);
    return asTyping(() =>
      updateClaudePolicy((current) => setSettingsText(current, source, next || undefined)),
    );
  }

  const remove = (): boolean =>
    updateClaudePolicy((current) => removeSource(current, source), {
      checkpoint: `Before removing the ${source} settings`,
      message: `Removed the ${source} settings from this policy.`,
    });
  return (
    <div className="flex flex-col gap-2">
      <div className="text-muted flex min-h-7 flex-wrap items-center justify-between gap-2">
        <p>
          <Code>{SOURCE_PATHS[source]}</Code>
          {!file && " is not part of this policy yet. Type or paste it here."}
        </p>
        {file && (
          <Button small variant="ghost" icon={Trash2} onClick={remove}>
            Remove this file
          </Button>
        )}
      </div>
      <PanelBoundary name="The JSON editor">
        <TextEditor
          key={policyId}
          isJson
          label={`JSON of the ${source} settings`}
          findProblems={(typed) => readSettings(typed, source).problems}
          text={text}
          onChange={setText}
        />
      </PanelBoundary>
      {file && (
        <>
          <FileNotices policy={policy} file={file} />
          <UncheckedKeys file={file} />
        </>
      )}
    </div>
  );
}
