"use client";

import type { ReactNode } from "react";
import { Prose } from "@/components/ui/code";
import { TextArea, TextField } from "@/components/ui/fields";
import { Panel } from "@/components/ui/panel";
import { Segmented } from "@/components/ui/segmented";
import type { GuardianConfig } from "@/lib/engines/harness/config";
import { DEFAULT_GUIDANCE, DEFAULT_MODEL } from "@/lib/engines/harness/guardian/review";
import { asTyping } from "@/lib/store/typing";
import { sentence } from "@/lib/trace/sentence";
import { updateHarness, useHarnessPolicy } from "./use-harness";

const KINDS = [
  { value: "built-in", label: "Built-in" },
  { value: "model", label: "A model" },
] as const;

const ABOUT: Record<GuardianConfig["kind"], string> = {
  "built-in":
    "Answers an ask in an unattended run. It refuses what looks like exfiltration or destruction, and approves the rest. It is a screen, not a sandbox.",
  model:
    "Answers an ask in an unattended run by applying your guidance. It needs `ANTHROPIC_API_KEY` and runs in Node only, never on this page. Any error is a refusal.",
};

export function GuardianEditor(): ReactNode {
  const { guardian } = useHarnessPolicy().harness;
  const set = (change: Partial<GuardianConfig>): void =>
    updateHarness({ guardian: { ...guardian, ...change } });
  return (
    <Panel title="Guardian">
      <div className="flex flex-col gap-3">
        <Segmented
          label="Guardian"
          value={guardian.kind}
          options={KINDS}
          onChange={(kind) => set({ kind })}
        />
        <p className="text-muted text-[13px]">
          <Prose>{sentence(ABOUT[guardian.kind])}</Prose>
        </p>
        {guardian.kind === "model" && (
          <>
            <TextArea
              label="Guidance"
              rows={4}
              placeholder={DEFAULT_GUIDANCE}
              value={guardian.guidance ?? ""}
              onChange={(event) => asTyping(() => set({ guidance: event.target.value }))}
            />
            <TextField
              mono
              label="Model name"
              placeholder={DEFAULT_MODEL}
              value={guardian.model ?? ""}
              onChange={(event) => asTyping(() => set({ model: event.target.value.trim() }))}
            />
          </>
        )}
      </div>
    </Panel>
  );
}
