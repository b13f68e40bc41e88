import { execFileSync } from "node:child_process";
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "./scratch";

const CLAUDE = {
  whyask: 1,
  kind: "claude",
  settings: { project: { permissions: { allow: ["Bash(make *)"] } } },
};
const HARNESS = { whyask: 1, kind: "harness" };
const THEIR_HOOK = { matcher: "Edit", hooks: [{ type: "command", command: "format" }] };

function project(policy: object) {
  const place = scratch();
  place.write("policy.json", policy);
  const path = join(place.cwd, ".claude/settings.json");
  const apply = (...flags: string[]) => place.whyask(["apply", "--policy", "policy.json", ...flags]);
  return { ...place, path, apply, text: () => readFileSync(path, "utf8") };
}

test("it shows the difference, replaces the rule lists, keeps the rest byte for byte, and can be undone", () => {
  const { apply, write, path, text, whyask } = project(CLAUDE);
  const file = (lists: string) =>
    `\uFEFF{\r\n\t"env": {"A":"1"},\r\n\t"permissions": {\r\n\t\t"defaultMode": "plan",\r\n${lists}\r\n\t}\r\n}`;
  const before = file('\t\t"ask": ["Bash"]');
  write(path, before);
  const { code, stdout, stderr } = apply("--yes");
  expect(code).toBe(0);
  expect(stdout).toMatch(/^-\s+"ask": \["Bash"\]\n\+\s+"allow"/m);
  expect(stderr).toMatch(/needs a moment to reload/);
  expect(text()).toBe(file('\t\t"allow": [\r\n\t\t\t"Bash(make *)"\r\n\t\t]'));
  expect(apply().stdout).toContain("already holds");
  whyask(["undo"]);
  expect(text()).toBe(before);
});

test("a dry run writes nothing, and undoing a first install removes the file", () => {
  const { apply, path, whyask } = project(CLAUDE);
  expect(apply("--dry-run").stdout).toContain("Bash(make *)");
  expect(existsSync(path)).toBe(false);
  apply();
  expect(existsSync(path)).toBe(true);
  whyask(["undo"]);
  expect(existsSync(path)).toBe(false);
});

test("it writes through a symbolic link, and keeps the file's mode", () => {
  const { apply, write, path, cwd } = project(CLAUDE);
  const real = write("../dotfiles/settings.json", { model: "a" });
  chmodSync(real, 0o600);
  mkdirSync(join(cwd, ".claude"));
  symlinkSync(real, path);
  apply();
  expect([lstatSync(path).isSymbolicLink(), statSync(real).mode & 0o777]).toEqual([true, 0o600]);
  expect(JSON.parse(readFileSync(real, "utf8"))).toEqual({ model: "a", ...CLAUDE.settings.project });
});

test("a harness policy adds its hook beside the others, and a second install replaces the first", () => {
  const { apply, write, path, text } = project(HARNESS);
  write(path, { permissions: { deny: ["WebFetch"] }, hooks: { PreToolUse: [THEIR_HOOK] } });
  expect(apply("--command", "/nowhere/old whyask").stderr).toContain("was not found");
  apply("--command", "/opt/whyask");
  const command = '/opt/whyask hook --policy "$CLAUDE_PROJECT_DIR"/policy.json';
  expect(JSON.parse(text())).toEqual({
    permissions: { deny: ["WebFetch"] },
    hooks: {
      PreToolUse: [THEIR_HOOK, { matcher: "*", hooks: [{ type: "command", command, onFailure: "block" }] }],
    },
  });
});

test("odd characters in the hook's paths reach the program as they are", () => {
  const { whyask, write, text, cwd } = project(HARNESS);
  const policy = write("it's $(a) policy.json", HARNESS);
  chmodSync(write("my bin/whyask", '#!/bin/sh\nprintf "%s|" "$@"'), 0o755);
  whyask(["apply", "--policy", policy, "--command", "my bin/whyask"]);
  const { command } = JSON.parse(text()).hooks.PreToolUse[0].hooks[0];
  const env = { CLAUDE_PROJECT_DIR: cwd } as never;
  expect(execFileSync("/bin/sh", ["-c", command], { env, encoding: "utf8" })).toBe(
    `hook|--policy|${policy}|`,
  );
});

test.each([
  [CLAUDE, '{ "model": "a", // note\n}', /not valid JSON at line 1/],
  [CLAUDE, "[]", /does not hold a JSON object/],
  [CLAUDE, '{"permissions": {"defaultMode": "yolo"}}', /would not load/],
  [HARNESS, '{"hooks": "mine"}', /hooks/],
  [{ ...HARNESS, harness: { allowlist: ["("] } }, "{}", /allowlist, row 1/],
  [{ ...CLAUDE, settings: { user: {} } }, "{}", /Try --source user/],
])("%j over %j is refused, and the file stays", (policy, before, message) => {
  const { apply, write, path, text } = project(policy);
  write(path, before);
  expect(apply()).toEqual({ code: 2, stdout: "", stderr: expect.stringMatching(message) });
  expect(text()).toBe(before);
});

test("if the checkpoint fails, nothing is written", () => {
  const { apply, write, path } = project(CLAUDE);
  write("../.local", "a file where a folder should be");
  expect(apply().code).toBe(2);
  expect(existsSync(path)).toBe(false);
});

test("a file in another encoding is refused, and keeps its bytes", () => {
  const { apply, write, path } = project(CLAUDE);
  const bytes = Buffer.from('{"env": {"NAME": "Zoë"}}', "latin1");
  write(path, bytes);
  expect(apply()).toMatchObject({ code: 2, stderr: expect.stringContaining("not valid UTF-8") });
  expect(readFileSync(path)).toEqual(bytes);
});

const groupOf = (command: string) => ({ matcher: "*", hooks: [{ type: "command", command }] });

test("another tool's hook of the same shape stays, and only whyask's own is replaced", () => {
  const { apply, write, path, text } = project(HARNESS);
  const theirs = [
    "other-guard hook --policy guard.yaml",
    "/opt/whyask/audit hook --policy a.json",
    "whyask hook --policy a.json && notify",
  ].map(groupOf);
  write(path, { hooks: { PreToolUse: [...theirs, groupOf("'npx whyask' hook --policy old.json")] } });
  apply("--command", "npx whyask");
  expect(JSON.parse(text()).hooks.PreToolUse).toMatchObject([
    ...theirs,
    groupOf('npx whyask hook --policy "$CLAUDE_PROJECT_DIR"/policy.json'),
  ]);
});

test("a stale policy does not drop a newer deny, ask or mode unasked", () => {
  const stale = { permissions: { defaultMode: "acceptEdits", deny: ["WebFetch"] } };
  const { apply, write, path, text } = project({ ...CLAUDE, settings: { project: stale } });
  write(path, {
    permissions: { defaultMode: "plan", deny: ["WebFetch", "Read(.env)"], ask: ["Bash"], allow: ["Edit"] },
  });
  const before = text();
  const { code, stderr } = apply();
  expect([code, text()]).toEqual([2, before]);
  expect(stderr.match(/(?<=^ {2}).*/gm)).toEqual([
    'permissions.defaultMode: "plan"',
    'permissions.deny: "Read(.env)"',
    'permissions.ask: "Bash"',
  ]);
  expect(apply("--yes").code).toBe(0);
  expect(JSON.parse(text())).toEqual(stale);
});

test.each([
  ["--source", "user"],
  ["--to", "../.claude/settings.json"],
])("with %s %s the hook holds in every project, so its paths are absolute", (...flags) => {
  const { apply, home, cwd } = project(HARNESS);
  apply(...flags, "--command", "node tools/whyask.js");
  expect(readFileSync(join(home, ".claude/settings.json"), "utf8")).toContain(
    `"node ${cwd}/tools/whyask.js hook --policy ${cwd}/policy.json"`,
  );
});

test("a kill just before the new text takes its place leaves the old file, and nothing beside it", () => {
  const { whyask, write, path, text, cwd } = project(CLAUDE);
  write(path, "{}");
  const killer = write(
    "../killer.cjs",
    `const files = require("node:fs").promises, { rename } = files;
    files.rename = (from, to) => to.endsWith("settings.json") ? process.kill(process.pid, "SIGKILL") : rename(from, to);`,
  );
  const env = { NODE_OPTIONS: `--require ${killer}` };
  expect(whyask(["apply", "--policy", "policy.json"], { env }).code).toBeNull();
  expect([text(), readdirSync(join(cwd, ".claude"))]).toEqual(["{}", ["settings.json"]]);
});
