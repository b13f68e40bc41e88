// One measurement in a process of its own, so that its peak memory is its own: replay-job.mjs replay|parse FILE
import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { addPack, PACKS } from "@/lib/engines/claude/packs/packs";
import { newClaudePolicy } from "@/lib/engines/claude/policy";
import { readHistory } from "@/lib/replay/read";
import { ReplaySession } from "@/lib/replay/session";
import { parseShell } from "@/lib/shell/bash/parse";

const [job, path] = process.argv.slice(2);
const policy = PACKS.reduce((next, pack) => addPack(next, pack, "project"), newClaudePolicy());

/** All that the screen shows: decisions, causes, hits, suggestions and the comparison with the real decisions. */
async function replay() {
  const { log } = await readHistory([{ name: path, open: () => createReadStream(path) }]);
  return (await new ReplaySession(log).report({ policy }, policy)).summary.calls;
}

/** The least that any replay must do. */
async function parse() {
  let calls = 0;
  for await (const line of createInterface({ input: createReadStream(path) }))
    for (const block of JSON.parse(line).message?.content ?? [])
      if (block.type === "tool_use" && parseShell(block.input.command).parts.length > 0) calls++;
  return calls;
}

const start = performance.now();
const calls = await (job === "replay" ? replay() : parse());
const microseconds = (performance.now() - start) * 1e3;
console.log(
  JSON.stringify({ calls, microseconds, megabytes: (process.resourceUsage().maxRSS * 1024) / 1e6 }),
);
