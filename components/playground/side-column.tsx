import { memo, type ReactNode } from "react";
import { FixesPanel } from "@/components/fixes/fixes-panel";
import { Spellings } from "@/components/tests/spellings";
import { PanelBoundary } from "@/components/ui/panel-boundary";
import type { Policy } from "@/lib/policy/policy";
import { useOpenPolicy } from "@/lib/store/policy";
import type { Trace } from "@/lib/trace/trace";
import { ExamplesButton } from "./examples";
import { RelatedRules } from "./related-rules";
import { SourcesPanel } from "./sources-panel";

interface SideColumnProps {
  readonly policy: Policy;
  readonly trace?: Trace;
}

/** Help beside the trace. It is memoised and gets a new trace only at a pause, so it never holds up a keystroke. */
export const SideColumn = memo(function SideColumn({ policy, trace }: SideColumnProps): ReactNode {
  const isExample = useOpenPolicy((state) => state.origin === "example");
  return (
    <>
      <PanelBoundary name="The fixes panel" resetKey={trace}>
        {trace && <FixesPanel policy={policy} trace={trace} />}
      </PanelBoundary>
      <PanelBoundary name="The list of rules" resetKey={trace}>
        {trace && policy.kind === "claude" && <RelatedRules policy={policy} trace={trace} />}
      </PanelBoundary>
      <PanelBoundary name="The list of spellings" resetKey={trace}>
        {trace && <Spellings policy={policy} trace={trace} expect={trace.outcome.decision} />}
      </PanelBoundary>
      <PanelBoundary name="The list of files" resetKey={policy}>
        {policy.kind === "claude" && <SourcesPanel policy={policy} />}
      </PanelBoundary>
      {!isExample && <ExamplesButton />}
    </>
  );
});
