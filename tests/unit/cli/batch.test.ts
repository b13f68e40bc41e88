import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { jsonl } from "../replay/transcripts";
import { scratch } from "./scratch";

const linesOf = (output: string) =>
  output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("batch prints a line for each scenario, of either kind", () => {
  const input = jsonl(
    {
      settings: { user: { permissions: { allow: ["Bash(gh api:*)"], ask: ["Bash(gh api * -f *)"] } } },
      calls: [
        "gh api user -f a=b",
        "make",
        { tool: "Read", input: { file_path: "/home/dev/project/README.md" } },
      ],
    },
    "",
    {
      harness: { mode: "default", allowlist: ["^pytest"] },
      calls: ["pytest -q", "npm install", "curl a.example"],
    },
  );
  const { code, stdout, stderr } = scratch().whyask(["batch"], {
    input: `\uFEFF${input.replaceAll("\n", "\r\n")}`,
  });
  const [claude, harness] = linesOf(stdout);
  expect([code, stderr]).toEqual([0, ""]);
  expect(claude.calls).toEqual([
    { decision: "ask", rule: "Bash(gh api * -f *)", tier: "prefix", lost: ["Bash(gh api:*)"] },
    { decision: "ask", lost: [] },
    { decision: "allow", lost: [] },
  ]);
  expect(harness.calls).toMatchObject([
    { decision: "allow", rule: "^pytest" },
    { decision: "ask" },
    { decision: "deny" },
  ]);
});

test("a bad line gets an error in its place, and the lines after it are still judged", () => {
  const input = jsonl(
    "{oops",
    { mode: "yolo", calls: [] },
    { harness: { allowlist: ["("] }, calls: ["ls"] },
    {},
    { calls: ["echo '\u2028'"] },
  );
  const { code, stdout, stderr } = scratch().whyask(["batch"], { input });
  expect(linesOf(stdout)).toEqual([
    { error: expect.stringContaining("This is not JSON") },
    { error: expect.stringContaining("mode should be one of") },
    { error: expect.stringMatching(/allowlist/i) },
    { error: expect.stringContaining("calls should be of type array") },
    { calls: [expect.objectContaining({ lost: [] })] },
  ]);
  expect([code, stderr.match(/^whyask: line \d/gm)?.length]).toEqual([2, 4]);
});

test("lists outside permissions are ignored, with a warning", () => {
  const { code, stdout, stderr } = scratch().whyask(["batch"], {
    input: jsonl({ settings: { user: { allow: ["Bash(make)"] } }, calls: ["make"] }),
  });
  expect([code, linesOf(stdout)[0].calls[0].decision]).toEqual([0, "ask"]);
  expect(stderr).toContain('ignores "allow" outside "permissions"');
});

test("batch answers a line before the next arrives, and stops quietly when its reader leaves", async () => {
  const child = scratch().start(["batch"]);
  const line = jsonl({ calls: ["ls"] });
  child.stdin.write(line);
  expect(String(await once(child.stdout, "data"))).toBe('{"calls":[{"decision":"allow","lost":[]}]}\n');
  child.stdout.destroy();
  await once(child.stdout, "close");
  child.stdin.write(line);
  const [[code], stderr] = await Promise.all([once(child, "exit"), text(child.stderr)]);
  expect([code, stderr]).toEqual([141, ""]);
});
