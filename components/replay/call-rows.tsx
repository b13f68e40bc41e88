import type { ReactNode } from "react";
import { CallLink } from "@/components/ui/call-link";
import { Code } from "@/components/ui/code";
import { DecisionBadge } from "@/components/ui/decision-badge";
import { Tag } from "@/components/ui/tag";
import type { CountedCall } from "@/lib/replay/log";
import type { JudgedCall, Selection } from "@/lib/replay/select";
import { contextOf, type Trial } from "@/lib/replay/trial";
import { count } from "@/lib/trace/sentence";
import { visible } from "@/lib/trace/visible";

const ERA_LABELS = { "before-change": "before the settings changed", "during-reload": "during the reload" };

export function Times({ children }: { readonly children: number }): ReactNode {
  return (
    <span className="text-muted shrink-0 text-[13px] tabular-nums">{children.toLocaleString("en")}×</span>
  );
}

/** Opens the call in the playground, in the directory and mode that it was judged in. */
export function LoggedCallLink({
  logged,
  trial,
}: {
  readonly logged: CountedCall;
  readonly trial: Trial;
}): ReactNode {
  return <CallLink truncate call={logged.call} context={contextOf(trial, logged.circumstances)} />;
}

function CallRow({ judged, trial }: { readonly judged: JudgedCall; readonly trial: Trial }): ReactNode {
  const { decision, rule, label } = judged.reason;
  const { recorded, release = "an unknown release", era = "current", refused } = judged.circumstances;
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-1 border-t px-4 py-2">
      <div className="flex min-w-0 grow basis-80 items-center gap-2">
        <DecisionBadge decision={decision} />
        <LoggedCallLink logged={judged} trial={trial} />
        {judged.count > 1 && <Times>{judged.count}</Times>}
      </div>
      <div className="text-muted flex max-w-full min-w-0 flex-wrap items-center gap-1.5 text-[13px]">
        {refused && <Tag>you refused it</Tag>}
        {era !== "current" && <Tag>{ERA_LABELS[era]}</Tag>}
        {recorded && recorded !== decision && (
          <Tag>
            was {recorded} in {visible(release.slice(0, 20))}
          </Tag>
        )}
        {rule ? <Code truncate>{rule.text}</Code> : label}
      </div>
    </li>
  );
}

interface CallRowsProps {
  readonly label: string;
  readonly selection: Selection;
  readonly trial: Trial;
}

export function CallRows({ label, selection: { top, distinct }, trial }: CallRowsProps): ReactNode {
  if (top.length === 0) return null;
  return (
    <ul aria-label={label} className="max-h-144 overflow-y-auto">
      {top.map((judged, index) => (
        <CallRow key={index} judged={judged} trial={trial} />
      ))}
      {distinct > top.length && (
        <li className="text-muted border-t px-4 py-2">And {count(distinct - top.length, "rarer call")}.</li>
      )}
    </ul>
  );
}
