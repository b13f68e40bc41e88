import type { LoggedCall } from "@/lib/replay/log";
import { readHistory } from "@/lib/replay/read";

/** Reads files by name, in chunks small enough to split lines and characters. */
export async function historyOf(files: Record<string, string | Buffer>, changedAt?: string, chunkSize = 7) {
  const history = await readHistory(
    Object.entries(files).map(([name, content]) => ({
      name,
      async *open() {
        const bytes = Buffer.from(content);
        for (let start = 0; start < bytes.length; start += chunkSize)
          yield bytes.subarray(start, start + chunkSize);
      },
    })),
    changedAt ? Date.parse(changedAt) : undefined,
  );
  const calls: LoggedCall[] = [];
  history.log.forEach((logged) => calls.push(logged));
  return { ...history, calls, commands: calls.map(({ call }) => call.input.command) };
}
