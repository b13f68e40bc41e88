import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { machineForTest } from "./machine";

test("tune plans for all projects at once, writes each rule to its file, and is undone as one", () => {
  const { session, whyask, write, read, at } = machineForTest();
  write("web/.claude/settings.json", { model: "opus" });
  write("gone/a.txt", "");
  const made = (folder: string, ...commands: string[]) => {
    const one = session(folder);
    for (const command of [...commands, ...commands]) one.made(command);
  };
  made("api", "go vet ./...", "gh pr view 1", "git push");
  made("api-fix", "cargo check");
  made("web", "npx tsc", "gh pr view 2", `git -C ${at("docs")} add .`);
  made("gone", "mvn test");
  rmSync(at("gone"), { recursive: true });
  const FILES = [
    ".claude/settings.json",
    "api/.claude/settings.json",
    "api/.claude/settings.local.json",
    "web/.claude/settings.json",
    "web/.claude/settings.local.json",
  ];
  const before = FILES.map(read);

  const plan = JSON.parse(whyask("web", ["tune", "--json"]).stdout);
  expect(plan).toMatchObject({
    before: 16,
    after: 4,
    isHeldOut: false,
    settings: { project: { model: "opus" } },
  });
  expect(FILES.map(read)).toEqual(before);

  expect(whyask("docs", ["tune", "--write", "--yes"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Looser"),
  });
  const rules = ["gh pr view *", "go vet *", "cargo check *", "npx tsc *", `git -C ${at("docs")} add *`].map(
    (rule) => `Bash(${rule})`,
  );
  expect(FILES.map((name) => rules.filter((rule) => read(name)?.includes(rule)))).toEqual(
    rules.map((rule) => [rule]),
  );
  expect(JSON.parse(read("web/.claude/settings.json")!)).toEqual(plan.settings.project);
  expect([read("api-fix/.claude/settings.json"), read("gone/.claude/settings.json")]).toEqual([
    undefined,
    undefined,
  ]);

  expect(JSON.parse(whyask("api", ["tune", "--json"]).stdout)).toMatchObject({ before: 4, changes: [] });
  whyask("api", ["undo"]);
  expect(FILES.map(read)).toEqual(before);
});
