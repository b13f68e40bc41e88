import clsx from "clsx";
import type { ReactNode } from "react";
import type { RouteReport } from "@/components/replay/worker";
import { ROUTES, type Route } from "@/lib/analysis/plan";
import { priceOf, ROUTE_TITLES } from "@/lib/replay/plan-text";
import { count } from "@/lib/trace/sentence";
import { usePlanChoice, type PlanState } from "./plan-state";

function Figures({
  report: { plan, saving },
  isPicked,
}: {
  readonly report: RouteReport;
  readonly isPicked: boolean;
}): ReactNode {
  const { ticks } = usePlanChoice();
  const { before, after, classifier } = saving;
  const [price, ...more] = priceOf(plan, ticks);
  if (plan.whyNot) return <p className="text-muted text-[13px]">{price}</p>;
  return (
    <>
      <p className="text-muted text-[13px]">
        <strong className="text-ink mr-1 text-3xl font-semibold tabular-nums">
          {after.toLocaleString("en")}
        </strong>
        {after === 1 ? "prompt" : "prompts"} left, of {before.toLocaleString("en")}
      </p>
      <div aria-hidden className="bg-sunken flex h-2.5 overflow-clip rounded-full">
        <div
          data-tone="ask"
          className="bg-tone-line"
          style={{ width: `${(100 * after) / (before || 1)}%` }}
        />
        <div
          data-tone="classifier"
          className="bg-tone-line"
          style={{ width: `${(100 * classifier) / (before || 1)}%` }}
        />
      </div>
      <p className="text-muted text-[13px]">
        {classifier > 0 && (
          <strong className="text-ink font-medium">The classifier gets {count(classifier, "call")}. </strong>
        )}
        {[price, ...(isPicked ? more : [])].join(" ")}
      </p>
    </>
  );
}

function RouteCard({ route, report }: { readonly route: Route; readonly report?: RouteReport }): ReactNode {
  const isPicked = usePlanChoice((choice) => choice.route === route);
  return (
    <label
      className={clsx(
        "bg-surface flex cursor-pointer flex-col gap-2 rounded-xl border p-4",
        isPicked && "border-ink ring-ink ring-1",
      )}
    >
      <span className="flex items-center gap-2 text-[13px] font-semibold">
        <input
          type="radio"
          name="route"
          aria-label={ROUTE_TITLES[route]}
          checked={isPicked}
          onChange={() => usePlanChoice.setState({ route })}
          className="accent-ink size-4"
        />
        {ROUTE_TITLES[route]}
      </span>
      {report ? (
        <Figures report={report} isPicked={isPicked} />
      ) : (
        <span className="text-muted min-h-20 text-[13px]">Working it out…</span>
      )}
    </label>
  );
}

export function RouteCards({ reports }: Pick<PlanState, "reports">): ReactNode {
  return (
    <div role="radiogroup" aria-label="Route" className="grid gap-4 md:grid-cols-3">
      {ROUTES.map((route) => (
        <RouteCard key={route} route={route} report={reports[route]} />
      ))}
    </div>
  );
}
