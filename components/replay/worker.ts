import { expose } from "comlink";
import type { Plan, Route, Target } from "@/lib/analysis/plan";
import { loadAnalysis } from "@/lib/engines/analysers";
import type { Policy } from "@/lib/policy/policy";
import { CallLog, type LoggedCall } from "@/lib/replay/log";
import { readHistory, type ReadingReport } from "@/lib/replay/read";
import type { CallFilter } from "@/lib/replay/select";
import { ReplaySession } from "@/lib/replay/session";
import { loadTrial, type Trial } from "@/lib/replay/trial";
import { Tuning, type Basis, type Saving, type Ticks } from "@/lib/replay/tuning";
import { InputError } from "@/lib/trace/input-error";
import type { PickedFile } from "./picked-files";

type OnProgress = (share: number) => void;

/** The calls stay in this worker, and go when it ends. */
const given = new CallLog();
let session = new ReplaySession(given);
/** What the plan learns from. Under `whyask open` it has the other projects' calls too. */
let planned = new CallLog();
let tuning: { readonly key: string; readonly made: Promise<Tuning | undefined> } | undefined;

export interface PlanInput {
  readonly targets: readonly Target[];
  /** Each target judges the calls of its own folder. Otherwise the only one judges all. */
  readonly isByProject: boolean;
  readonly mode?: string;
}

export interface RouteReport {
  readonly plan: Plan;
  readonly saving: Saving;
  readonly basis: Basis;
}

async function* chunksOf(file: Blob, onChunk: (bytes: number) => void): AsyncIterable<Uint8Array> {
  const reader = file.stream().getReader();
  for (;;) {
    const { value } = await reader.read().catch(() => {
      throw new InputError("It could not be read, perhaps because it changed after it was picked.");
    });
    if (!value) return;
    onChunk(value.length);
    yield value;
  }
}

async function read(
  picked: readonly PickedFile[],
  changedAt: number | undefined,
  onProgress: OnProgress,
): Promise<{ reading: ReadingReport; isEmpty: boolean }> {
  const total = picked.reduce((sum, { file }) => sum + file.size, 0);
  let [done, percent] = [0, 0];
  const onChunk = (bytes: number): void => {
    done += bytes;
    if ((100 * done) / total < percent + 1) return;
    percent = Math.floor((100 * done) / total);
    onProgress(percent / 100);
  };
  const files = picked.map(({ name, file }) => ({ name, open: () => chunksOf(file, onChunk) }));
  const { log, reading } = await readHistory(files, changedAt);
  session = new ReplaySession(log);
  planned = log;
  return { reading, isEmpty: log.size === 0 };
}

/** For calls that were read elsewhere. */
function add(calls: readonly LoggedCall[], isForPlanOnly = false): void {
  for (const log of isForPlanOnly ? [planned] : [given, planned])
    for (const logged of calls) log.addMany(logged);
}

async function makeTuning({ targets, isByProject, mode }: PlanInput): Promise<Tuning | undefined> {
  const byFolder = new Map(targets.map((target) => [target.policy.context.cwd, target]));
  const projects = Object.fromEntries(
    isByProject ? targets.map(({ policy }) => [policy.context.cwd, policy]) : [],
  );
  const trial = targets[0] && (await loadTrial({ policy: targets[0].policy, projects, mode }));
  return (
    trial &&
    Tuning.of(planned, trial, await loadAnalysis(), ({ context }) => byFolder.get(context.cwd)?.files ?? {})
  );
}

function tuningFor(input: PlanInput): Promise<Tuning | undefined> {
  const key = JSON.stringify(input);
  if (tuning?.key !== key) tuning = { key, made: makeTuning(input) };
  return tuning.made;
}

async function route(input: PlanInput, name: Route, ticks: Ticks): Promise<RouteReport | undefined> {
  const made = await tuningFor(input);
  return made && { plan: made.plan(name), saving: made.saving(name, ticks), basis: made.basis };
}

const api = {
  read,
  add,
  route,
  harm: async (input: PlanInput, name: Route, ticks: Ticks) => (await tuningFor(input))?.harm(name, ticks),
  report: (trial: Trial<Policy>, baseline: Policy, onProgress: OnProgress) =>
    session.report(trial, baseline, onProgress),
  calls: (filter: CallFilter) => session.calls(filter),
};

export type ReplayWorker = typeof api;

expose(api);
