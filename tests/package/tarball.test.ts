import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { APPROVES, standIn } from "../unit/harness/stand-in";

const CHECKOUT = resolve(import.meta.dirname, "../..");
const root = mkdtempSync(join(tmpdir(), "whyask-package-"));
const cwd = join(root, "project");
const installed = join(cwd, "node_modules/whyask");
const program = join(cwd, "node_modules/.bin/whyask");
const env = {
  PATH: process.env.PATH,
  HOME: root,
  WHYASK_MANAGED_SETTINGS: join(root, "managed.json"),
} as never as NodeJS.ProcessEnv;
let tarball: string;

function run(file: string, args: string[], input = "") {
  const { status, stdout, stderr } = spawnSync(file, args, { cwd, env, input, encoding: "utf8" });
  return { code: status, stdout, stderr };
}

function write(name: string, content: string | object) {
  writeFileSync(join(cwd, name), typeof content === "string" ? content : JSON.stringify(content));
}

beforeAll(() => {
  // Vitest sets NODE_ENV to "test", which would change the build.
  execFileSync("npm", ["pack", "--pack-destination", root], {
    cwd: CHECKOUT,
    env: { ...process.env, NODE_ENV: "production" },
    stdio: "pipe",
  });
  tarball = join(root, readdirSync(root)[0]);
  mkdirSync(cwd);
  write("package.json", { type: "module" });
  execFileSync("npm", ["install", "--offline", "--no-audit", tarball], { cwd, env, stdio: "pipe" });
});

afterAll(() => rmSync(root, { recursive: true, force: true }));

test("the package is small, brings no dependencies, and holds only what is built", () => {
  expect(statSync(tarball).size).toBeLessThan(5e6);
  expect(readdirSync(join(cwd, "node_modules")).filter((name) => !name.startsWith("."))).toEqual(["whyask"]);
  expect(readdirSync(installed).filter((name) => name !== "README.md")).toEqual([
    "LICENSE",
    "dist",
    "docs",
    "out",
    "package.json",
  ]);
  expect(readFileSync(join(installed, "dist/THIRD-PARTY-LICENSES.txt"), "utf8")).toMatch(/^re2js /m);
});

test("every subcommand loads and has its help", () => {
  const names = [...run(program, ["--help"]).stdout.matchAll(/^ {2}([a-z]+) {2}/gm)].map(([, name]) => name);
  expect(names).toEqual(expect.arrayContaining(["check", "run", "serve"]));
  for (const name of names)
    expect(run(program, [name, "--help"])).toEqual({
      code: 0,
      stdout: expect.stringContaining(`whyask ${name}`),
      stderr: "",
    });
});

test("check traces a command", () => {
  write("settings.json", { permissions: { ask: ["Bash(gh *)"] } });
  expect(run(program, ["check", "--project", "settings.json", "gh pr view 1"])).toMatchObject({
    stdout: expect.stringMatching(/ask[^]*Bash\(gh \*\)/i),
    stderr: "",
  });
});

test("explain finds its pages in the package", () => {
  expect(run(program, ["explain", "cd-git"]).stdout).toContain("cd src && git status");
  expect(run(program, ["explain", "shadowed"]).stdout).toContain("Bash(gh pr view *)");
});

test("serve gives each page and its scripts on loopback, and nothing from outside the site", async () => {
  const server = spawn(program, ["serve", "--port", "0"], { cwd, env });
  onTestFinished(() => void server.kill());
  const [url, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(String(await once(server.stdout, "data")))!;
  const page = await (await fetch(`${url}rules/`)).text();
  expect(page).toContain("Content-Security-Policy");
  const script = await fetch(new URL(/<script src="([^"]+)"/.exec(page)![1], url));
  expect([script.status, script.headers.get("content-type")]).toEqual([
    200,
    expect.stringContaining("javascript"),
  ]);
  expect((await fetch(`${url}..%2fpackage.json`)).status).toBe(404);
  expect(run(program, ["serve", "--port", port])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("already in use"),
  });
});

test("the hook that apply installs answers an event", () => {
  write("policy.json", { whyask: 1, kind: "harness" });
  run(program, ["apply", "--policy", "policy.json", "--command", "node_modules/.bin/whyask"]);
  const { command } = JSON.parse(readFileSync(join(cwd, ".claude/settings.json"), "utf8")).hooks.PreToolUse[0]
    .hooks[0];
  const input = JSON.stringify({
    hook_event_name: "PreToolUse",
    tool_name: "Bash",
    tool_input: { command: "git push" },
  });
  const output = execFileSync("/bin/sh", ["-c", command], {
    cwd: root,
    env: { ...env, CLAUDE_PROJECT_DIR: cwd },
    input,
  });
  expect(JSON.parse(String(output)).hookSpecificOutput.permissionDecision).toBe("deny");
});

test("run reaches the model guardian through the bundled SDK, and undo takes the edit back", async () => {
  const api = await standIn(APPROVES);
  write("model.json", { whyask: 1, kind: "harness", harness: { guardian: { kind: "model" } } });
  write("a.txt", "old");
  const args = ["run", "--policy", "model.json", "--unattended", "--", "echo new > a.txt; cat a.txt"];
  const child = spawn(program, args, { cwd, env: { ...env, ...api.env } });
  expect(await Promise.all([text(child.stdout), text(child.stderr)])).toEqual(["new\n", ""]);
  run(program, ["undo"]);
  expect([readFileSync(join(cwd, "a.txt"), "utf8"), api.requests.length]).toEqual(["old", 1]);
});

test.each(["guides/gate-your-agent.md", "reference/library.md"])(
  "the example in docs/%s prints what the page says",
  (name) => {
    const [, code, output] = /```js\n([^]*?)```\s*```text\n([^]*?)```/.exec(
      readFileSync(join(CHECKOUT, "docs", name), "utf8"),
    )!;
    write("example.mjs", code);
    expect(run(process.execPath, ["example.mjs"])).toEqual({ code: 0, stdout: output, stderr: "" });
  },
);

test("the types stand alone, and catch a wrong call", () => {
  write(
    "typed.ts",
    `import { createGate, type Decision } from "whyask";
    const gate = createGate({ policy: { mode: "plan" } });
    export const decision: Decision = gate.classify("ls").outcome.decision;
    const call = gate.wrap(async (tool: string, input: { command: string }) => ({ exitCode: 0, tool, input }));
    export const code: number = (await call("Bash", { command: "ls" })).exitCode;
    // @ts-expect-error: there is no such mode.
    createGate({ policy: { mode: "yolo" } });`,
  );
  const tsc = join(CHECKOUT, "node_modules/.bin/tsc");
  expect(run(tsc, ["--noEmit", "--strict", "--module", "nodenext", "typed.ts"])).toEqual({
    code: 0,
    stdout: "",
    stderr: "",
  });
});
