import type { ReactNode } from "react";
import { updateClaudePolicy } from "@/components/engines/claude/state";
import { Prose } from "@/components/ui/code";
import { Select } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { MODES, type Source } from "@/lib/engines/claude/context";
import { setDefaultMode } from "@/lib/engines/claude/editing/settings-edits";
import type { ClaudePolicy } from "@/lib/engines/claude/policy";
import { compiledFor } from "@/lib/engines/claude/read-policy";
import { sentence } from "@/lib/trace/sentence";
import { SettingList } from "./setting-list";

export function FileOptions({
  policy,
  source,
}: {
  readonly policy: ClaudePolicy;
  readonly source: Source;
}): ReactNode {
  const file = compiledFor(policy).files.find((each) => each.source === source && !each.path);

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
        <SettingList
          source={source}
          path={["permissions", "additionalDirectories"]}
          items={file?.additionalDirectories ?? []}
          label="Additional directories"
          noun="directory"
          placeholder="../shared-library"
        />
      </div>
    </Panel>
  );
}
