import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { askPerson } from "@/lib/cli/prompt";
import { recordingGate } from "../harness/recording-gate";
import { APPROVES, FAILS, standIn } from "../harness/stand-in";
import { scratch } from "./scratch";

// Every command here is harmless, the refused ones too.

const ANY = ["run", "--mode", "auto-accept"];
const harnessFile = (harness: object) => ({ whyask: 1, kind: "harness", harness });

async function ending(child: ChildProcessWithoutNullStreams) {
  // "close" waits for every process that holds the output, so a survivor would hang the test.
  const [stderr, [code, signal]] = await Promise.all([
    text(child.stderr),
    once(child, "close"),
    child.stdout.resume(),
  ]);
  return { code, signal, stderr };
}

test("an allowed command gets the input, and passes on its output and exit code", () => {
  const result = scratch().whyask(["run", "--allow", "^exit", "--", "cat; echo oops >&2; exit 7"], {
    input: "in",
  });
  expect(result).toEqual({ code: 7, stdout: "in", stderr: "oops\n" });
});

test("several words run as those words, and are not read by a shell again", () => {
  expect(scratch().whyask(["run", "--", "echo", "a  b; touch x", "--help"]).stdout).toBe(
    "a  b; touch x --help\n",
  );
});

test.each([
  [["--mode", "plan"], "Blocked by policy"],
  [["--policy", "policy.json"], "Blocked by policy"],
  [[], "Denied"],
  [["--mode", "full-auto"], "Denied"],
  [["--unattended"], "Denied: The guardian refused"],
])("with %j the command exits 126 and does not run, whatever is on its input", (flags, message) => {
  const { whyask, write, cwd } = scratch();
  write("policy.json", harnessFile({ dangerousPatterns: ["touch"] }));
  const result = whyask(["run", ...flags, "--", "touch token"], { input: "y\n" });
  expect(result).toEqual({ code: 126, stdout: "", stderr: expect.stringContaining(message) });
  expect(existsSync(join(cwd, "token"))).toBe(false);
});

test("unattended, the guardian's approval runs the command", () => {
  expect(scratch().whyask(["run", "--unattended", "--", "printf ok"])).toEqual({
    code: 0,
    stdout: "ok",
    stderr: "",
  });
});

test.each([
  [["--allow", "(", "--", "echo hi"], /allowlist, row 1/],
  [["--mode", "auto", "--", "echo hi"], /--mode cannot be "auto"/],
  [["--policy", "claude.json", "--", "echo hi"], /is a Claude Code policy/],
  [["--policy", "missing.json", "--", "echo hi"], /missing.json: no such file/],
  [[], /COMMAND is missing/],
])("run %j is bad input", (args, message) => {
  const { whyask, write } = scratch();
  write("claude.json", { whyask: 1, kind: "claude" });
  expect(whyask(["run", ...args])).toEqual({ code: 2, stdout: "", stderr: expect.stringMatching(message) });
});

test.each(["SIGTERM", "SIGINT", "SIGHUP", "SIGKILL"] as const)(
  "%s ends every part of the command, and whyask by the same signal",
  async (signal) => {
    const child = scratch().start([...ANY, "--", "(echo ready; exec sleep 600) | cat; echo late >&2"]);
    await once(child.stdout, "data");
    child.kill(signal);
    expect(await ending(child)).toEqual({ code: null, signal, stderr: "" });
  },
);

test("a command that handles a signal decides the exit code", async () => {
  const child = scratch().start([
    ...ANY,
    "--",
    "trap 'exit 5' TERM; echo ready; while :; do sleep 0.1; done",
  ]);
  await once(child.stdout, "data");
  child.kill("SIGTERM");
  expect((await ending(child)).code).toBe(5);
});

test.each([
  ["y\n", true],
  [" Yes\r\n", true],
  ["\n", false],
  ["n\n", false],
  ["yep\n", false],
  ["", false],
])("at the prompt, %j approves: %s", async (typed, isApproved) => {
  const trace = recordingGate().gate.classify("make \u001b[2K\nls");
  const screen = new PassThrough();
  expect(await askPerson(trace, Readable.from([typed]), screen)).toBe(isApproved);
  expect(String(screen.read())).toMatch(/^ {2}│ make ‹U\+001B›\[2K\n {2}│ ls\n[^\u001b]*\[y\/N\] $/);
});

test("the model guardian's circuit breaker holds from one run to the next", async () => {
  const { start, write } = scratch();
  const { env, requests } = await standIn(APPROVES, FAILS, FAILS, FAILS, APPROVES);
  write("policy.json", harnessFile({ guardian: { kind: "model" } }));
  const endings = [];
  for (let round = 0; round < 5; round++)
    endings.push(
      await ending(start(["run", "--policy", "policy.json", "--unattended", "--", "true"], { env })),
    );
  expect(endings.map(({ code }) => code)).toEqual([0, 126, 126, 126, 126]);
  expect(endings[4].stderr).toContain("circuit breaker");
  expect(requests).toHaveLength(4);
});

test("undo restores what --checkpoint named, lists every checkpoint, and can itself be undone", () => {
  const { whyask, write, cwd, root } = scratch();
  const env = { XDG_STATE_HOME: join(root, "state") };
  const file = write("data/a.txt", "old");
  whyask([...ANY, "--checkpoint", "data", "--", "touch data/b.txt; truncate -s 1 data/a.txt"], { env });
  expect(whyask(["undo"], { env }).stdout).toContain("Restored checkpoint 1");
  expect([readdirSync(join(cwd, "data")), readFileSync(file, "utf8")]).toEqual([["a.txt"], "old"]);
  expect(whyask(["undo", "--list"], { env }).stdout).toMatch(
    /2 .*undo of checkpoint 1\n.*data\n +1 .*touch data/,
  );
  whyask(["undo"], { env });
  expect(readFileSync(file, "utf8")).toBe("o");
  expect(readdirSync(join(root, "state/whyask/checkpoints"))).toEqual(["1", "2", "3"]);
});

test.each([
  [[], /no checkpoint to restore/],
  [["9"], /no checkpoint 9/],
  [["../x"], /not a checkpoint's number/],
])("undo %j says what is wrong", (args, message) => {
  expect(scratch().whyask(["undo", ...args])).toEqual({
    code: 2,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});

test("a kill in the middle of a snapshot leaves the store usable", async () => {
  const { whyask, start, write, home } = scratch();
  const file = write("a.txt", "old");
  whyask([...ANY, "--", "echo new > a.txt"]);
  for (let index = 0; index < 3000; index++) write(`many/${index}`, "x");
  const store = join(home, ".local/state/whyask/checkpoints");
  const child = start([...ANY, "--checkpoint", "many", "--", "true"]);
  await expect.poll(() => readdirSync(store).join(), { interval: 1, timeout: 60_000 }).toContain("draft");
  child.kill("SIGKILL");
  await once(child, "close");
  expect(whyask(["undo", "1"]).code).toBe(0);
  expect(readFileSync(file, "utf8")).toBe("old");
});

test("after a command with nothing saved, undo does not take an older checkpoint for it", () => {
  const { whyask, write } = scratch();
  const file = write("a.txt", "old");
  whyask([...ANY, "--", "echo new > a.txt"]);
  expect(whyask([...ANY, "--", "X=b.txt; touch $X"]).stderr).toMatch(/Not covered by undo: `\$X`/);
  expect(whyask(["undo"])).toEqual({
    code: 2,
    stdout: "",
    stderr: expect.stringMatching(/Nothing was restored.*Not covered: `\$X`.*further back, undo 1/s),
  });
  expect(readFileSync(file, "utf8")).toBe("new\n");
});
