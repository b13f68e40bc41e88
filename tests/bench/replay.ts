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

const SESSION = { cwd: "/home/dev/project", version: "2.1.358", timestamp: "2026-01-01T00:00:00.000Z" };

/** Fields that replay never reads, in the number and size that release 2.1.358 writes them. */
function bookkeeping(index: number) {
  const uuid = (kind: number) => `0000000${kind}-0000-4000-8000-${index.toString(16).padStart(12, "0")}`;
  const usage = {
    input_tokens: index % 97,
    cache_creation_input_tokens: index % 997,
    cache_read_input_tokens: index % 9973,
    output_tokens: index % 89,
    output_tokens_details: { thinking_tokens: 0 },
    server_tool_use: { web_search_requests: 0, web_fetch_requests: 0 },
    service_tier: "standard",
    cache_creation: { ephemeral_1h_input_tokens: 0, ephemeral_5m_input_tokens: 0 },
  };
  const line = {
    // A session an hour, of a hundred calls.
    sessionId: `00000000-0000-4000-8000-${String(Math.floor(index / 100)).padStart(12, "0")}`,
    timestamp: new Date(Date.parse(SESSION.timestamp) + Math.floor(index / 100) * 3_600_000).toISOString(),
    isSidechain: false,
    userType: "external",
    entrypoint: "cli",
    gitBranch: "main",
  };
  return {
    message: {
      id: `msg_${uuid(1)}`,
      type: "message",
      role: "assistant",
      model: "a-model-name",
      usage,
      stop_reason: "tool_use",
    },
    call: { ...line, parentUuid: uuid(2), uuid: uuid(3), requestRef: uuid(4) },
    result: {
      ...line,
      parentUuid: uuid(3),
      uuid: uuid(5),
      promptId: uuid(6),
      sourceToolAssistantUUID: uuid(3),
    },
  };
}

function* transcript(calls: number, distinct: number, { isBare = false } = {}) {
  const permissionDecision = { decision: "accept", source: "config" };
  let chunk = `${JSON.stringify({ type: "permission-mode", permissionMode: "default" })}\n`;
  for (let index = 0; index < calls; index++) {
    const id = `toolu_${index.toString(36).padStart(24, "0")}`;
    const input = { command: COMMANDS[index % COMMANDS.length](index % distinct) };
    const use = { type: "tool_use", id, name: "Bash", input };
    const result = {
      type: "tool_result",
      tool_use_id: id,
      content: "A line of output.\n".repeat(isBare ? 0 : 25),
    };
    const extra = isBare ? undefined : bookkeeping(index);
    const lines = [
      { type: "assistant", ...SESSION, ...extra?.call, message: { ...extra?.message, content: [use] } },
      { type: "user", ...SESSION, ...extra?.result, message: { content: [result] }, permissionDecision },
    ];
    for (const line of lines) chunk += `${JSON.stringify(line)}\n`;
    if (chunk.length < 1e6) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}

function run(
  job: "replay" | "plan" | "parse",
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

/** The medians of three runs of each job, taken in turns. */
function besideParsing(path: string) {
  const rounds = Array.from({ length: 3 }, () => ({
    parse: run("parse", path, 1e5),
    replay: run("replay", path, 1e5),
  }));
  const [parse, replay] = (["parse", "replay"] as const).map((job) =>
    median(rounds.map((round) => round[job].microseconds)),
  );
  const row = {
    measured: `${times(replay / parse)} the time (${duration(replay)} against ${duration(parse)})`,
    target: "at most 3×",
    holds: replay / parse <= 3,
  };
  return { row, microseconds: replay, megabytes: median(rounds.map((round) => round.replay.megabytes)) };
}

export async function replayRows(): Promise<Row[]> {
  const folder = mkdtempSync(join(tmpdir(), "whyask-bench-"));
  const path = join(folder, "transcript.jsonl");
  const megabytes = (amount: number) => `${Math.round(amount)} MB`;
  try {
    await writeFile(path, transcript(1e5, 1e5, { isBare: true }));
    const bare = besideParsing(path);
    await writeFile(path, transcript(1e5, 1e5));
    const small = besideParsing(path);
    await writeFile(path, transcript(1e6, 1e6));
    const size = `${(statSync(path).size / 1e9).toFixed(1)} GB`;
    const large = run("replay", path, 1e6);
    await writeFile(path, transcript(1e6, 1e5));
    const repeated = run("replay", path, 1e6);
    return [
      { work: "Replay of 100,000 distinct calls, beside only reading and parsing them", ...small.row },
      { work: "The same, with each line cut to the fields that replay reads", ...bare.row },
      {
        work: "Replay of 1,000,000 distinct calls, against 100,000",
        measured: `${times(large.microseconds / small.microseconds)} the time (${duration(large.microseconds)})`,
        target: "at most 12×",
        holds: large.microseconds / small.microseconds <= 12,
      },
      {
        work: `Peak memory for that transcript of ${size}`,
        measured: megabytes(large.megabytes),
        target: "under 500 MB",
        holds: large.megabytes < 500,
      },
      {
        work: "Peak memory for 100,000 distinct calls, each made ten times, against once",
        measured: `${times(repeated.megabytes / small.megabytes)} (${megabytes(repeated.megabytes)} against ${megabytes(small.megabytes)})`,
        target: "does not follow the file: at most 1.5×",
        holds: repeated.megabytes / small.megabytes <= 1.5,
      },
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export async function planRows(): Promise<Row[]> {
  const folder = mkdtempSync(join(tmpdir(), "whyask-bench-"));
  const path = join(folder, "transcript.jsonl");
  async function measure(calls: number) {
    await writeFile(path, transcript(calls, calls));
    const rounds = Array.from({ length: 3 }, () => [run("plan", path, calls), run("replay", path, calls)]);
    return [0, 1].map((job) => median(rounds.map((round) => round[job].microseconds)));
  }
  const row = (work: string, time: number, other: number, most: number): Row => ({
    work,
    measured: `${times(time / other)} the time (${duration(time)} against ${duration(other)})`,
    target: `at most ${most}×`,
    holds: time / other <= most,
  });
  try {
    const [[small, smallReplay], [large, largeReplay]] = [await measure(1e4), await measure(1e5)];
    return [
      row("A plan for 100,000 distinct calls, against their replay", large, largeReplay, 5),
      row("The same for 10,000", small, smallReplay, 5),
      row("A plan for 100,000 distinct calls, against 10,000", large, small, 12),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
