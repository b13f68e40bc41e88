import { cpSync, lstatSync, readdirSync, readFileSync, readlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { installWhyask } from "../support/terminal";
import { behaviourOf, COMMANDS, flagsBySubcommand } from "./commands";
import { fixture, readFixture } from "./fixture";

const whyask = await installWhyask();
afterAll(whyask.remove);

const released = readFixture<Record<string, ReturnType<typeof behaviourOf>>>("commands.json");

const missingFrom = (now: string[] = [], before: string[]) => before.filter((item) => !now.includes(item));

test("every command was recorded from the release", () => expect(COMMANDS).toEqual(Object.keys(released)));

test.each(COMMANDS)("keeps its exit code and JSON fields: %s", (command) => {
  const { code, fields } = behaviourOf(command, whyask);
  expect(code).toBe(released[command].code);
  expect(missingFrom(fields, released[command].fields)).toEqual([]);
});

test("the help still names every released subcommand and flag", () => {
  const now = flagsBySubcommand(whyask);
  for (const [name, flags] of Object.entries(readFixture<typeof now>("flags.json"))) {
    expect(now).toHaveProperty(name);
    expect(missingFrom(now[name], flags), name).toEqual([]);
  }
});

test("a reader that leaves early still gets the exit code 141", () => {
  const { run } = whyask.openTerminal();
  expect(run(`yes '{"calls":["ls"]}' | whyask batch | head -1; exit \${PIPESTATUS[1]}`).code).toBe(141);
});

test("a checkpoint that the release stored is still restored", () => {
  const { home, cwd, run } = whyask.openTerminal();
  const stored = join(home, ".local/state/whyask/checkpoints/1");
  cpSync(fixture("checkpoint"), stored, { recursive: true });
  // The store holds absolute paths, and the sample's are those of another home.
  for (const file of ["summary.json", "entries.json"].map((name) => join(stored, name)))
    writeFileSync(file, readFileSync(file, "utf8").replaceAll("/home/dev", home));
  writeFileSync(join(cwd, "new.txt"), "made later");

  expect(run("whyask undo")).toMatchObject({ code: 0, stderr: "" });
  expect(readdirSync(cwd).sort()).toEqual([".git", "notes"]);
  expect(readFileSync(join(cwd, "notes/a.txt"), "utf8")).toBe("kept\n");
  expect(lstatSync(join(cwd, "notes/a.txt")).mode & 0o777).toBe(0o640);
  expect(readlinkSync(join(cwd, "notes/latest"))).toBe("a.txt");
});
