"use client";

import { Redo2, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { onDemand } from "@/components/ui/on-demand";
import { PanelBoundary } from "@/components/ui/panel-boundary";
import { Screen } from "@/components/ui/screen";
import { redo, undo, useCanRedo, useCanUndo, usePolicy } from "@/lib/store/policy";
import { AddRuleButtons, ClaudeRules } from "./claude-rules";

const HarnessEditor = onDemand(
  async () => (await import("@/components/engines/harness/harness-editor")).HarnessEditor,
);

const SUMMARIES = {
  claude: "Deny is checked first, then ask, then allow, whichever file a rule is in.",
  harness: "The first step that applies decides, and the strictest part of a command wins.",
};

export function RulesScreen(): ReactNode {
  const policy = usePolicy();
  const [canUndo, canRedo] = [useCanUndo(), useCanRedo()];
  return (
    <Screen
      title="Rules"
      summary={SUMMARIES[policy.kind]}
      actions={
        <>
          <IconButton icon={Undo2} label="Undo" disabled={!canUndo} onClick={undo} />
          <IconButton icon={Redo2} label="Redo" disabled={!canRedo} onClick={redo} />
          {policy.kind === "claude" && <AddRuleButtons />}
        </>
      }
    >
      <PanelBoundary name="The rules editor" resetKey={policy}>
        {policy.kind === "claude" ? <ClaudeRules policy={policy} /> : <HarnessEditor />}
      </PanelBoundary>
    </Screen>
  );
}
