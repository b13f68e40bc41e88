import { BookOpen, EyeOff, FileWarning, PencilLine, SlidersHorizontal, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Prose } from "@/components/ui/code";
import { DECISION_ICONS } from "@/components/ui/decision-badge";
import { onDemand } from "@/components/ui/on-demand";
import { PanelBoundary } from "@/components/ui/panel-boundary";
import { useIsPainted } from "@/components/ui/use-is-painted";
import type { Policy } from "@/lib/policy/policy";
import type { Decision } from "@/lib/trace/decision";
import { explainTrace } from "@/lib/trace/explain";
import { sentence } from "@/lib/trace/sentence";
import type { Note, Trace } from "@/lib/trace/trace";

const SaveAsTest = onDemand(async () => (await import("./save-as-test")).SaveAsTest);
const AdviceLines = onDemand(async () => (await import("./advice-lines")).AdviceLines);

const HEADLINES: Record<Decision, string> = {
  allow: "Allow",
  ask: "Ask",
  deny: "Deny",
  classifier: "Classifier",
};

const NOTE_ICONS: Record<Note["kind"], LucideIcon> = {
  incomplete: PencilLine,
  documented: BookOpen,
  unseen: EyeOff,
  mode: SlidersHorizontal,
  settings: FileWarning,
};

function Notes({ notes }: { readonly notes: readonly Note[] }): ReactNode {
  return (
    <ul className="border-tone-line/40 col-span-full flex flex-col gap-1.5 border-t pt-3 text-[13px]">
      {notes.map(({ kind, text }, index) => {
        const Icon = NOTE_ICONS[kind];
        return (
          <li key={index} className="flex gap-2">
            <Icon aria-hidden className="text-muted mt-0.5 size-3.5 shrink-0" />
            <span className="min-w-0">
              <Prose>{sentence(text)}</Prose>
            </span>
          </li>
        );
      })}
    </ul>
  );
}

function Answer({ trace, advice }: { readonly trace: Trace; readonly advice: ReactNode }): ReactNode {
  const { decision } = trace.outcome;
  const Icon = DECISION_ICONS[decision];
  return (
    <div className="border-tone-line bg-tone-soft grid gap-x-5 gap-y-3 rounded-xl border p-4">
      <p className="text-tone flex h-7 items-center gap-2 text-2xl font-bold tracking-tight">
        <Icon aria-hidden className="size-6.5" strokeWidth={2.3} />
        {HEADLINES[decision]}{" "}
      </p>
      <div className="flex min-w-0 flex-col gap-1.5">
        <p className="text-[15px] leading-6.5">
          <Prose>{explainTrace(trace)}</Prose>{" "}
        </p>
        <PanelBoundary name="The advice" resetKey={trace}>
          {advice}
        </PanelBoundary>
      </div>
      {trace.notes.length > 0 && <Notes notes={trace.notes} />}
    </div>
  );
}

interface VerdictProps {
  readonly policy: Policy;
  readonly trace?: Trace;
  /** Said in place of a verdict when there is no trace. */
  readonly problem?: string;
}

/** The live region stays in place as its content comes and goes, or a screen reader would miss the change. */
export function Verdict({ policy, trace, problem }: VerdictProps): ReactNode {
  const isPainted = useIsPainted();
  return (
    <div className="relative" data-tone={trace?.outcome.decision}>
      <div role="status">
        {trace ? (
          <Answer trace={trace} advice={isPainted && <AdviceLines policy={policy} trace={trace} />} />
        ) : (
          <p className="border-edge rounded-xl border border-dashed p-4 text-[15px] wrap-anywhere">
            {problem}
          </p>
        )}
      </div>
      {trace && isPainted && (
        <div className="absolute top-2 right-2 sm:top-4 sm:right-4">
          <PanelBoundary silent name="The button">
            <SaveAsTest call={trace.call} decision={trace.outcome.decision} />
          </PanelBoundary>
        </div>
      )}
    </div>
  );
}
