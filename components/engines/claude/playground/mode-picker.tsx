import type { ReactNode } from "react";
import { changeContext } from "@/components/engines/claude/state";
import { Select } from "@/components/ui/fields";
import { MODES } from "@/lib/engines/claude/context";
import type { ClaudePolicy } from "@/lib/engines/claude/policy";
import { compiledFor } from "@/lib/engines/claude/read-policy";

const PICKED_MODES = MODES.map((mode) => ({ value: mode, label: `Mode: ${mode}` }));

export function ModePicker({ policy }: { readonly policy: ClaudePolicy }): ReactNode {
  const { mode, origin } = compiledFor(policy).mode;
  const unpicked = policy.context.mode ? "Mode: as the settings say" : `Mode: ${mode} (${origin})`;
  return (
    <Select
      small
      hideLabel
      label="Mode"
      className="max-sm:flex-1 max-sm:basis-48"
      value={policy.context.mode ?? ""}
      options={[{ value: "", label: unpicked }, ...PICKED_MODES]}
      onChange={(picked) => changeContext({ mode: picked || undefined })}
    />
  );
}
