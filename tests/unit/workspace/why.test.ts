import { chmodSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { callLine, jsonl, RAN } from "../replay/transcripts";
import { machineForTest } from "./machine";

const LOCAL = "api/.claude/settings.local.json";
const PROJECT = "api/.claude/settings.json";

function setUp() {
  const machine = machineForTest();
  const why = (folder = "api", ...flags: string[]) =>
    JSON.parse(machine.whyask(folder, ["why", "--json", ...flags]).stdout);
  const rulesIn = (name: string) => JSON.parse(machine.read(name) ?? "{}").permissions;
  return { ...machine, why, rulesIn };
}

describe("whyask why", () => {
  test("it explains the latest prompt, and the command that it prints stops that prompt", () => {
    const { session, whyask, why, rulesIn, write } = setUp();
    write(PROJECT, { permissions: { allow: ["Bash(make *)"] } });
    const api = session("api");
    api.made("cargo check");
    api.made("go vet ./...");
    api.made("make", RAN);
    session("web").made("mkdocs build");
    const { stdout } = whyask("api", ["why"]);
    expect(stdout).toContain("│ go vet ./...");
    expect(stdout).toContain("+ allow Bash(go vet ./...) (local settings)");
    const checked = JSON.parse(
      whyask("api", ["check", "--json", "--mode", "default", "go vet ./..."]).stdout,
    );
    expect(why()).toMatchObject(checked);

    const command = /whyask (fix .*)/.exec(stdout)![1]!.split(" ");
    expect(whyask("api", command)).toMatchObject({ code: 2, stdout: expect.stringContaining("Looser") });
    expect(rulesIn(LOCAL)).toBeUndefined();
    expect(whyask("api", [...command, "--yes"]).code).toBe(0);
    expect(rulesIn(LOCAL)).toEqual({ allow: ["Bash(go vet ./...)"] });
    expect(whyask("api", ["why"]).stdout).toContain("Today's settings do not prompt for it");
    whyask("api", ["undo"]);
    expect(rulesIn(LOCAL)).toBeUndefined();
  });

  test("the call keeps its mode, however far back that is named, and its project after a cd", () => {
    const { session, why, write, at } = setUp();
    write("api/src/a.txt", "");
    const api = session("api", { mode: "acceptEdits" });
    api.append(
      ...Array.from({ length: 30 }, () => ({
        type: "attachment",
        ...api.fields(),
        text: "x".repeat(50_000),
      })),
    );
    api.propose("touch ../b.txt && go vet", { cwd: at("api/src") });
    const { trace, prompt } = why("api/src");
    expect(trace.mode).toBe("acceptEdits");
    expect(trace.parts.map(({ outcome }: { outcome: { decision: string } }) => outcome.decision)).toEqual([
      "allow",
      "ask",
    ]);
    expect(prompt).toMatchObject({ answer: "none", project: at("api"), cwd: at("api/src") });
    expect(why("web", "--cwd", at("api")).fix.command).toContain(`--cwd ${at("api")}`);
  });

  test("the latest prompt may be a subagent's, or in a session that was not written last", () => {
    const { session, why, write } = setUp();
    const [one, other] = [session("api", { mode: "acceptEdits" }), session("api")];
    other.made("make first");
    const line = callLine("sub", "make second", one.fields({ isSidechain: true }));
    write(one.path.replace(".jsonl", "/subagents/agent-1.jsonl"), jsonl(line));
    other.made("ls", RAN);
    expect(why().trace).toMatchObject({ mode: "acceptEdits", call: { input: { command: "make second" } } });
  });

  test("it says when there is no safe fix, and never calls a risky one the fix", () => {
    const { session, whyask } = setUp();
    const api = session("api");
    api.made("git push origin main");
    expect(whyask("api", ["why"]).stdout).toMatch(/publishes[^]*if you trust it/);
    api.made("echo x > .git/config");
    const { stdout } = whyask("api", ["why"]);
    expect(stdout).toContain("No safe fix");
    expect(stdout).not.toContain("whyask fix");
  });

  test("it names rules for one session, which it cannot see, only when there are some", () => {
    const { session, whyask } = setUp();
    const api = session("api");
    api.made("go vet", {
      permissionDecision: { decision: "accept", source: "user_temporary", grantScope: "session" },
    });
    expect(whyask("api", ["why"]).stdout).not.toContain("session alone");
    api.propose("go build");
    expect(whyask("api", ["why"]).stdout).toContain("session alone");
  });

  test("with no session or no prompt it says so, and exits 1", () => {
    const { session, whyask } = setUp();
    session("api-fix").made("make");
    expect(whyask("api", ["why"])).toMatchObject({ code: 1, stderr: expect.stringContaining("No session") });
    session("api").made("ls", {});
    expect(whyask("api", ["why"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("No call prompted"),
    });
  });

  test("a transcript's text cannot steer the terminal, or add to the printed command", () => {
    const { session, whyask } = setUp();
    const api = session("api");
    api.append(callLine("x; touch y", "go vet \u001b[2J", api.fields()));
    expect(whyask("api", ["why"]).stdout).not.toContain("\u001b");
    api.append(callLine("x; touch z", "go vet", api.fields()));
    expect(whyask("api", ["why"]).stdout).toContain("--call 'x; touch z'");
  });
});

describe("fix --write and undo", () => {
  const fix = (...flags: string[]) => ["fix", "--write", "--yes", ...flags];

  test("it changes the file that is in the way, and says what gets looser in other projects", () => {
    const { whyask, write, rulesIn } = setUp();
    write(".claude/settings.json", { permissions: { ask: ["Bash(go vet)"], allow: ["Bash(go vet *)"] } });
    write(PROJECT, {});
    const { code, stdout } = whyask("api", fix("--allow", "go vet"));
    expect(code).toBe(0);
    expect(stdout).toContain("In a project with no settings of its own");
    expect(rulesIn(".claude/settings.json").ask).toEqual([]);
    expect(whyask("api", fix("--allow", "go vet")).stdout).toContain("do that already");
  });

  test("it never writes managed settings or a policy file", () => {
    const { whyask, write, read } = setUp();
    write("m.json", { permissions: { ask: ["Bash(go vet)"] } });
    write("p.json", { whyask: 1, kind: "claude" });
    const before = [read("m.json"), read("p.json")];
    for (const flags of [
      ["--managed", "../m.json"],
      ["--managed", "../m.json", "--into", "managed"],
      ["--policy", "../p.json"],
    ])
      expect(whyask("api", fix("--deny", "go vet", ...flags)).code).toBe(2);
    expect([read("m.json"), read("p.json")]).toEqual(before);
  });

  test.skipIf(process.getuid?.() === 0)("a read-only file stays as it is", () => {
    const { whyask, write, at } = setUp();
    write(PROJECT, {});
    chmodSync(at(PROJECT), 0o444);
    expect(whyask("api", fix("--allow", "go vet")).stderr).toContain("permission denied");
  });

  test("an undo keeps a rule that was added after the save, and a second undo brings the save back", () => {
    const { whyask, write, rulesIn } = setUp();
    whyask("api", fix("--allow", "go vet"));
    write(PROJECT, { permissions: { allow: ["Bash(go vet)"], deny: ["Bash(rm *)"] } });
    expect(whyask("api", ["undo"]).stdout).toContain("Later edits");
    expect(rulesIn(PROJECT)).toEqual({ deny: ["Bash(rm *)"] });
    expect(whyask("api", ["undo", "1"]).stdout).toContain("Nothing to undo");
    whyask("api", ["undo"]);
    expect(rulesIn(PROJECT)).toEqual({ allow: ["Bash(go vet)"], deny: ["Bash(rm *)"] });
  });

  test("an undo that conflicts with a later edit changes nothing, unless it is told to", () => {
    const { whyask, write, rulesIn } = setUp();
    whyask("api", fix("--allow", "go vet"));
    write(PROJECT, { permissions: { deny: ["Bash(go vet)"] } });
    expect(whyask("api", ["undo"])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("undo --whole 1"),
    });
    expect(rulesIn(PROJECT)).toEqual({ deny: ["Bash(go vet)"] });
    expect(whyask("api", ["undo", "--whole", "1"]).code).toBe(0);
    expect(rulesIn(PROJECT)).toBeUndefined();
  });
});

test("check - reads the command from standard input", () => {
  const { whyask } = setUp();
  const commandOf = (input: string) =>
    JSON.parse(whyask("api", ["check", "--json", "-"], input).stdout).trace.call.input.command;
  for (const input of [`echo "it's"`, `echo "it's"\n \n\n`, `\uFEFFecho "it's"\r\n`])
    expect(commandOf(input)).toBe(`echo "it's"`);
  expect(commandOf("ls\npwd\n")).toBe("ls\npwd");
  for (const input of ["", "\n", "l\0s\0", "x".repeat(3e6)])
    expect(whyask("api", ["check", "-"], input).code).toBe(2);
});

describe("replay on the real files", () => {
  function threeProjects() {
    const machine = setUp();
    machine.write(LOCAL, { permissions: { allow: ["Bash(make *)"] } });
    machine.write("web/.claude/settings.json", { permissions: { ask: ["Bash(ls *)"] } });
    machine.write("api/src/a.txt", "");
    for (const name of ["api", "api-fix", "web", "docs"]) {
      const session = machine.session(name);
      for (const command of ["make test", "ls src"]) session.made(command, {});
    }
    const read = { tool: "Read", input: { file_path: machine.at("api/README.md") } };
    machine.session("api").made(read, {}, { cwd: machine.at("api/src") });
    const replay = (from: string, ...args: string[]) =>
      JSON.parse(machine.whyask(from, ["replay", "--json", ...args]).stdout);
    return { ...machine, replay };
  }

  test("each project's calls are judged by its own settings, wherever it is run", () => {
    const { replay, at } = threeProjects();
    for (const report of [replay("api"), replay("web"), replay(".", at(".claude/projects"))]) {
      expect(report.decisions).toMatchObject({ ask: 3, allow: 6 });
      expect(report.projects.slice(0, 2)).toMatchObject([
        { project: at("web"), decisions: { ask: 2 } },
        { project: at("docs"), decisions: { ask: 1 } },
      ]);
    }
  });

  test("a named file judges them all, and --cwd alone picks one project", () => {
    const { replay, at } = threeProjects();
    expect(replay("web", "--local", at(LOCAL)).decisions).toMatchObject({ ask: 0, allow: 9 });
    expect(replay("api", "--cwd", at("web")).decisions).toMatchObject({ ask: 2, allow: 0 });
  });

  test("kept guarantees are checked against the real settings, never against none", () => {
    const { whyask, write } = setUp();
    write(PROJECT, { permissions: { defaultMode: "default", allow: ["Bash(git push *)"] } });
    write("api/.claude/whyask.json", { whyask: 1, kind: "claude", guarantees: [{ id: "force-push" }] });
    expect(whyask("api", ["test"])).toMatchObject({ code: 1, stdout: expect.stringContaining("git push *") });
    expect(whyask("web", ["test", "--policy", "../api/.claude/whyask.json"]).stdout).toContain("git push *");
  });
});

test("an allow rule that covers whyask itself is a finding, unless it only looks", () => {
  const { whyask, write } = setUp();
  const covering = [
    "whyask *",
    "whyask:*",
    "whyask open",
    "whyask fix *",
    "npx whyask *",
    "npx whyask open",
    "/usr/local/bin/whyask *",
    "./node_modules/.bin/whyask open *",
    "pnpm exec whyask *",
  ];
  const flagged = (command: string) => {
    write(PROJECT, { permissions: { allow: [`Bash(${command})`] } });
    return whyask("api", ["lint", "--json"]).stdout.includes("change what the agent may do");
  };
  expect([...covering, "whyask check *", "whyask why"].filter(flagged)).toEqual(covering);
});
