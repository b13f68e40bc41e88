import { utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { callLine, jsonl, modeLine, RAN, resultLine, transcriptOf } from "../replay/transcripts";
import { scratch } from "./scratch";

const SETTINGS = { permissions: { ask: ["Bash(git push *)"], deny: ["Bash(curl *)"] } };

test("replay --json counts the transcripts of a folder and a history file", () => {
  const { write, whyask } = scratch();
  write("projects/app/s1.jsonl", transcriptOf("ls", "git push", "curl a.example"));
  write("projects/app/s1/subagents/agent-a.jsonl", jsonl(callLine("sub", "make", { isSidechain: true })));
  write("projects/app/memory/notes.md", "not a command");
  write(".bash_history", "git push origin\n");
  const { code, stdout } = whyask([
    "replay",
    "--json",
    "--user",
    write("u.json", SETTINGS),
    "projects",
    ".bash_history",
  ]);
  expect(code).toBe(0);
  expect(stdout).toMatch(/^\{"calls":5,"decisions":\{"allow":1,"ask":3,"deny":1,"classifier":0\},/);
  expect(JSON.parse(stdout)).toMatchObject({ files: 3, subagentCalls: 1 });
});

test("replay reads standard input, and reports causes, unused rules and damage", () => {
  const { write, whyask } = scratch();
  const input = `${transcriptOf("git push", "git push -u", "cargo test")}{oops\n`;
  const { stdout } = whyask(["replay", "--user", write("u.json", SETTINGS), "-"], { input });
  expect(stdout).toMatch(/^3 calls in 1 file/);
  expect(stdout).toMatch(
    /Causes of prompts\n +2 {2}ask Bash\(git push \*\) \(user settings, line 4\)\n +2 {2}git push\n/,
  );
  expect(stdout).toMatch(/never used\n {2}deny Bash\(curl \*\)\n/);
  expect(stdout).toContain("1 damaged line\n  -:5: It is not valid JSON.");
});

test("calls from before the settings file changed are not compared, unless another time is given", () => {
  const { write, whyask } = scratch();
  const settings = write("u.json", SETTINGS);
  utimesSync(settings, new Date("2026-04-01"), new Date("2026-04-01"));
  const args = [
    "replay",
    "--user",
    settings,
    write("a.jsonl", jsonl(modeLine("default"), callLine("1", "git push"), resultLine("1", RAN))),
  ];
  expect(whyask(args).stdout).toContain("1  left out: made before the settings last changed");
  expect(whyask([...args, "--changed-at", "2026-01-01"]).stdout).toContain(
    "1  allow in 2.1.358, ask here: git push",
  );
});

test.each([
  [[], ".claude/projects: no such file"],
  [["gone.jsonl"], "gone.jsonl: no such file or directory"],
  [["."], "There is no .jsonl file in ."],
  [["--changed-at", "Tuesday", "."], '--changed-at cannot be "Tuesday"'],
])("replay %j is refused with the cause", (args, cause) => {
  expect(scratch().whyask(["replay", ...args])).toEqual({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining(cause),
  });
});

test("replay --untrusted suggests rules for a file whose allows are in force", () => {
  const { write, whyask } = scratch();
  const flags = ["--json", "--untrusted", "--mode", "default", "--project", write("p.json", SETTINGS)];
  const { stdout } = whyask(["replay", ...flags, "-"], { input: "cargo test\n" });
  expect(JSON.parse(stdout).suggestions).toMatchObject([
    { rule: "Bash(cargo test *)", source: "local", count: 1 },
  ]);
});
