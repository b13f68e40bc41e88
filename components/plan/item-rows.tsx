import type { ReactNode } from "react";
import { CallLink } from "@/components/ui/call-link";
import { Code } from "@/components/ui/code";
import { Checkbox } from "@/components/ui/fields";
import { Tag } from "@/components/ui/tag";
import { sourcesOf, type PlanItem } from "@/lib/analysis/plan";
import { expandTemplate } from "@/lib/policy/template";
import { describeWorstCase } from "@/lib/replay/plan-text";
import { isTicked } from "@/lib/replay/tuning";
import { count } from "@/lib/trace/sentence";
import { visible } from "@/lib/trace/visible";
import { usePlanChoice } from "./plan-state";

const LINES_SHOWN = 3;

function Tick({ item, label }: { readonly item: PlanItem; readonly label: ReactNode }): ReactNode {
  const { ticks } = usePlanChoice();
  return (
    <Checkbox
      label={label}
      checked={isTicked(item, ticks)}
      onChange={(checked) => usePlanChoice.setState({ ticks: { ...ticks, [item.id]: checked } })}
    />
  );
}

function Templates({
  lines,
  truncate,
}: Pick<PlanItem, "lines"> & { readonly truncate?: boolean }): ReactNode {
  return lines.map((line, index) => (
    <Code key={index} truncate={truncate} className="block">
      {line}
    </Code>
  ));
}

function Effects({ effects }: Pick<PlanItem, "effects">): ReactNode {
  return effects.map((effect) => <Tag key={effect}>{effect}</Tag>);
}

export function ItemRow({ item }: { readonly item: PlanItem }): ReactNode {
  const { title, lines, asks, prompts, note } = item;
  const askCount = new Set(asks.flatMap(expandTemplate)).size;
  // A saved rule may hold a whole script. What is added is always shown in full.
  const areRemoved = item.kind === "prune" && item.edits.every(({ edit }) => edit.kind === "remove");
  const hidden = lines.slice(LINES_SHOWN);
  const more = [
    hidden.length > 0 && `${hidden.length} more`,
    askCount > 0 && count(askCount, "ask rule"),
  ].filter(Boolean);
  return (
    <li className="flex flex-col gap-1 border-t px-4 py-2.5">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <div className="min-w-0 grow basis-56 font-medium wrap-anywhere">
          <Tick item={item} label={visible(title)} />
        </div>
        <div className="flex flex-wrap items-center gap-2 pl-6 max-sm:w-full">
          <Effects {...item} />
          <span className="text-muted text-xs">{sourcesOf(item).join(", ")}</span>
          <span className="ml-auto min-w-10 text-right font-semibold tabular-nums">
            {prompts !== 0 && `${prompts > 0 ? "−" : "+"}${Math.abs(prompts).toLocaleString("en")}`}
            {prompts !== 0 && <span className="sr-only"> prompts</span>}
          </span>
        </div>
      </div>
      <div className="text-muted flex flex-col gap-0.5 pl-6 text-xs">
        <Templates lines={lines.slice(0, LINES_SHOWN)} truncate={areRemoved} />
        {more.length > 0 && (
          <details>
            <summary className="hover:text-ink w-fit cursor-pointer">With {more.join(", and ")}</summary>
            <Templates lines={hidden} truncate={areRemoved} />
            {askCount > 0 && <p className="mt-1 font-medium">These still ask:</p>}
            <Templates lines={asks} />
          </details>
        )}
        <p className="wrap-anywhere empty:hidden">
          {visible([describeWorstCase(item), note].filter(Boolean).join(" "))}
        </p>
      </div>
    </li>
  );
}

/** Its box lies behind its worst case. */
export function WithheldRow({ item }: { readonly item: PlanItem }): ReactNode {
  const isOn = usePlanChoice(({ ticks }) => isTicked(item, ticks));
  return (
    <li className="border-t">
      <details className="group">
        <summary className="hover:bg-sunken flex cursor-pointer items-center gap-2 px-4 py-2 text-[13px] -outline-offset-2!">
          <Code truncate className="min-w-0 grow">
            {item.title}
          </Code>
          {isOn && <Tag>ticked</Tag>}
          <Effects {...item} />
          <span className="min-w-8 text-right font-semibold tabular-nums">
            {item.prompts.toLocaleString("en")}
          </span>
        </summary>
        <div className="flex flex-col gap-1.5 px-4 pb-3 text-[13px]">
          <p>{visible([item.note, describeWorstCase(item)].filter(Boolean).join(" "))}</p>
          {item.worstCase?.isRisky && <CallLink call={item.worstCase.call} />}
          {item.edits.length > 0 && (
            <Tick
              item={item}
              label={
                <>
                  Allow <Code>{item.id}</Code> anyway
                </>
              }
            />
          )}
        </div>
      </details>
    </li>
  );
}
