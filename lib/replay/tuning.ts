import {
  editsFor,
  ROUTES,
  type Outline,
  type PastCall,
  type Plan,
  type PlanItem,
  type Planner,
  type Route,
  type Target,
} from "../analysis/plan";
import type { PolicyAnalysis } from "../engines/analysers";
import type { LoadedPolicy } from "../engines/load";
import { inContext } from "../engines/registry";
import { applyEdits } from "../engines/writers";
import { guaranteesOf } from "../policy/guarantee-list";
import type { PolicyTest } from "../policy/policy";
import type { CallLog, LoggedCall } from "./log";
import { modeForPlan, pastCallsIn } from "./past-calls";
import { judgeFor, policyFor, type Trial } from "./trial";

/** By an item's id, whether the person has ticked it. Any other item is as the plan has it. */
export type Ticks = Readonly<Record<string, boolean>>;

/** Prompts without the plan and with it. */
export interface Saving {
  readonly before: number;
  readonly after: number;
  /** The calls that a model would decide besides. */
  readonly classifier: number;
}

/** What a saving is measured on. */
export interface Basis {
  /** False when there is too little history to keep any back, so that the saving is on calls that the plan has seen. */
  readonly isHeldOut: boolean;
  readonly sessions: number;
  readonly laterSessions: number;
  /** The calls that were made in auto or bypassPermissions mode, and count as they would in default mode. */
  readonly recounted: number;
}

export interface Harm {
  readonly tests: number;
  readonly brokenTests: readonly PolicyTest[];
  /** The ids of guarantees that held. */
  readonly opened: readonly string[];
  readonly leftToClassifier: readonly string[];
}

export interface PlanReport {
  readonly plan: Plan;
  readonly ticks: Ticks;
  readonly basis: Basis;
  readonly routes: Readonly<Record<Route, { readonly outline: Outline; readonly saving: Saving }>>;
  readonly harm: Harm;
}

/** The latest of a longer history say enough, and the planner holds a trace of each. */
const MOST_LEARNED_FROM = 10_000;
const LATER_SHARE = 1 / 3;
const LEAST_SESSIONS = 4;
const LEAST_PROMPTS = 20;

export function isTicked({ id, isTicked: byPlan }: PlanItem, ticks: Ticks): boolean {
  return Object.hasOwn(ticks, id) ? ticks[id] === true : byPlan;
}

function latestOf({ times }: Pick<PastCall, "times">): number {
  return times.reduce((one, other) => Math.max(one, other));
}

/** Plans for one history. The saving that it reports is that of the same method on sessions that it had not seen. */
export class Tuning {
  readonly targets: readonly Target<LoadedPolicy>[];
  readonly basis: Basis;
  readonly #log: CallLog;
  readonly #trial: Trial;
  readonly #analysis: PolicyAnalysis;
  readonly #planner: Planner;
  readonly #earlierPlanner: Planner;
  /** The sessions that began from this time on are the later ones. */
  readonly #cut: number;
  readonly #before: number;

  /** Absent for an engine that has no planner. `filesOf` is asked once for each policy, with a project that it judges. */
  static of(
    log: CallLog,
    trial: Trial,
    analysis: PolicyAnalysis,
    filesOf: (policy: LoadedPolicy) => Target["files"],
  ): Tuning | undefined {
    const policies = new Set<LoadedPolicy>();
    log.forEach(({ circumstances }) => policies.add(policyFor(trial, circumstances.project)));
    const [first = trial.policy, ...others] = policies;
    const targetOf = (policy: LoadedPolicy): Target<LoadedPolicy> => ({ policy, files: filesOf(policy) });
    const targets = [targetOf(first), ...others.map(targetOf)] as const;
    const plannerFor = analysis.planner(targets);
    return plannerFor && new Tuning(log, trial, analysis, targets, plannerFor);
  }

  private constructor(
    log: CallLog,
    trial: Trial,
    analysis: PolicyAnalysis,
    targets: readonly Target<LoadedPolicy>[],
    plannerFor: (calls: readonly PastCall[]) => Planner,
  ) {
    [this.#log, this.#trial, this.#analysis, this.targets] = [log, trial, analysis, targets];
    const toPast = pastCallsIn(
      trial,
      targets.map(({ policy }) => policy),
    );
    const [calls, bySession] = [[] as PastCall[], new Map<number, number>()];
    let [total, recounted] = [0, 0];
    log.forEach((logged) => {
      calls.push(toPast(logged));
      total += logged.count;
      if (/^(auto|bypassPermissions)$/.test(logged.circumstances.mode ?? "") && !trial.mode)
        recounted += logged.count;
      for (const time of logged.times) bySession.set(time, (bySession.get(time) ?? 0) + 1);
    });
    const starts = [...bySession.keys()].sort((one, other) => other - one);
    let later = 0;
    const laterSessions =
      1 + starts.findIndex((start) => (later += bySession.get(start) ?? 0) >= total * LATER_SHARE);
    const cut = starts[laterSessions - 1] ?? 0;
    const hasEnough = starts.length >= LEAST_SESSIONS && laterSessions < starts.length;
    const laterPrompts = hasEnough ? this.#count(trial, cut).ask : 0;
    const isHeldOut = laterPrompts >= LEAST_PROMPTS;

    const latest = (some: readonly PastCall[]): PastCall[] =>
      some.length <= MOST_LEARNED_FROM
        ? [...some]
        : some
            .map((past) => ({ past, time: latestOf(past) }))
            .sort((one, other) => other.time - one.time)
            .slice(0, MOST_LEARNED_FROM)
            .map(({ past }) => past);
    const earlier = calls
      .map((past) => ({ ...past, times: past.times.filter((time) => time < cut) }))
      .filter(({ times }) => times.length > 0);
    this.#planner = plannerFor(latest(calls));
    this.#earlierPlanner = isHeldOut ? plannerFor(latest(earlier)) : this.#planner;
    this.#cut = isHeldOut ? cut : -Infinity;
    this.#before = isHeldOut ? laterPrompts : this.#count(trial, -Infinity).ask;
    this.basis = {
      isHeldOut,
      sessions: starts.length,
      laterSessions: isHeldOut ? laterSessions : starts.length,
      recounted,
    };
  }

  /** Learned from the whole history. */
  plan(route: Route): Plan {
    return this.#planner.plan(route);
  }

  /** All that `whyask tune` tells. Of the routes that are not picked, it needs only the figure and the price. */
  report(route: Route, ticks: Ticks = {}): PlanReport {
    const routes = ROUTES.map((one) => [
      one,
      { outline: this.#planner.outline(one), saving: this.saving(one, one === route ? ticks : {}) },
    ]);
    return {
      plan: this.plan(route),
      ticks,
      basis: this.basis,
      routes: Object.fromEntries(routes),
      harm: this.harm(route, ticks),
    };
  }

  /** Each target's policy with the ticked items. */
  tuned(route: Route, ticks: Ticks = {}): LoadedPolicy[] {
    return this.#withItems(this.plan(route).items, ticks);
  }

  saving(route: Route, ticks: Ticks = {}): Saving {
    const items = this.#earlierItems(route, ticks);
    const tuned = this.#withItems(items, ticks);
    const tunedFor = (policy: LoadedPolicy): LoadedPolicy =>
      tuned[this.targets.findIndex((target) => target.policy === policy)] ?? policy;
    const projects = Object.entries(this.#trial.projects ?? {}).map(([folder, policy]) => [
      folder,
      tunedFor(policy),
    ]);
    const isAuto =
      route === "auto" &&
      !this.#planner.outline(route).whyNot &&
      items.every((item) => item.kind !== "setting" || isTicked(item, ticks));
    const trial = {
      policy: tunedFor(this.#trial.policy),
      projects: Object.fromEntries(projects),
      mode: isAuto ? route : this.#trial.mode,
    };
    const { ask, classifier } = this.#count(trial, this.#cut);
    return { before: this.#before, after: ask, classifier };
  }

  /** Runs every project's tests and guarantees on the result. */
  harm(route: Route, ticks: Ticks = {}): Harm {
    const pairs = this.tuned(route, ticks).map(
      (after, index) => [this.targets[index]?.policy ?? after, after] as const,
    );
    // Folders that are gone all have the same settings.
    const distinct = new Map(pairs.map((pair, index) => [JSON.stringify(this.targets[index]?.files), pair]));
    const changed = [...distinct.values()].filter(([before, after]) => before !== after);
    const effects = [...distinct.values()].map(([before, after]) => this.#analysis.testEffect(before, after));
    const lost = changed.flatMap(([before, after]) => {
      const guarantees = guaranteesOf(after);
      const mode = route === "auto" ? route : "default";
      const statuses = this.#analysis.statusesOf(inContext(after, { mode }), guarantees);
      const failing = guarantees.flatMap((guarantee, at) =>
        statuses[at] === "holds" ? [] : { guarantee, status: statuses[at] },
      );
      const earlier = this.#analysis.statusesOf(
        inContext(before, { mode: "default" }),
        failing.map(({ guarantee }) => guarantee),
      );
      return failing.filter((_, at) => earlier[at] === "holds");
    });
    const idsOf = (status: string): string[] => [
      ...new Set(lost.flatMap((one) => (one.status === status ? one.guarantee.id : []))),
    ];
    return {
      tests: effects.reduce((sum, { total }) => sum + total, 0),
      brokenTests: effects.flatMap(({ broken }) => broken),
      opened: idsOf("open"),
      leftToClassifier: idsOf("classifier"),
    };
  }

  #earlierItems(route: Route, ticks: Ticks): readonly PlanItem[] {
    const picked = Object.values(ticks).includes(true)
      ? this.plan(route).items.filter((item) => !item.isTicked && isTicked(item, ticks))
      : [];
    const prunesMore = picked.some(({ kind }) => kind === "prune");
    const { items } = prunesMore ? this.#earlierPlanner.plan(route) : this.#earlierPlanner.outline(route);
    // What is withheld is the person's own pick, and owes nothing to either half.
    return [
      ...items.filter(({ kind }) => kind !== "withheld"),
      ...picked.filter(({ kind }) => kind === "withheld"),
    ];
  }

  #withItems(items: readonly PlanItem[], ticks: Ticks): LoadedPolicy[] {
    const ticked = items.filter((item) => isTicked(item, ticks));
    return this.targets.map((target) => {
      const edits = editsFor(target, ticked);
      return edits.length === 0 ? target.policy : applyEdits(target.policy, edits);
    });
  }

  #count(trial: Trial, since: number): { ask: number; classifier: number } {
    const judge = judgeFor({ ...trial, mode: undefined });
    const counts = { allow: 0, ask: 0, deny: 0, classifier: 0 };
    this.#log.forEach(({ call, circumstances, times }: LoggedCall) => {
      const later = times.filter((time) => time >= since).length;
      const trace =
        later > 0 &&
        judge({ call, circumstances: { ...circumstances, mode: modeForPlan(trial, circumstances.mode) } });
      if (trace) counts[trace.outcome.decision] += later;
    });
    return counts;
  }
}
