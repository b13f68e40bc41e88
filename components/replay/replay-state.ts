import { proxy, wrap, type Remote } from "comlink";
import { create } from "zustand";
import type { Policy } from "@/lib/policy/policy";
import type { ReadingReport } from "@/lib/replay/read";
import type { CallFilter, Selection } from "@/lib/replay/select";
import type { Report } from "@/lib/replay/session";
import type { Trial } from "@/lib/replay/trial";
import { useFiles } from "@/lib/store/files/state";
import { useOpenPolicy } from "@/lib/store/policy";
import { InputError } from "@/lib/trace/input-error";
import { count } from "@/lib/trace/sentence";
import type { HistoryPiece } from "@/lib/workspace/protocol";
import type { PickedFile } from "./picked-files";
import type { ReplayWorker } from "./worker";

/** Files that were picked, or the project whose transcripts `whyask open` reads. */
export type HistorySource = { readonly files: readonly PickedFile[] } | { readonly folder: string };

/** Kept in memory only, so that it outlasts a visit to the playground and nothing else. */
interface ReplayState {
  readonly source?: HistorySource;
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
  /** Under `whyask open`, the projects whose calls the plan learns from, once all are read. */
  readonly planned?: readonly string[];
  readonly planProblem?: string;
}

const START: ReplayState = { filter: {} };

export const useReplay = create<ReplayState>(() => START);

/** By id, the baseline of each policy that has been open with this history. */
const baselines = new Map<string | undefined, Policy | undefined>();

// Opening another policy is not an edit, so each is measured by itself.
useOpenPolicy.subscribe(({ id, policy }, previous) => {
  if (id === previous.id) return;
  baselines.set(previous.id, useReplay.getState().baseline);
  useReplay.setState({ baseline: baselines.get(id) ?? policy });
});

interface Reader {
  readonly worker: Worker;
  readonly api: Remote<ReplayWorker>;
  readonly stop: AbortController;
}

/** It holds the calls on screen. */
let running: Reader | undefined;
/** It is reading other files, which take over only if they hold a call. */
let candidate: Reader | undefined;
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

function stopReader(reader: Reader | undefined): void {
  reader?.worker.terminate();
  reader?.stop.abort();
}

function dropCandidate(): void {
  stopReader(candidate);
  candidate = undefined;
}

/** Stops whatever is under way, and forgets the history. */
export function closeReplay(problem?: string): void {
  latestJob++;
  dropCandidate();
  stopReader(running);
  running = undefined;
  useReplay.setState({ ...START, problem }, true);
}

/** Calling off the reading of other files leaves the loaded calls as they are. */
export function cancelJob(): void {
  if (!candidate || !running) return closeReplay();
  dropCandidate();
  useReplay.setState({ progress: undefined });
}

function describeEmpty(files: readonly PickedFile[], { skippedFiles, damage }: ReadingReport): string {
  const what = files.length === 1 ? files[0]?.name : count(files.length, "file");
  const cause = (skippedFiles[0] ?? damage[0])?.cause ?? "";
  return `No call was found in ${what}, so the calls below are still the earlier ones. ${cause}`;
}

async function fill(
  { api, stop }: Reader,
  source: HistorySource,
  changedAt: number | undefined,
  showProgress: (share: number) => void,
): Promise<ReadingReport> {
  if ("files" in source) {
    const { reading, isEmpty } = await api.read(source.files, changedAt, proxy(showProgress));
    if (isEmpty && running) throw new InputError(describeEmpty(source.files, reading));
    return reading;
  }
  const { streamHistory } = await import("@/lib/store/files/connection");
  let reading: ReadingReport | undefined;
  const take = (piece: HistoryPiece): void => {
    if ("share" in piece) showProgress(piece.share);
    else if ("calls" in piece) void api.add(piece.calls);
    else reading = piece.reading;
  };
  await streamHistory({ folder: source.folder, changedAt }, take, stop.signal);
  if (!reading) throw new InputError("whyask open stopped before the history was read.");
  return reading;
}

async function readOtherProjects(reader: Reader, own: string): Promise<void> {
  const show = (state: Partial<ReplayState>): void => void (running === reader && useReplay.setState(state));
  try {
    const [{ ask, streamHistory }, { inOrder, lookAt }] = await Promise.all([
      import("@/lib/store/files/connection"),
      import("@/lib/store/files/projects"),
    ]);
    const others = (await ask("projects", {})).projects.flatMap(({ folder }) =>
      folder === own ? [] : folder,
    );
    const take = (piece: HistoryPiece): void => void ("calls" in piece && reader.api.add(piece.calls, true));
    for (const folder of others) {
      await inOrder(() => lookAt(folder));
      await streamHistory({ folder }, take, reader.stop.signal);
    }
    show({ planned: [own, ...others] });
  } catch (error) {
    show({ planProblem: (error as Error).message });
  }
}

async function read(source: HistorySource, changedAt?: string): Promise<void> {
  dropCandidate();
  const worker = new Worker(new URL("./worker.ts", import.meta.url));
  worker.onerror = () => closeReplay("The replay stopped unexpectedly. Reload the page and try again.");
  const reader = (candidate = { worker, api: wrap<ReplayWorker>(worker), stop: new AbortController() });
  const showProgress = (share: number): void =>
    void (
      candidate === reader && useReplay.setState({ progress: { step: "Reading", share }, problem: undefined })
    );
  showProgress(0);
  try {
    const time = changedAt ? Date.parse(changedAt) : undefined;
    const reading = await fill(reader, source, time, showProgress);
    if (candidate !== reader) return;
    latestJob++;
    stopReader(running);
    [running, candidate] = [reader, undefined];
    if (source !== useReplay.getState().source) {
      baselines.clear();
      const onDisk = "folder" in source ? useFiles.getState().projects.get(source.folder)?.base : undefined;
      useReplay.setState(
        { ...START, source, changedAt, baseline: onDisk ?? useOpenPolicy.getState().policy },
        true,
      );
    }
    useReplay.setState({ reading, progress: undefined, planned: undefined, planProblem: undefined });
    if ("folder" in source) void readOtherProjects(reader, source.folder);
  } catch (error) {
    if (candidate !== reader) return;
    dropCandidate();
    useReplay.setState({ problem: (error as Error).message, progress: undefined });
  }
}

export function openReplay(files: readonly PickedFile[]): void {
  void read({ files });
}

/** The project whose history was last asked for. It is read by itself once, so that Cancel and Forget hold. */
let askedFor: string | undefined;

/** Reads a project's own history. `changedAt` is when its settings last changed. */
export function openProjectHistory(folder: string, changedAt: number | undefined, isAgain = false): void {
  if (askedFor === folder && !isAgain) return;
  askedFor = folder;
  closeReplay();
  // As a time field has it. That drops the seconds, so it is rounded up.
  const time =
    changedAt && new Date(changedAt + 59_999).toLocaleString("sv-SE").replace(" ", "T").slice(0, 16);
  void read({ folder }, time || undefined);
}

/** The log keeps no time for each call, so the files are read again. */
export function setChangedAt(changedAt: string): void {
  useReplay.setState({ changedAt });
  void read(useReplay.getState().source ?? { files: [] }, changedAt);
}

export function judgeHistory(trial: Trial, baseline: Policy): void {
  const api = running?.api;
  if (api)
    void runJob("Judging", async (onProgress) => ({
      result: { ...(await api.report(trial, baseline, onProgress)), trial },
    }));
}

/** Absent when no history is loaded. */
export async function askWorker<Value>(
  work: (api: Remote<ReplayWorker>) => Promise<Value>,
): Promise<Value | undefined> {
  return running && work(running.api);
}

export function findCalls(filter: CallFilter): Promise<Selection | undefined> {
  return askWorker((api) => api.calls(filter));
}
