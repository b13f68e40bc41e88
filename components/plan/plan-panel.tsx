import { useMemo, useState, type ReactNode } from "react";
import { Pending } from "@/components/analysis/pending";
import { useReplay } from "@/components/replay/replay-state";
import type { PlanInput } from "@/components/replay/worker";
import { Button } from "@/components/ui/button";
import { Code, Prose } from "@/components/ui/code";
import { CopyButton } from "@/components/ui/copy-button";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import type { Plan } from "@/lib/analysis/plan";
import { adviceOf, describeBasis, describeHarm, headlineOf, isHarmless } from "@/lib/replay/plan-text";
import type { Summary } from "@/lib/replay/summary";
import type { Trial } from "@/lib/replay/trial";
import { isTicked, type Harm } from "@/lib/replay/tuning";
import { count, sentence } from "@/lib/trace/sentence";
import { visible } from "@/lib/trace/visible";
import { ItemRow, WithheldRow } from "./item-rows";
import { PlanReview } from "./plan-review";
import { usePlan, usePlanChoice, usePlanInput } from "./plan-state";
import { RouteCards } from "./route-cards";

function HarmLine({ harm }: { readonly harm?: Harm }): ReactNode {
  if (!harm) return <Pending>Checking the tests and guarantees…</Pending>;
  const text = visible(describeHarm(harm));
  return isHarmless(harm) ? (
    <p className="text-muted text-[13px]">{text}</p>
  ) : (
    <Notice kind="warning">{text}</Notice>
  );
}

function Changes({
  plan,
  input,
  harm,
}: {
  readonly plan: Plan;
  readonly input: PlanInput;
  readonly harm?: Harm;
}): ReactNode {
  const { ticks } = usePlanChoice();
  const [isReviewing, setIsReviewing] = useState(false);
  const ticked = useMemo(
    () => plan.items.filter((item) => isTicked(item, ticks) && item.edits.length > 0),
    [plan, ticks],
  );
  const listed = plan.items.filter(({ kind }) => kind !== "withheld");
  return (
    <Panel
      flush
      title="The plan"
      actions={<span className="text-muted text-xs">prompts in the whole history</span>}
    >
      <ul aria-label="The plan">
        {listed.map((item) => (
          <ItemRow key={item.id} item={item} />
        ))}
      </ul>
      {listed.length === 0 && (
        <p className="text-muted border-t px-4 py-3">
          No safe rule would save any of the prompts that are left.
        </p>
      )}
      {ticked.length > 0 && (
        <div className="flex flex-wrap items-center justify-between gap-3 border-t px-4 py-3">
          <div className="min-w-0 grow basis-64">
            <HarmLine harm={harm} />
          </div>
          <Button variant="primary" disabled={!harm} onClick={() => setIsReviewing(true)}>
            Review {count(ticked.length, "change")}
          </Button>
        </div>
      )}
      {isReviewing && (
        <PlanReview input={input} items={ticked} onClose={() => setIsReviewing(false)}>
          <HarmLine harm={harm} />
        </PlanReview>
      )}
    </Panel>
  );
}

function Remaining({ plan }: { readonly plan: Plan }): ReactNode {
  const withheld = plan.items.filter(({ kind }) => kind === "withheld");
  return (
    <div className="flex min-w-0 flex-col gap-4">
      {withheld.length > 0 && (
        <Panel flush title="Still asks, on purpose">
          <ul aria-label="Still asks, on purpose">
            {withheld.map((item) => (
              <WithheldRow key={item.id} item={item} />
            ))}
          </ul>
        </Panel>
      )}
      {plan.habits.length > 0 && (
        <Panel
          flush
          title="No rule can help"
          actions={
            <CopyButton small text={adviceOf(plan)}>
              Copy advice for CLAUDE.md
            </CopyButton>
          }
        >
          <ul aria-label="No rule can help">
            {plan.habits.map(({ title, advice, prompts }) => (
              <li key={title} className="flex items-baseline gap-3 border-t px-4 py-2 text-[13px]">
                <span className="min-w-0 grow">
                  {title}
                  <span className="text-muted block text-xs">
                    <Prose>{sentence(advice)}</Prose>
                  </span>
                </span>
                <span className="font-semibold tabular-nums">{prompts.toLocaleString("en")}</span>
              </li>
            ))}
          </ul>
        </Panel>
      )}
    </div>
  );
}

export function PlanPanel({
  trial,
  summary,
}: {
  readonly trial: Trial;
  readonly summary: Summary;
}): ReactNode {
  const input = usePlanInput(trial.policy, trial.mode);
  const { route } = usePlanChoice();
  const { reports, harm, problem, isCurrent } = usePlan(input);
  const planProblem = useReplay((state) => state.planProblem) ?? problem;
  const report = reports[route];
  if (planProblem) return <Notice kind="error">No plan could be made. {visible(planProblem)}</Notice>;
  const scope =
    input?.isByProject && input.targets.length > 1
      ? ` It covers ${count(input.targets.length, "project")}, as their files are on disk.`
      : "";
  return (
    <section aria-label="The plan for this history" aria-busy={!isCurrent} className="flex flex-col gap-4">
      <div className="min-h-13">
        <h2 className="text-xl font-semibold tracking-tight">
          {report && isCurrent
            ? (report.plan.whyNot ?? headlineOf(report.saving, report.basis))
            : "Working out a plan…"}
        </h2>
        {report ? (
          <p className="text-muted mt-0.5">{describeBasis(report.basis) + scope}</p>
        ) : (
          <progress
            aria-label={input ? "Planning" : "Reading your other projects"}
            className="accent-ink mt-2 h-2 w-64"
          />
        )}
      </div>
      {input && !input.isByProject && summary.projects.length > 1 && (
        <Notice>
          These sessions began in {summary.projects.length} folders, and this policy has one project file for
          them all. To give each project its own rules, drop one at a time, or use <Code>whyask open</Code> or{" "}
          <Code>whyask tune</Code>.
        </Notice>
      )}
      <RouteCards reports={reports} />
      {report && input && !report.plan.whyNot && (
        <div className="grid items-start gap-4 lg:grid-cols-[3fr_2fr]">
          <Changes plan={report.plan} input={input} harm={isCurrent ? harm : undefined} />
          <Remaining plan={report.plan} />
        </div>
      )}
    </section>
  );
}
