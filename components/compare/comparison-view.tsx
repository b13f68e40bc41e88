import { ArrowRight, ShieldAlert, ShieldCheck, ShieldQuestionMark } from "lucide-react";
import type { ReactNode } from "react";
import { ShortList } from "@/components/analysis/short-list";
import { CallLink } from "@/components/ui/call-link";
import { Prose } from "@/components/ui/code";
import { DecisionBadge } from "@/components/ui/decision-badge";
import type { Comparison, Shift } from "@/lib/analysis/compare/compare";
import { groupShifts, headlineOf } from "@/lib/analysis/compare/summary";

interface OpensCalls {
  /** Called when an example opens in the playground, so that a dialog can close. */
  readonly onOpen?: (shift: Shift) => void;
}

function ShiftRow({ shift, onOpen }: OpensCalls & { readonly shift: Shift }): ReactNode {
  const { call, before, after } = shift;
  return (
    <div className="flex flex-wrap items-baseline gap-x-2.5 gap-y-1">
      <span className="flex shrink-0 items-center gap-1 self-start">
        <DecisionBadge decision={before} />
        <ArrowRight role="img" aria-label="becomes" className="text-muted size-3.5" />
        <DecisionBadge decision={after} />
      </span>
      <CallLink call={call} onOpen={() => onOpen?.(shift)} className="grow basis-52 self-center" />
    </div>
  );
}

export function Headline({ comparison }: { readonly comparison: Comparison }): ReactNode {
  const Icon =
    comparison.looser.length > 0 ? ShieldAlert : comparison.proved ? ShieldCheck : ShieldQuestionMark;
  return (
    <p className="flex gap-2 font-semibold">
      <Icon aria-hidden className="mt-0.5 size-4 shrink-0" />
      {headlineOf(comparison)}
    </p>
  );
}

function Section({ title, children }: { readonly title: string; readonly children: ReactNode }): ReactNode {
  return (
    <section aria-label={title} className="border-t pt-3">
      <h3 className="mb-2 text-[13px] font-semibold">{title}</h3>
      {children}
    </section>
  );
}

function Shifts({
  title,
  shifts,
  onOpen,
}: OpensCalls & { readonly title: string; readonly shifts: readonly Shift[] }): ReactNode {
  if (shifts.length === 0) return null;
  return (
    <Section title={title}>
      <ShortList items={groupShifts(shifts)} first={5} className="flex flex-col gap-3" buttonClassName="mt-2">
        {(group) => (
          <>
            <p className="text-muted mb-1.5 text-[13px]">
              <Prose>{group.reason}</Prose>:
            </p>
            <ShortList
              items={group.shifts}
              first={3}
              className="flex flex-col gap-1.5"
              buttonClassName="mt-1 -ml-2"
            >
              {(shift) => <ShiftRow shift={shift} onOpen={onOpen} />}
            </ShortList>
          </>
        )}
      </ShortList>
    </Section>
  );
}

export function ComparisonView({
  comparison,
  onOpen,
}: OpensCalls & { readonly comparison: Comparison }): ReactNode {
  const { looser, stricter, proved, doubts, scope } = comparison;
  return (
    <div className="flex flex-col gap-3">
      <div>
        <Headline comparison={comparison} />
        {proved && looser.length === 0 && (
          <p className="text-muted mt-0.5 pl-6 text-[13px]">
            <Prose>{scope}</Prose>
          </p>
        )}
      </div>
      <Shifts title="Looser" shifts={looser} onOpen={onOpen} />
      <Shifts title="Stricter" shifts={stricter} onOpen={onOpen} />
      {doubts.length > 0 && (
        <Section title="Not proved">
          <ShortList
            items={doubts}
            first={3}
            className="text-muted flex flex-col gap-1.5 text-[13px]"
            buttonClassName="mt-1 -ml-2"
          >
            {(doubt) => <Prose>{doubt}</Prose>}
          </ShortList>
        </Section>
      )}
    </div>
  );
}
