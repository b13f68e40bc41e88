// tests/conformance holds the verdicts to recordings. This is about what else follows from the files that are found.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { loadAnalysis } from "@/lib/engines/analysers";
import { engineOf } from "@/lib/engines/registry";
import { applyEdits } from "@/lib/engines/writers";
import { CLAUDE_LINK } from "@/lib/engines/claude/formats/link";
import { readPolicyFile, writePolicyFile } from "@/lib/formats/policy-file";
import { removing } from "@/lib/policy/edit";
import { readWorkspace } from "@/lib/workspace/find";
import { scratch } from "./scratch";

afterEach(() => vi.unstubAllEnvs());

const LOCAL = ".claude/settings.local.json";
const SECRET = "sk-not-for-the-page";

/** A session that began in a sub-folder, which has a local file beside the repository's. */
function inSubFolder(own: object, repository: object = { allow: ["Bash(make)"] }) {
  const place = scratch();
  const cwd = join(place.cwd, "sub");
  const main = place.write(LOCAL, { permissions: repository });
  const further = place.write(`sub/${LOCAL}`, { env: { KEY: SECRET }, permissions: own });
  vi.stubEnv("WHYASK_MANAGED_SETTINGS", join(place.root, "managed.json"));
  vi.stubEnv("CLAUDE_CONFIG_DIR", "");
  return {
    ...place,
    main,
    further,
    read: () => readWorkspace({ home: place.home, cwd }),
    run: (...args: string[]) => place.whyask(args, { cwd }),
  };
}

describe("a further file", () => {
  test("is named in a trace with its own line, and a named file takes its place", () => {
    const { run, further, main } = inSubFolder({ ask: ["Bash(make)"] });
    expect(JSON.parse(run("check", "--json", "make").stdout).why).toContain(
      `local settings in ${further}, line 7`,
    );
    expect(JSON.parse(run("check", "--json", "--local", main, "make").stdout).decision).toBe("allow");
  });

  test("has findings, none with a fix, and does not make a rule of the other file redundant", () => {
    const { run, further } = inSubFolder({
      allow: ["Bash(make)", "Bash(make)", "bash(a)"],
      alow: [],
      Deny: [],
    });
    const { findings } = JSON.parse(run("lint", "--json").stdout);
    const own = findings.filter((finding: object) => JSON.stringify(finding).includes(further));
    expect(own.map(({ code }: { code: string }) => code)).toEqual(
      expect.arrayContaining(["repeated", "ignored-setting"]),
    );
    expect(own.filter(({ fix }: { fix?: string }) => fix)).toEqual([]);
    expect(findings.filter(({ code }: { code: string }) => code === "repeated")).toHaveLength(1);
  });

  test("is never edited, and neither is the rule at the same index in the other file", async () => {
    const { run, read, main, further } = inSubFolder(
      { ask: ["Bash(git push *)"] },
      { ask: ["Bash(curl *)"] },
    );
    const texts = () => [main, further].map((path) => readFileSync(path, "utf8"));
    const before = texts();
    expect(run("fix", "--write", "--yes", "--allow", "git push").code).not.toBe(0);
    expect(texts()).toEqual(before);
    const { policy } = await read();
    const rule = engineOf(policy)
      .rules(policy)
      .find(({ file }) => file)!;
    expect(() => applyEdits(policy, [removing(rule)])).toThrow(/does not edit/);
    const fixes = (await loadAnalysis()).fixesFor(
      policy,
      { tool: "Bash", input: { command: "git push" } },
      "allow",
    );
    expect(JSON.stringify(fixes)).toContain("which whyask does not edit");
  });

  test("counts in a comparison", async () => {
    const { policy } = await inSubFolder({ allow: ["Bash(git push *)"] }).read();
    const { looser } = (await loadAnalysis()).comparePolicies(
      { ...policy, moreSettings: undefined } as typeof policy,
      policy,
    );
    expect(JSON.stringify(looser)).toContain("git push");
  });

  test("loses its env in a link, and is kept whole in a policy file, which drops what is only this machine's", async () => {
    const { read, write } = inSubFolder({ ask: ["Bash(make)"] });
    write("../.claude.json", {});
    const { policy } = await read();
    const shared = JSON.stringify(CLAUDE_LINK.strip!(policy));
    expect(shared).not.toMatch(new RegExp(`${SECRET}|isHere`));
    expect(JSON.parse(shared).moreSettings[0].text).toContain("Bash(make)");
    const { machine, untrusted, ...context } = policy.context;
    expect([machine?.isHere, untrusted]).toEqual([true, true]);
    expect(readPolicyFile(writePolicyFile(policy))).toEqual({ ...policy, context });
  });

  test("is watched before it exists, as are the drop-ins and the trust", async () => {
    const { read, root, home, main, further } = inSubFolder({});
    const { paths, watched } = await read();
    expect(paths.local).toBe(main);
    expect(watched).toEqual(
      expect.arrayContaining([main, further, join(root, "managed-settings.d"), join(home, ".claude.json")]),
    );
  });
});

describe("trust", () => {
  function project(state?: unknown) {
    const place = scratch();
    place.write(".claude/settings.json", { permissions: { allow: ["Bash(git push *)"] } });
    if (state !== undefined) place.write("../.claude.json", state);
    const check = (...flags: string[]) =>
      place.whyask(["check", "--json", "--mode", "default", ...flags, "git push"]);
    return { ...place, check, decision: (...flags: string[]) => JSON.parse(check(...flags).stdout).decision };
  }

  test("is assumed where Claude Code has never run, and the flags have the last word", () => {
    expect([project().decision(), project({}).decision(), project({}).decision("--trusted")]).toEqual([
      "allow",
      "ask",
      "allow",
    ]);
    expect(project().check("--trusted", "--untrusted").code).toBe(2);
  });

  test("no guarantee rests on a folder being untrusted today", () => {
    const { whyask } = project({});
    const { stdout } = whyask(["audit"]);
    expect(stdout).toContain("through `Bash(git push *)`");
    expect(stdout).toBe(whyask(["audit", "--trusted"]).stdout);
  });

  test.each([
    [`{"key": "${SECRET}" x`],
    [[SECRET]],
    ["null"],
    [{ projects: SECRET }],
    [new Uint8Array([255, 254, 0])],
  ])("the state file %j trusts nothing, and none of it is shown", (state) => {
    const { stdout, stderr } = project(state).check();
    expect(JSON.parse(stdout).decision).toBe("ask");
    expect(stdout + stderr).not.toContain(SECRET);
  });

  test("a state file far past the limit for settings is read", () => {
    const { write, cwd, decision } = project();
    write("../.claude.json", {
      history: "x".repeat(2e7),
      projects: { [cwd]: { hasTrustDialogAccepted: true } },
    });
    expect(decision()).toBe("allow");
  });

  test("a pipe in the place of the state file, a drop-in or a skill is not waited for", () => {
    const { home, root, decision } = project();
    for (const folder of [join(root, "managed-settings.d"), join(home, ".claude/commands")])
      mkdirSync(folder, { recursive: true });
    execFileSync("mkfifo", [
      join(home, ".claude.json"),
      join(root, "managed-settings.d/a.json"),
      join(home, ".claude/commands/a.md"),
    ]);
    expect(decision()).toBe("ask");
  });
});

test("a broken drop-in, or an ask rule from a server, keeps the exception hook from approving", () => {
  const { whyask, write } = scratch();
  write(".claude/settings.json", { permissions: { allow: ["Bash(gh *)"], ask: ["Bash(gh api *)"] } });
  write("policy.json", {
    whyask: 1,
    kind: "claude",
    exceptions: [{ ask: "Bash(gh api *)", except: "Bash(gh api user)" }],
  });
  const input = JSON.stringify({
    hook_event_name: "PermissionRequest",
    tool_name: "Bash",
    tool_input: { command: "gh api user" },
  });
  const answer = () => whyask(["hook", "--policy", "policy.json"], { input }).stdout;
  expect(answer()).toContain("allow");
  write("../../managed-settings.d/a.json", "{");
  expect(answer()).toBe("");
  write("../../managed-settings.d/a.json", {});
  write("../.claude/remote-settings.json", { permissions: { ask: ["Bash(gh *)"] } });
  expect(answer()).toBe("");
  expect(whyask(["check", "ls"]).stdout).toContain("remote-settings.json");
});
