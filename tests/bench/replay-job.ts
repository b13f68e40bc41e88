// One measurement in a process of its own, so that its peak memory is its own: replay-job.mjs replay|plan|parse FILE
import assert from "node:assert/strict";
import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { inlineLess } from "@/lib/cli/inline-less";
import { loadAnalysis } from "@/lib/engines/analysers";
import { addPack, PACKS } from "@/lib/engines/claude/packs/packs";
import { newClaudePolicy } from "@/lib/engines/claude/policy";
import { readHistory } from "@/lib/replay/read";
import { ReplaySession } from "@/lib/replay/session";
import { loadTrial } from "@/lib/replay/trial";
import { Tuning } from "@/lib/replay/tuning";
import { parseShell } from "@/lib/shell/bash/parse";

const [job, path] = process.argv.slice(2);
const policy = PACKS.reduce((next, pack) => addPack(next, pack, "project"), newClaudePolicy());

/** What `whyask replay` prints: decisions, causes, hits and the comparison with the real decisions. */
async function replay() {
  const { log } = await readHistory([{ name: path, open: () => createReadStream(path) }]);
  return (await new ReplaySession(log).report({ policy }, policy)).summary.calls;
}

/** What `whyask tune` prints: the three routes with their savings, and the check of tests and guarantees. */
async function plan() {
  inlineLess();
  const { log } = await readHistory([{ name: path, open: () => createReadStream(path) }]);
  const files = { user: "user", project: "project", local: "local" };
  const tuning = Tuning.of(log, await loadTrial({ policy }), await loadAnalysis(), () => files)!;
  const { routes, basis } = tuning.report("rules");
  for (const { outline, saving } of Object.values(routes))
    assert.ok(outline.items.length > 0 && saving.before > 0);
  assert.ok(basis.isHeldOut);
  return log.size;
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
const calls = await { replay, plan, parse }[job]!();
const microseconds = (performance.now() - start) * 1e3;
console.log(
  JSON.stringify({ calls, microseconds, megabytes: (process.resourceUsage().maxRSS * 1024) / 1e6 }),
);
