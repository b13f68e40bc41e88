import { createReadStream } from "node:fs";
import type { Policy } from "../../policy/policy";
import type { LoggedCall } from "../../replay/log";
import { readHistory } from "../../replay/read";
import { fileError } from "../files";
import type { HistoryPiece } from "../protocol";
import { sessionsOf, subagentsOf } from "../sessions";
import { callsForPage } from "./calls-for-page";

const CALLS_A_LINE = 200;

/** Reads a project's transcripts here, and sends the page their calls alone. */
export async function sendHistory(
  policy: Policy,
  changedAt: number | undefined,
  send: (piece: HistoryPiece) => void,
  signal: AbortSignal,
): Promise<void> {
  const sessions = await sessionsOf(policy.context.home, policy.context.cwd);
  const transcripts = sessions.flatMap((session) => [session, ...subagentsOf(session)]);
  const total = transcripts.reduce((sum, { size }) => sum + size, 0);
  let [done, percent] = [0, 0];
  async function* chunksOf(path: string): AsyncIterable<Uint8Array> {
    try {
      for await (const chunk of createReadStream(path, { signal })) {
        done += (chunk as Buffer).length;
        const now = Math.min(100, Math.floor((100 * done) / total));
        if (now > percent) send({ share: (percent = now) / 100 });
        yield chunk;
      }
    } catch (error) {
      throw fileError(path, error);
    }
  }
  const files = transcripts.map(({ path }) => ({ name: path, open: () => chunksOf(path) }));
  const { log, reading } = await readHistory(files, changedAt);
  const all: LoggedCall[] = [];
  log.forEach((logged) => all.push(logged));
  const calls = callsForPage(all, policy);
  for (let start = 0; start < calls.length; start += CALLS_A_LINE)
    send({ calls: calls.slice(start, start + CALLS_A_LINE) });
  send({ reading });
}
