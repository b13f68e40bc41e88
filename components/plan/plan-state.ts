import { useEffect, useMemo, useState } from "react";
import { create } from "zustand";
import { askWorker, useReplay } from "@/components/replay/replay-state";
import type { PlanInput, RouteReport } from "@/components/replay/worker";
import { ROUTES, type Route } from "@/lib/analysis/plan";
import type { Policy } from "@/lib/policy/policy";
import type { Harm, Ticks } from "@/lib/replay/tuning";
import { useFiles } from "@/lib/store/files/state";
import { tunableFiles } from "@/lib/workspace/draft";

const NO_TICKS: Ticks = {};

/** What the person has picked. It outlasts a visit to another screen, and goes with the history. */
export const usePlanChoice = create<{ readonly route: Route; readonly ticks: Ticks }>(() => ({
  route: "rules",
  ticks: NO_TICKS,
}));

export function resetTicks(): void {
  usePlanChoice.setState({ ticks: NO_TICKS });
}

useReplay.subscribe(({ source }, before) => source !== before.source && resetTicks());

/** The open policy, or under `whyask open` every project's files as they are on disk. Absent until those are read. */
export function usePlanInput(policy: Policy, mode: string | undefined): PlanInput | undefined {
  const { source, planned } = useReplay();
  const projects = useFiles(({ projects }) => projects);
  const isOfProjects = source !== undefined && "folder" in source;
  // As text, so that a new prompt in a transcript does not start the plan again.
  const onDisk = useMemo(() => {
    const all = (planned ?? []).flatMap((folder) => projects.get(folder)?.look.files ?? []);
    return JSON.stringify(
      all.map(({ policy, paths }) => ({ policy, files: tunableFiles(paths, policy.context.cwd) })),
    );
  }, [planned, projects]);
  const own = isOfProjects ? undefined : policy;
  return useMemo(() => {
    const targets: PlanInput["targets"] = own
      ? [{ policy: own, files: { user: "user", project: "project", local: "local" } }]
      : JSON.parse(onDisk);
    return targets.length > 0 ? { targets, mode, isByProject: !own } : undefined;
  }, [own, onDisk, mode]);
}

export interface PlanState {
  readonly input?: PlanInput;
  readonly ticks?: Ticks;
  readonly route?: Route;
  readonly reports: Readonly<Partial<Record<Route, RouteReport>>>;
  readonly harm?: Harm;
  readonly problem?: string;
}

/** Works the plan out in the worker, the picked route first. No figure is shown for other settings or other ticks. */
export function usePlan(input: PlanInput | undefined): PlanState & { readonly isCurrent: boolean } {
  const { route, ticks } = usePlanChoice();
  const reading = useReplay((state) => state.reading);
  const [state, setState] = useState<PlanState>({ reports: {} });
  useEffect(() => {
    if (!input) return;
    let isCurrent = true;
    const show = (change: (known: PlanState) => Partial<PlanState>): void =>
      void (
        isCurrent &&
        setState((old) => ({
          ...(old.input === input ? old : { reports: {} }),
          input,
          ...change(old.input === input ? old : { reports: {} }),
        }))
      );
    async function work(given: PlanInput): Promise<void> {
      for (const one of new Set([route, ...ROUTES])) {
        const report = isCurrent ? await askWorker((api) => api.route(given, one, ticks)) : undefined;
        if (!report) return;
        show(({ reports }) => ({
          reports: { ...reports, [one]: report },
          ...(one === route && { route, ticks, harm: undefined }),
        }));
        const harm =
          one === route && isCurrent ? await askWorker((api) => api.harm(given, route, ticks)) : undefined;
        if (harm) show(() => ({ harm }));
      }
    }
    work(input).catch(({ message }: Error) => show(() => ({ problem: message })));
    return () => {
      isCurrent = false;
    };
  }, [input, route, ticks, reading]);
  const known = state.input === input ? state : { reports: {} };
  return { ...known, isCurrent: known.route === route && known.ticks === ticks };
}
