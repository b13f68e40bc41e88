// usage: npx tsx tests/differential/effects-coverage.ts FOLDER
// Prints how many parts of the shell commands in a folder of transcripts have a known effect, and what is left.
import { createReadStream, readdirSync } from "node:fs";
import { join } from "node:path";
import { classify } from "@/lib/effects/classify";
import { RUNS_OWN_SCRIPT } from "@/lib/effects/effect";
import { readHistory } from "@/lib/replay/read";
import { commandLanguageOf } from "@/lib/trace/call";

const MOST_LISTED = 20;
const HOME = /^\/(Users|home)\/[^/]+/;

async function main(folder: string): Promise<void> {
  const files = readdirSync(folder)
    .filter((name) => name.endsWith(".jsonl"))
    .map((name) => ({ name, open: () => createReadStream(join(folder, name)) }));
  const { log } = await readHistory(files);
  const counts = { calls: 0, known: 0, own: 0, unknown: 0 };
  const reasons = new Map<string, number>();
  log.forEach(({ call, circumstances, count }) => {
    if (!commandLanguageOf(call.tool)) return;
    const cwd = circumstances.cwd ?? "/project";
    counts.calls += count;
    for (const { actions } of classify(call, { cwd, home: HOME.exec(cwd)?.[0] ?? "/home/dev" })) {
      const doubts = actions.filter(({ effects }) => effects.includes("unknown"));
      const reason = doubts.find(({ does }) => does !== RUNS_OWN_SCRIPT)?.does;
      counts[reason ? "unknown" : doubts.length > 0 ? "own" : "known"] += count;
      if (reason) reasons.set(reason, (reasons.get(reason) ?? 0) + count);
    }
  });
  const { calls, known, own, unknown } = counts;
  console.log(
    `${known} of ${known + unknown} parts have a known effect (${((100 * known) / (known + unknown)).toFixed(1)}%), ` +
      `in ${calls} shell calls. ${own} more run the projects' own scripts.`,
  );
  for (const [reason, count] of [...reasons].sort((one, other) => other[1] - one[1]).slice(0, MOST_LISTED))
    console.log(`${String(count).padStart(6)}  ${reason}`);
}

if (process.argv[2]) void main(process.argv[2]);
else {
  console.error("Name a folder of transcripts.");
  process.exitCode = 2;
}
