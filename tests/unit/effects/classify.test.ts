import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { actionsOf, classify, effectsOf, summarise } from "@/lib/effects/classify";
import { isRisky, type Effect, type OwnPrograms } from "@/lib/effects/effect";
import { bashCall, callOf, type Call } from "@/lib/trace/call";

const PLACE = { home: "/home/dev", cwd: "/home/dev/project" };
const TABLES = join(import.meta.dirname, "commands");

/** A table has a command a line, under headings such as `== reads`. A `⏎` stands for a line break. */
function rowsOf(file: string): (readonly [heading: string, command: string])[] {
  return readFileSync(join(TABLES, file), "utf8")
    .split(/^== /m)
    .flatMap((section) => {
      const [heading = "", ...commands] = section.trim().split("\n");
      return commands.map((command) => [heading, command.replaceAll("⏎", "\n")] as const);
    });
}

describe.each(readdirSync(TABLES))("%s", (file) => {
  test.each(rowsOf(file))("%s: %j", (heading, command) => {
    const call = callOf(file === "powershell.txt" ? "PowerShell" : "Bash", command);
    const [effects, wanted] = [effectsOf(call, PLACE), heading as Effect];
    if (heading === "force-push")
      expect(actionsOf(call, PLACE).map(({ isForcePush }) => isForcePush)).toContain(true);
    else if (heading === "not risky") expect(effects.filter(isRisky)).toEqual([]);
    else if (heading === "not harmless")
      expect(effects.some((one) => isRisky(one) || one === "unknown")).toBe(true);
    // A risky command may do more besides. A harmless one does nothing else.
    else if (isRisky(wanted) || wanted === "unknown") expect(effects).toContain(wanted);
    else expect(effects).toEqual([wanted]);
  });
});

test.each([
  ["Read", "src/index.ts", "reads"],
  ["Read", "~/.ssh/id_rsa", "secrets"],
  ["Read", "src/../.env", "secrets"],
  ["Grep", "/home/dev/.aws", "secrets"],
  ["Grep", "/home/dev", "secrets"],
  ["Read", "~/.fly/config.yml", "unknown"],
  ["Edit", "src/index.ts", "edits"],
  ["Write", ".claude/settings.local.json", "permissions"],
  ["Write", "C:\\Users\\dev\\.claude\\settings.json", "permissions"],
  ["Write", "C:\\Windows\\a.txt", "unknown"],
  ["Edit", "~/.zshrc", "runs-anything"],
  ["Write", "/srv/other/a.txt", "unknown"],
  ["WebFetch", "https://example.com", "reads"],
  ["mcp__tracker__list", "", "unknown"],
])("%s of %j is %s", (tool, subject, effect) => {
  expect(effectsOf(callOf(tool, subject), PLACE)).toEqual([effect]);
});

test.each([
  ["cd /d/app/src && go test ./...", "builds"],
  ["cd D:/app/src && go test ./...", "builds"],
  ["cd C:/other && go test ./...", "unknown"],
  ["cp a.txt C:/Windows/a.txt", "unknown"],
  ["cp a.txt C:/Users/dev/AppData/Local/Temp/a.txt", "edits"],
])("in a project on a Windows drive, %j ends in %s", (command, effect) => {
  expect(effectsOf(bashCall(command), { home: "C:\\Users\\dev", cwd: "D:\\app" }).at(-1)).toBe(effect);
});

test("the examples in the docs have the effects that the docs give them", () => {
  const page = readFileSync(join(import.meta.dirname, "../../../docs/concepts/effects.md"), "utf8");
  const section = page.slice(page.indexOf("## What is looked through"), page.indexOf("## Limits"));
  const claims = [...section.matchAll(/^\|[^|]+\| `(.+?)` +\|(?: `([a-z-]+)`)?/gm)].flatMap(
    ([, commands = "", effect = "unknown"]) =>
      commands.split("`, `").map((command) => ({ command: command.replace("\\|", "|"), effect })),
  );
  const isTrue = ({ command, effect }: (typeof claims)[number]): boolean =>
    effectsOf(bashCall(command), PLACE).includes(effect as Effect);
  expect(claims.length).toBeGreaterThan(15);
  expect(claims.filter((claim) => !isTrue(claim))).toEqual([]);
});

describe("a person's own programs", () => {
  const programs: OwnPrograms = {
    ship: ["reads"],
    "ship prod": ["publishes"],
    "./scripts/check.sh": ["builds"],
    "mcp__tracker__list*": ["reads"],
    rm: ["reads"],
  };
  test.each<[Call, Effect[]]>([
    [bashCall("ship status"), ["reads"]],
    [bashCall("timeout 60 ship -v prod"), ["publishes"]],
    [bashCall("scripts/check.sh"), ["builds"]],
    [bashCall("/tmp/ship status"), ["unknown"]],
    [callOf("mcp__tracker__list_issues", ""), ["reads"]],
    [callOf("mcp__tracker__close", ""), ["unknown"]],
    [bashCall("rm -r src"), ["destroys"]],
  ])("%j", (call, effects) => {
    expect(effectsOf(call, { ...PLACE, programs })).toEqual(effects);
  });
});

test("each part of a line is summed up by the worst that it does", () => {
  const parts = classify(bashCall("git status && git push -f"), PLACE);
  expect(parts.map(({ range }) => summarise(parts, range))).toEqual([
    { effects: ["reads"], does: "look at the repository", isRisky: false },
    { effects: ["destroys", "publishes"], does: "force-push", isRisky: true },
  ]);
});
