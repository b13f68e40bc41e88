import { proxy, wrap, type Remote } from "comlink";
import { create } from "zustand";
import type { Policy } from "@/lib/policy/policy";
import type { ReadingReport } from "@/lib/replay/read";
import type { CallFilter, Selection } from "@/lib/replay/select";
import type { Report } from "@/lib/replay/session";
import type { Trial } from "@/lib/replay/trial";
import { useOpenPolicy } from "@/lib/store/policy";
import type { PickedFile } from "./picked-files";
import type { ReplayWorker } from "./worker";

/** Kept in memory only, so that it outlasts a visit to the playground and nothing else. */
interface ReplayState {
  readonly files?: readonly PickedFile[];
  /** When the settings last changed, as a time field has it. */
  readonly changedAt?: string;
  readonly mode?: string;
  /** The policy that edits are measured against. */
  readonly baseline?: Policy;
  readonly filter: CallFilter;
  readonly progress?: { readonly step: string; readonly share: number };
  readonly reading?: ReadingReport;
  readonly result?: Report & { readonly trial: Trial };
  readonly problem?: string;
}

const START: ReplayState = { filter: {} };

export const useReplay = create<ReplayState>(() => START);

// Opening another policy is not an edit, so the measuring starts again from it.
useOpenPolicy.subscribe(({ id, policy }, previous) => {
  if (id !== previous.id) useReplay.setState({ baseline: policy });
});

let running: { worker: Worker; api: Remote<ReplayWorker> } | undefined;
let latestJob = 0;

/** Runs a job in the worker. Only the latest job may report, so a slow one cannot overwrite a newer result. */
async function runJob(
  step: string,
  job: (onProgress: (share: number) => void) => Promise<Partial<ReplayState>>,
): Promise<void> {
  const id = ++latestJob;
  let isOver = false;
  const show = (state: Partial<ReplayState>): void => void (id === latestJob && useReplay.setState(state));
  show({ progress: { step, share: 0 }, problem: undefined });
  const outcome = await job(proxy((share) => void (isOver || show({ progress: { step, share } })))).catch(
    (error: Error) => ({ problem: error.message, result: undefined }),
  );
  isOver = true;
  show({ ...outcome, progress: undefined });
}

/** Stops whatever is under way, and forgets the history. */
export function closeReplay(problem?: string): void {
  latestJob++;
  running?.worker.terminate();
  running = undefined;
  useReplay.setState({ ...START, problem }, true);
}

function read(files: readonly PickedFile[], changedAt?: string): void {
  running?.worker.terminate();
  const worker = new Worker(new URL("./worker.ts", import.meta.url));
  worker.onerror = () => closeReplay("The replay stopped unexpectedly. Reload the page and try again.");
  const api = wrap<ReplayWorker>(worker);
  running = { worker, api };
  useReplay.setState({ files, changedAt, reading: undefined });
  const time = changedAt ? Date.parse(changedAt) : undefined;
  void runJob("Reading", async (onProgress) => ({ reading: await api.read(files, time, onProgress) }));
}

export function openReplay(files: readonly PickedFile[], baseline: Policy): void {
  if (files.length === 0)
    return useReplay.setState({ problem: "There is no transcript (.jsonl) in that folder." });
  closeReplay();
  useReplay.setState({ baseline });
  read(files);
}

/** The log keeps no time for each call, so the files are read again. */
export function setChangedAt(changedAt: string): void {
  read(useReplay.getState().files ?? [], changedAt);
}

export function judgeHistory(trial: Trial, baseline: Policy): void {
  const api = running?.api;
  if (api)
    void runJob("Judging", async (onProgress) => ({
      result: { ...(await api.report(trial, baseline, onProgress)), trial },
    }));
}

export async function findCalls(filter: CallFilter): Promise<Selection | undefined> {
  return running?.api.calls(filter);
}
