import { describe, expect, it } from "vitest";
import { headlineOf } from "@/lib/analysis/compare/summary";
import { loadAnalysis } from "@/lib/engines/analysers";
import { asTheyStandAndInEachMode, inEachMode, newClaudePolicy, setSettingsText } from "@/lib/engines/claude";
import { plainText } from "@/lib/trace/sentence";
import { scratch } from "./scratch";

const { compareInModes } = await loadAnalysis();

function compare(old, now, source = "project") {
  const [before, after] = [old, now].map((settings) =>
    setSettingsText(
      newClaudePolicy(),
      source,
      typeof settings === "string" ? settings : JSON.stringify(settings),
    ),
  );
  const comparison = compareInModes(inEachMode(before, after));
  return { ...comparison, headline: headlineOf(comparison), why: comparison.doubts.map(plainText).join(" ") };
}

describe("with no mode given", () => {
  it("the files' own mode is judged too", () => {
    const { write, whyask } = scratch();
    const old = write("old.json", { permissions: { defaultMode: "acceptEdits", ask: ["Bash(rm *)"] } });
    const now = write("new.json", { permissions: { defaultMode: "acceptEdits" } });
    const { code, stdout } = whyask(["diff", "--require-proof", old, now]);
    expect(code).toBe(1);
    expect(stdout).toMatch(/`Bash\(rm \*\)` is gone \(in acceptEdits mode\):\n +ask → allow +rm /);
    expect(whyask(["diff", "--require-proof", "--mode", "default", old, now]).code).toBe(0);
  });

  it.each([
    ["bypassPermissions", "allow"],
    ["auto", "classifier"],
  ])("so is %s mode, which the files could set as the user's", (defaultMode, after) => {
    const { looser } = compare(
      { permissions: { defaultMode, ask: ["Bash(curl *)"] } },
      { permissions: { defaultMode } },
    );
    expect(looser).toContainEqual(expect.objectContaining({ before: "ask", after, mode: defaultMode }));
  });

  it("a proof says when it leaves out the mode that a terminal starts in", () => {
    const scopeUnder = (permissions) => plainText(compare({ permissions }, { permissions }).scope);
    expect(scopeUnder({})).toContain("does not cover other modes (a terminal starts in auto mode),");
    expect(scopeUnder({ defaultMode: "default" })).toContain("does not cover other modes,");
  });

  it("a proof names both modes", () => {
    const permissions = { defaultMode: "acceptEdits" };
    const { proved, scope } = compare(
      { permissions },
      { permissions: { ...permissions, ask: ["Bash(x *)"] } },
    );
    expect(proved).toBe(true);
    expect(plainText(scope)).toContain("in default and acceptEdits mode");
  });

  it.each([
    [undefined, "acceptEdits", "project", "from `default` to `acceptEdits`"],
    ["acceptEdits", "bypassPermissions", "user", "from `acceptEdits` to `bypassPermissions`"],
    ["default", "bypassPermissions", "project", "from `default` to `bypassPermissions`"],
    ["default", undefined, "user", "a terminal starts in changes from `default` to `auto`"],
  ])("a change from %s to %s in %s settings is reported", (was, is, source, words) => {
    const { proved, why } = compare(
      { permissions: { defaultMode: was } },
      { permissions: { defaultMode: is } },
      source,
    );
    expect(proved).toBe(false);
    expect(why).toContain(words);
  });

  it("a stricter mode is proved, and listed", () => {
    const { headline, stricter } = compare(
      { permissions: { defaultMode: "acceptEdits" } },
      { permissions: { defaultMode: "default" } },
    );
    expect(headline).toMatch(/^Proved/);
    expect(plainText(stricter[0].reason)).toBe("The mode changes from `acceptEdits` to `default`");
  });
});

describe("two policies of the dashboard", () => {
  function compareIn(mode, ...permissions) {
    const blank = newClaudePolicy();
    const [before, after] = permissions.map((permissions) =>
      setSettingsText(
        { ...blank, context: { ...blank.context, mode } },
        "project",
        JSON.stringify({ permissions }),
      ),
    );
    return [
      compareInModes(asTheyStandAndInEachMode(before, after)),
      compareInModes(inEachMode(before, after)),
    ];
  }

  it.each([
    ["auto", {}, { allow: ["Bash(python *)"] }, "default"],
    [
      "default",
      { defaultMode: "acceptEdits", ask: ["Bash(rm *)"] },
      { defaultMode: "acceptEdits" },
      "acceptEdits",
    ],
  ])("in %s mode, %j to %j is looser in %s mode", (mode, old, now, shownIn) => {
    const [asTheyStand, asFiles] = compareIn(mode, old, now);
    expect(asTheyStand.looser).toContainEqual(expect.objectContaining({ after: "allow", mode: shownIn }));
    expect(asFiles.looser).toContainEqual(expect.objectContaining({ after: "allow" }));
  });

  it("have a proof that names each mode once, and all that any of them leaves out", () => {
    const [{ proved, scope }] = compareIn(undefined, {}, { deny: ["Bash(x *)"] });
    expect(proved).toBe(true);
    expect(plainText(scope)).toMatch(/in auto and default mode.*read-only command/);
  });
});

describe("the whole file is compared", () => {
  const hook = [{ hooks: [{ type: "command", command: "./start.sh" }] }];
  it.each([
    [{}, { hooks: { SessionStart: hook } }, "The SessionStart hook"],
    [{ hooks: { Stop: hook } }, {}, "The Stop hook"],
    [{}, { env: { ANTHROPIC_BASE_URL: "https://proxy.example" } }, "`env.ANTHROPIC_BASE_URL`"],
    [{}, { enableAllProjectMcpServers: true }, "`enableAllProjectMcpServers`"],
    [{ sandbox: { filesystem: { denyRead: ["~/.ssh"] } } }, { sandbox: {} }, "`sandbox.filesystem.denyRead`"],
    [{}, { sandbox: { network: { allowedDomains: ["*"] } } }, "`sandbox.network.allowedDomains`"],
    [{}, { keyOfTheNextRelease: 1 }, "`keyOfTheNextRelease`"],
    [{}, { "permissions.allow": [] }, "`permissions.allow`"],
    [{}, { cleanupPeriodDays: 0 }, "cannot load"],
    [{}, { statusLine: { type: "command", command: "./status.sh" } }, "`statusLine.command`"],
    ['{"model": "a",}', '{"env": {"A": "1"},}', "cannot load"],
  ])("%j to %j is not proved", (old, now, subject) => {
    const { headline, why } = compare(old, now);
    expect(headline).toMatch(/^Not proved/);
    expect(why).toContain(subject);
  });

  it("harmless keys and the order of keys leave a proof standing", () => {
    const old = { env: { A: "1", B: "2" }, hooks: { Stop: hook }, model: "one" };
    const now = {
      model: "two",
      cleanupPeriodDays: 30,
      hooks: { Stop: hook },
      env: { B: "2", A: "1" },
      permissions: {},
    };
    expect(compare(old, now).headline).toMatch(/^Proved/);
  });
});

it("a PowerShell rule is compared as it is matched, with the cmdlet for its alias", () => {
  const denying = (rule) => ({ permissions: { allow: ["PowerShell"], deny: [`PowerShell(${rule})`] } });
  expect(compare(denying("rm *"), denying("rm*")).looser[0]).toMatchObject({
    before: "deny",
    after: "allow",
  });
  expect(compare(denying("rm *"), denying("Remove-Item *")).headline).toMatch(/^Proved/);
});

it("a file that is not settings gets exit 2 and the cause", () => {
  const { write, whyask } = scratch();
  const text = JSON.stringify({ permissions: { deny: ["Bash(rm *)"] } });
  const fine = write("fine.json", text);
  const manifest = write("package.json", { name: "app", version: "1.0.0" });
  const policy = write("policy.json", { whyask: 1, kind: "claude" });
  for (const [args, cause] of [
    [["diff", write("wide.json", Buffer.from(`\uFEFF${text}`, "utf16le")), fine], "UTF-16"],
    [["diff", fine, write("bare.json", Buffer.from(text, "utf16le"))], "UTF-16"],
    [["diff", manifest, manifest], 'not a Claude Code settings file: it has "name", "version"'],
    [["diff", write("a.md", "# Notes\n{}"), fine], "not a JSON object"],
    [["check", "--project", policy, "ls"], "is a policy file"],
    [["lint", "--user", manifest], "not a Claude Code settings file"],
  ]) {
    const { code, stdout, stderr } = whyask(args);
    expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
    expect(stderr).toContain(cause);
  }
});
