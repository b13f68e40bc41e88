import clsx from "clsx";
import { Ban, CircleCheck, CircleOff, CircleQuestionMark, Sparkles, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { Decision } from "@/lib/trace/decision";
import type { RuleList } from "@/lib/trace/trace";
import { Tag } from "./tag";

export const DECISION_ICONS: Record<Decision, LucideIcon> = {
  allow: CircleCheck,
  ask: CircleQuestionMark,
  deny: Ban,
  classifier: Sparkles,
};

interface DecisionBadgeProps {
  readonly decision: Decision;
  readonly className?: string;
}

/** A decision as colour, icon and word together, so that colour never carries the meaning alone. */
export function DecisionBadge({ decision, className }: DecisionBadgeProps): ReactNode {
  const Icon = DECISION_ICONS[decision];
  return (
    <span
      data-tone={decision}
      className={clsx(
        "border-tone-line/60 bg-tone-soft text-tone inline-flex h-5.5 shrink-0 items-center gap-1 rounded-md border px-1.5 align-middle font-sans text-xs font-semibold",
        className,
      )}
    >
      <Icon aria-hidden className="size-3.25" strokeWidth={2.4} />
      {decision}
    </span>
  );
}

/** The list that a rule stands in. A rule that does nothing for the call at hand gets no colour. */
export function RuleBadge({
  list,
  isIdle,
}: {
  readonly list: RuleList;
  readonly isIdle?: boolean;
}): ReactNode {
  if (!isIdle) return <DecisionBadge decision={list} />;
  return (
    <Tag>
      <CircleOff aria-hidden className="size-3" />
      {list}
    </Tag>
  );
}
