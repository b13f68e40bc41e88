import { describe, expect, it } from "vitest";
import { bash, decisionOf, policyOf } from "../analysis/policies";
import { scratch } from "./scratch";

const GH_API = { allow: bash("gh api:*"), ask: bash("gh api * -f *") };

function withFiles(...permissions) {
  const { write, whyask } = scratch();
  const paths = permissions.map((own, index) =>
    write(`${index}.json`, typeof own === "string" ? own : { permissions: own }),
  );
  return { whyask, paths };
}

describe("lint", () => {
  it("prints findings as JSON, and exits 1 for an error", () => {
    const { whyask, paths } = withFiles({ allow: bash("gh run list"), ask: bash("gh *") });
    const { code, stdout } = whyask(["lint", "--json", "--user", paths[0]]);
    expect(code).toBe(1);
    expect(JSON.parse(stdout).findings).toMatchObject([
      {
        code: "shadowed",
        severity: "error",
        rule: "Bash(gh run list)",
        message: expect.stringContaining("`Bash(gh *)`"),
        example: "gh run list",
        decision: "ask",
      },
    ]);
  });

  it("exits 0 for warnings, and keeps a rule's control characters out of the terminal", () => {
    const { whyask, paths } = withFiles({ allow: ["bash(make \u001b[2J\nerror: x)"] });
    const { code, stdout } = whyask(["lint", "--project", paths[0]]);
    expect(code).toBe(0);
    expect(stdout).toContain("bash(make ‹U+001B›[2J⏎error: x)");
    expect(stdout).not.toContain("\u001b");
  });
});

describe("diff", () => {
  it("exits 1 when anything is looser, and 0 with a proof the other way", () => {
    const { whyask, paths } = withFiles({ ask: bash("zork *") }, { allow: bash("zork *") });
    const looser = whyask(["diff", "--json", ...paths]);
    expect(looser.code).toBe(1);
    expect(JSON.parse(looser.stdout).looser[0]).toMatchObject({
      command: "zork",
      before: "ask",
      after: "allow",
    });
    const stricter = whyask(["diff", ...paths.toReversed()]);
    expect(stricter.code).toBe(0);
    expect(stricter.stdout).toMatch(
      /^Proved: nothing new runs unasked\.\n\nStricter\n.*\n {4}allow → ask {2}zork\n[^]*in default mode/,
    );
  });

  it("takes its context from --source and --mode", () => {
    const { whyask, paths } = withFiles({ deny: ["Read(/private.txt)", "Bash(zork *)"] }, {});
    const { looser } = JSON.parse(
      whyask(["diff", "--json", "--source", "user", "--mode", "auto", ...paths]).stdout,
    );
    expect(looser.map(({ command, after }) => [command, after])).toEqual([
      ["Read /home/dev/.claude/private.txt", "allow"],
      ["zork", "classifier"],
    ]);
  });

  it("fails on a missing proof only when asked to, and names a file that is dropped", () => {
    const { whyask, paths } = withFiles({ deny: ["Read(*.pem)"] }, { deny: ["Read(*.pe?)"] }, "{,}");
    expect(whyask(["diff", paths[0], paths[1]]).code).toBe(0);
    expect(whyask(["diff", "--require-proof", paths[0], paths[1]]).code).toBe(1);
    expect(whyask(["diff", paths[0], paths[2]]).stderr).toContain(
      "2.json: Claude Code ignores all of the project settings",
    );
    expect(whyask(["diff", paths[0]])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("two files"),
    });
  });
});

describe("fix", () => {
  function fix(permissions, ...args) {
    const { whyask, paths } = withFiles(permissions);
    return whyask(["fix", "--project", paths[0], ...args]);
  }

  it("prints settings that meet every requirement, and keeps the file's other keys", () => {
    const [read, write] = ["gh api -X GET search/issues -f q=x", "gh api projects/1/cards -f x=y"];
    const text = JSON.stringify({ model: "opus", permissions: GH_API }, null, 2);
    const { code, stdout } = fix(
      text,
      "--allow",
      read,
      "--allow",
      "make test",
      "--ask",
      write,
      "--ask",
      "gh api -X DELETE user",
    );
    expect([code, JSON.parse(stdout).model]).toEqual([0, "opus"]);
    const commands = [
      read,
      "make test",
      write,
      "gh api projects/9 -f a=b",
      "gh api repos/a/b -f a=b",
      "gh api -X DELETE user",
      "make install",
    ];
    expect(commands.map((command) => decisionOf(policyOf(stdout), command))).toEqual([
      "allow",
      "allow",
      "ask",
      "ask",
      "ask",
      "ask",
      "ask",
    ]);
  });

  it.each([
    [["--allow", "make test", "--ask", "make test"], "a rule that matches the one matches the other"],
    [["--allow", "make test &"], "It would pass as plain commands"],
    [["--allow", "rm -rf /"], "critical path"],
  ])("exits 1 for %j, and says why", (args, why) => {
    expect(fix({}, ...args)).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining(why) });
  });

  it("weakens a deny only when told to, and then says so", () => {
    const args = [{ deny: bash("curl *") }, "--allow", "curl localhost"];
    expect(fix(...args)).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining("--weaken-deny"),
    });
    expect(fix(...args, "--weaken-deny")).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("This weakens a deny"),
    });
  });

  it("refuses a file that Claude Code would drop, and a call with no requirement", () => {
    expect(fix('{"permissions": {},}', "--allow", "make")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("Line 1"),
    });
    expect(fix({})).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("--allow, --ask or --deny is missing"),
    });
  });
});
