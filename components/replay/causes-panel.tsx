import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Code, Prose } from "@/components/ui/code";
import { CauseLink } from "@/components/ui/lookup-link";
import { Panel } from "@/components/ui/panel";
import { engineOf } from "@/lib/engines/registry";
import type { PromptCause } from "@/lib/replay/causes";
import type { Trial } from "@/lib/replay/trial";
import { count } from "@/lib/trace/sentence";
import { LoggedCallLink, Times } from "./call-rows";
import { showCalls } from "./calls-panel";

interface CauseProps {
  readonly cause: PromptCause;
  /** The count of the most frequent cause, which fills its bar. */
  readonly most: number;
  readonly trial: Trial;
}

function CauseRow({ cause, most, trial }: CauseProps): ReactNode {
  const { rule, causeId, label, remedy, shapes } = cause;
  return (
    <details className="group border-t" open={cause.count === most}>
      <summary className="hover:bg-sunken flex list-none items-center gap-2 px-4 py-2.5">
        <ChevronRight aria-hidden className="text-muted size-4 shrink-0 group-open:rotate-90" />
        <span className="min-w-0 grow">
          {rule ? (
            <Code>{rule.text}</Code>
          ) : (
            <span className="inline-block first-letter:uppercase">{label}</span>
          )}{" "}
          {rule && <span className="text-muted text-xs">{rule.place}</span>}
        </span>
        <span aria-hidden data-tone="ask" className="hidden w-32 shrink-0 sm:block">
          <span
            className="bg-tone-line block h-2 min-w-1 rounded-sm"
            style={{ width: `${(100 * cause.count) / most}%` }}
          />
        </span>
        <span className="w-12 shrink-0 text-right font-semibold tabular-nums">
          {cause.count.toLocaleString("en")}
        </span>
      </summary>
      <div className="flex flex-col items-start gap-2 pr-4 pb-3 pl-10">
        <p className="text-muted text-[13px]">
          {remedy && <Prose>{remedy}</Prose>} <CauseLink engine={engineOf(trial.policy).id} id={causeId} />
        </p>
        <ul className="flex w-full flex-col gap-2">
          {shapes.map(({ shape, count, examples }) => (
            <li key={shape} className="grid gap-x-4 sm:grid-cols-[13rem_minmax(0,1fr)]">
              <span className="flex min-w-0 items-baseline gap-2 font-medium">
                <Code truncate>{shape}</Code>
                <Times>{count}</Times>
              </span>
              <ul className="text-muted flex min-w-0 flex-col text-[13px]">
                {examples.map((logged, index) => (
                  <li key={index} className="flex min-h-6">
                    <LoggedCallLink logged={logged} trial={trial} />
                  </li>
                ))}
              </ul>
            </li>
          ))}
        </ul>
        <Button small onClick={() => showCalls({ reasonKey: cause.key })}>
          List the {count(cause.count, "prompt")}
        </Button>
      </div>
    </details>
  );
}

export function CausesPanel({
  causes,
  trial,
}: {
  readonly causes: readonly PromptCause[];
  readonly trial: Trial;
}): ReactNode {
  return (
    <Panel title="Causes of prompts" flush>
      {causes.length === 0 && <p className="text-muted px-4 pb-4">Nothing in this history would prompt.</p>}
      {causes.map((cause) => (
        <CauseRow key={cause.key} cause={cause} most={causes[0]?.count ?? 1} trial={trial} />
      ))}
    </Panel>
  );
}
