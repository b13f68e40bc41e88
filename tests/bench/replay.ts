import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { duration, median, times, type Row } from "./measure";

/** As agents write them: most are compound, and some span lines. The number makes each distinct. */
const COMMANDS = [
  (n: number) => `git add src/module${n}.ts && git commit -m 'Fix case ${n}'`,
  (n: number) => `npm test -- tests/case${n}.test.ts 2>&1 | tail -20`,
  (n: number) => `grep -rn "handler${n}" src | head -50`,
  (n: number) => `gh api repos/acme/site/pulls/${n}/comments --jq '.[].body'`,
  (n: number) => `cd packages/web && make target${n}`,
  (n: number) => `git push origin fix-${n}`,
  (n: number) => `ls -la build/${n}; cat build/${n}/log.txt`,
  (n: number) => `python3 - <<'EOF'\nprint(${n} * 2)\nEOF`,
  (n: number) => `terraform plan -var run=${n}`,
  (n: number) => `for f in a${n} b${n}; do\n  wc -l "$f"\ndone`,
];

/** A call and its result, in a little over 1 kB. */
function* transcript(calls: number, distinct: number) {
  const common = {
    sessionId: "bench",
    cwd: "/home/dev/project",
    version: "2.1.358",
    timestamp: "2026-01-01T00:00:00Z",
  };
  const permissionDecision = { decision: "accept", source: "config" };
  let chunk = `${JSON.stringify({ type: "permission-mode", permissionMode: "default" })}\n`;
  for (let index = 0; index < calls; index++) {
    const id = `toolu_${index.toString(36).padStart(24, "0")}`;
    const input = {
      command: COMMANDS[index % COMMANDS.length](index % distinct),
      description: "Do the next step",
    };
    const use = { type: "tool_use", id, name: "Bash", input };
    const result = { type: "tool_result", tool_use_id: id, content: "A line of output.\n".repeat(25) };
    chunk += `${JSON.stringify({ type: "assistant", ...common, message: { content: [use] } })}\n`;
    chunk += `${JSON.stringify({ type: "user", ...common, message: { content: [result] }, permissionDecision })}\n`;
    if (chunk.length < 1e6) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}

function run(
  job: "replay" | "parse",
  path: string,
  calls: number,
): { microseconds: number; megabytes: number } {
  const result = JSON.parse(
    execFileSync(process.execPath, [join(import.meta.dirname, "replay-job.mjs"), job, path], {
      encoding: "utf8",
    }),
  );
  assert.equal(result.calls, calls);
  return result;
}

export async function replayRows(): Promise<Row[]> {
  const folder = mkdtempSync(join(tmpdir(), "whyask-bench-"));
  const path = join(folder, "transcript.jsonl");
  const megabytes = (amount: number) => `${Math.round(amount)} MB`;
  try {
    await writeFile(path, transcript(1e5, 1e5));
    const rounds = Array.from({ length: 3 }, () => ({
      parse: run("parse", path, 1e5),
      replay: run("replay", path, 1e5),
    }));
    const [parse, small] = (["parse", "replay"] as const).map((job) =>
      median(rounds.map((round) => round[job].microseconds)),
    );
    const smallPeak = median(rounds.map(({ replay }) => replay.megabytes));
    await writeFile(path, transcript(1e6, 1e6));
    const size = `${(statSync(path).size / 1e9).toFixed(2)} GB`;
    const large = run("replay", path, 1e6);
    await writeFile(path, transcript(1e6, 1e5));
    const repeated = run("replay", path, 1e6);
    return [
      {
        work: "Replay of 100,000 distinct calls, beside only reading and parsing them",
        measured: `${times(small / parse)} the time (${duration(small)} against ${duration(parse)})`,
        target: "at most 3×",
        holds: small / parse <= 3,
      },
      {
        work: "Replay of 1,000,000 distinct calls, against 100,000",
        measured: `${times(large.microseconds / small)} the time (${duration(large.microseconds)})`,
        target: "at most 12×",
        holds: large.microseconds / small <= 12,
      },
      {
        work: `Peak memory for that transcript of ${size}`,
        measured: megabytes(large.megabytes),
        target: "under 500 MB",
        holds: large.megabytes < 500,
      },
      {
        work: "Peak memory for 100,000 distinct calls, each made ten times, against once",
        measured: `${times(repeated.megabytes / smallPeak)} (${megabytes(repeated.megabytes)} against ${megabytes(smallPeak)})`,
        target: "does not follow the file: at most 1.5×",
        holds: repeated.megabytes / smallPeak <= 1.5,
      },
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
