import { memo, type ReactNode } from "react";
import { slotsOf } from "@/components/engines/registry";
import { OpenHint } from "@/components/files/open-hint";
import { FixesPanel } from "@/components/fixes/fixes-panel";
import { SpellingsPanel } from "@/components/tests/spellings";
import { onDemand } from "@/components/ui/on-demand";
import { PanelBoundary } from "@/components/ui/panel-boundary";
import type { LoadedPolicy } from "@/lib/engines/load";
import { engineOf } from "@/lib/engines/registry";
import { useOpenPolicy } from "@/lib/store/policy";
import type { Trace } from "@/lib/trace/trace";
import { ExamplesButton } from "./examples";
import { OtherAgents } from "./other-agents";

const RecentPrompts = onDemand(async () => (await import("@/components/files/recent-prompts")).RecentPrompts);

interface SideColumnProps {
  readonly policy: LoadedPolicy;
  readonly trace?: Trace;
}

/** Help beside the trace. It is memoised and gets a new trace only at a pause, so it never holds up a keystroke. */
export const SideColumn = memo(function SideColumn({ policy, trace }: SideColumnProps): ReactNode {
  const origin = useOpenPolicy((state) => state.origin);
  const { RelatedRules, Files } = slotsOf(policy);
  return (
    <>
      <PanelBoundary name="The list of prompts">{origin === "files" && <RecentPrompts />}</PanelBoundary>
      <PanelBoundary name="The fixes panel" resetKey={trace}>
        {trace && !engineOf(policy).isShellOnly && <FixesPanel policy={policy} trace={trace} />}
      </PanelBoundary>
      <PanelBoundary silent name="The other agents" resetKey={trace}>
        {trace && <OtherAgents policy={policy} call={trace.call} />}
      </PanelBoundary>
      <PanelBoundary name="The list of rules" resetKey={trace}>
        {trace && RelatedRules && <RelatedRules policy={policy} trace={trace} />}
      </PanelBoundary>
      <PanelBoundary name="The list of spellings" resetKey={trace}>
        {trace && <SpellingsPanel policy={policy} trace={trace} expect={trace.outcome.decision} />}
      </PanelBoundary>
      <PanelBoundary name="The list of files" resetKey={policy}>
        {Files && <Files policy={policy} />}
      </PanelBoundary>
      <OpenHint />
      {origin !== "example" && <ExamplesButton />}
    </>
  );
});
