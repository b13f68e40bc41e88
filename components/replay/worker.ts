import { expose } from "comlink";
import type { Policy } from "@/lib/policy/policy";
import { CallLog, type LoggedCall } from "@/lib/replay/log";
import { readHistory, type ReadingReport } from "@/lib/replay/read";
import type { CallFilter } from "@/lib/replay/select";
import { ReplaySession } from "@/lib/replay/session";
import type { Trial } from "@/lib/replay/trial";
import { InputError } from "@/lib/trace/input-error";
import type { PickedFile } from "./picked-files";

type OnProgress = (share: number) => void;

/** The calls stay in this worker, and go when it ends. */
const given = new CallLog();
let session = new ReplaySession(given);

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
  return { reading, isEmpty: log.size === 0 };
}

/** For calls that were read elsewhere. */
function add(calls: readonly LoggedCall[]): void {
  for (const logged of calls) given.addMany(logged);
}

const api = {
  read,
  add,
  report: (trial: Trial<Policy>, baseline: Policy, onProgress: OnProgress) =>
    session.report(trial, baseline, onProgress),
  calls: (filter: CallFilter) => session.calls(filter),
};

export type ReplayWorker = typeof api;

expose(api);
