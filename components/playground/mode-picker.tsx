import type { ReactNode } from "react";
import { Select } from "@/components/ui/fields";
import { MODES } from "@/lib/claude/context";
import type { ClaudePolicy } from "@/lib/policy/policy";
import { changeContext } from "./session";

const OPTIONS = [
  { value: "", label: "Mode: from settings" } as const,
  ...MODES.map((mode) => ({ value: mode, label: `Mode: ${mode}` })),
];

export function ModePicker({ policy }: { readonly policy: ClaudePolicy }): ReactNode {
  return (
    <Select
      small
      hideLabel
      label="Mode"
      value={policy.context.mode ?? ""}
      options={OPTIONS}
      onChange={(mode) => changeContext({ mode: mode || undefined })}
    />
  );
}
