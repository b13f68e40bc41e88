import type { ReactNode } from "react";
import { PlanPanel } from "@/components/plan/plan-panel";
import { Prose } from "@/components/ui/code";
import { PanelBoundary } from "@/components/ui/panel-boundary";
import { otherReleaseNote } from "@/lib/engines/claude";
import { engineOf } from "@/lib/engines/registry";
import type { Report } from "@/lib/replay/session";
import type { Trial } from "@/lib/replay/trial";
import { AgreementPanel } from "./agreement-panel";
import { CallsPanel } from "./calls-panel";
import { CausesPanel } from "./causes-panel";
import { DecisionChart } from "./decision-chart";
import { EffectPanel } from "./effect-panel";
import { ReadingNotices } from "./reading-notices";
import { RuleUsePanel } from "./rule-use-panel";

export function Results({ result }: { readonly result: Report & { readonly trial: Trial } }): ReactNode {
  const { summary, agreement, effect, trial, release } = result;
  const releaseNote = otherReleaseNote(release);
  return (
    <PanelBoundary name="The replay">
      <ReadingNotices summary={summary} />
      {summary.calls > 0 && (
        <>
          <PanelBoundary name="The plan">
            {engineOf(trial.policy).hasPlanner && <PlanPanel trial={trial} summary={summary} />}
          </PanelBoundary>
          <DecisionChart summary={summary} />
          {effect && <EffectPanel effect={effect} trial={trial} />}
          <div className="grid items-start gap-4 lg:grid-cols-[3fr_2fr]">
            <div className="flex min-w-0 flex-col gap-4">
              <CausesPanel causes={summary.causes} trial={trial} />
              {agreement && <AgreementPanel agreement={agreement} trial={trial} />}
            </div>
            <div className="flex min-w-0 flex-col gap-4">
              <RuleUsePanel rules={summary.rules} />
            </div>
          </div>
          {releaseNote && (
            <p className="text-muted text-[13px]">
              <Prose>{releaseNote}</Prose>
            </p>
          )}
          <CallsPanel summary={summary} trial={trial} />
        </>
      )}
    </PanelBoundary>
  );
}
