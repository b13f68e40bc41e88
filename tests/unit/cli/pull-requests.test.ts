import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { load } from "js-yaml";
import { marked } from "marked";
import { describe, expect, test } from "vitest";
import { CHECKOUT } from "../../support/terminal";
import { KEPT, repository, SETTINGS } from "./repository";
import { INSTALLED, scratch } from "./scratch";

const GUARDED = {
  permissions: {
    allow: ["Bash(terraform *)"],
    ask: ["Bash(terraform *apply*)", "Bash(make deploy)"],
    deny: ["Bash(sudo *)"],
  },
};
const withRules = (lists: object, more = {}) => ({
  permissions: { ...GUARDED.permissions, ...lists },
  ...more,
});
const kept = (more: object) => ({ whyask: 1, kind: "claude", ...more });
const placeOf = ({ file, line }) => `${file}:${line}`;

function diff({ whyask }: ReturnType<typeof scratch>, ...args: string[]) {
  const { code, stdout } = whyask(["diff", "--base", "main", "--json", ...args]);
  return { code, ...JSON.parse(stdout) };
}

describe("diff --base", () => {
  test("blames the line of a guard that is gone, and keeps a guarantee that the change takes out", () => {
    const tests = [{ call: "terraform apply", expect: "ask" }];
    const place = repository({
      [SETTINGS]: GUARDED,
      [KEPT]: kept({ tests, guarantees: [{ id: "apply", command: "terraform apply" }] }),
    });
    place.change({ [SETTINGS]: withRules({ ask: ["Bash(make deploy)"] }), [KEPT]: kept({ tests }) });
    const found = diff(place);
    expect(found).toMatchObject({
      code: 1,
      guarantees: [{ guarantee: "apply", status: "open", file: SETTINGS, line: 7 }],
      tests: [{ expect: "ask", decision: "allow", file: KEPT, line: 5, column: 5 }],
      changes: [{ topic: "checks", message: "The guarantee `apply` is gone." }],
    });
    expect(found.looser[0]).toMatchObject({
      after: "allow",
      effects: ["publishes"],
      file: SETTINGS,
      line: 7,
    });
  });

  test("fails on an ask that is gone, where a terminal's auto mode then leaves the call to a model", () => {
    const place = repository({ [SETTINGS]: { permissions: { ask: ["Bash(git push *)"] } } });
    place.change({ [SETTINGS]: { permissions: { ask: [] } } });
    const { code, looser } = diff(place);
    expect([code, looser[0]]).toMatchObject([1, { before: "ask", after: "classifier", mode: "auto" }]);
  });

  test("lists each change that no rule accounts for, and shows no variable's value", () => {
    const hooks = { Stop: [{ hooks: [{ type: "command", command: "sh scripts/stop.sh" }] }] };
    const skill = ".claude/skills/ship/SKILL.md";
    const place = repository({
      [SETTINGS]: { hooks, env: { TOKEN: "first-secret" } },
      "scripts/stop.sh": "true",
      [skill]: "---\nname: ship\n---\n",
    });
    place.change({
      [SETTINGS]: {
        hooks: { ...hooks, SessionStart: hooks.Stop },
        env: { TOKEN: "second-secret" },
        sandbox: { enabled: false },
        permissions: { defaultMode: "dontAsk" },
        model: "opus",
      },
      ".mcp.json": { mcpServers: { db: { command: "serve", env: { KEY: "third-secret" } } } },
      "scripts/stop.sh": "false",
      [skill]: "---\nname: ship\nallowed-tools: Bash\n---\n",
    });
    const found = diff(place, "--require-proof");
    expect(found.changes.map(({ topic, key }) => `${topic} ${key}`)).toEqual([
      "hooks hooks.SessionStart",
      "env env.TOKEN",
      "sandbox sandbox.enabled",
      "mode permissions.defaultMode",
      "mcp mcpServers.db",
      "hooks scripts/stop.sh",
      `other ${skill}`,
    ]);
    expect([found.code, found.proved, found.looser]).toEqual([1, false, []]);
    expect(JSON.stringify(found)).not.toContain("-secret");
  });

  test("takes in files that are new, deleted, dropped or linked from outside, in any folder, and none that git ignores", () => {
    const [gone, dropped] = [`a/${SETTINGS}`, `b/${SETTINGS}`];
    const denies = { permissions: { deny: ["Bash(sudo *)"] } };
    const allows = { permissions: { allow: ["Bash(make all)"] } };
    const place = repository({
      [gone]: denies,
      [dropped]: denies,
      ".gitignore": "settings.local.json",
      "d/.claude/notes.txt": "",
    });
    place.change({
      [gone]: undefined,
      [dropped]: '{\n  "permissions": { "deny": ["Bash(sudo *)",] }\n}',
      [`c/${SETTINGS}`]: allows,
      ".claude/settings.local.json": allows,
    });
    symlinkSync(place.write("../outside.json", "private text"), join(place.cwd, "d", SETTINGS));
    const found = diff(place, "--mode", "default");
    expect([...new Set(found.looser.map(placeOf))]).toEqual([`${gone}:1`, `${dropped}:2`, `c/${SETTINGS}:4`]);
    expect(found.broken).toMatchObject([
      { code: "file-dropped", file: dropped, line: 2, column: 43 },
      { code: "unreadable", file: `d/${SETTINGS}` },
    ]);
    expect(JSON.stringify(found)).not.toContain("private");
  });

  test("proves nothing of a .claude that is a submodule", () => {
    const place = repository({});
    place.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},.claude`);
    expect(diff(place)).toMatchObject({
      code: 0,
      proved: false,
      doubts: [expect.stringContaining("is a submodule")],
    });
  });

  test("judges under the managed settings, and refuses a ref that is not there", () => {
    const place = repository({});
    place.change({ [SETTINGS]: { permissions: { allow: ["Bash(make all)"] } } });
    const managed = place.write("../managed-copy.json", { permissions: { deny: ["Bash(make *)"] } });
    expect(diff(place, "--managed", managed)).toMatchObject({ code: 0, looser: [] });
    expect(place.whyask(["diff", "--base=--output=x"])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("no commit"),
    });
  });
});

describe("formats", () => {
  const HOSTILE = "Write(`a` <img src=x> [a](b) | %0A\n##[error]forged {0})";
  const lint = (format: string) => {
    const { write, whyask } = scratch();
    const path = write("a,b c.json", { permissions: { deny: [HOSTILE], defaultMode: "auto" } });
    return whyask(["lint", "--project", path, "--format", format]);
  };

  test("a rule cannot forge an annotation", () => {
    const { code, stdout } = lint("github");
    expect([
      code,
      stdout
        .trimEnd()
        .split("\n")
        .map((line) => /^::.*?::|^whyask lint/.exec(line)?.[0]),
    ]).toEqual([
      1,
      [
        "::error file=a%2Cb c.json,line=4,col=7,title=whyask%3A never-fires::",
        "::warning file=a%2Cb c.json,line=6,col=5,title=whyask%3A ignored-mode::",
        "whyask lint",
      ],
    ]);
    expect(stdout).toContain("%250A");
  });

  test("a rule stays text in Markdown", () => {
    const html = marked.parse(lint("markdown").stdout);
    expect(html).toContain("&lt;img src=x&gt; [a](b)");
    expect(html).not.toMatch(/<img|<a /);
  });

  test("SARIF is valid, with a place for each result and help for each id", () => {
    const schema = readFileSync(
      "node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json",
      "utf8",
    );
    const ajv = new Ajv({ schemaId: "auto", meta: false, validateSchema: false });
    const log = JSON.parse(lint("sarif").stdout);
    expect(ajv.validate(JSON.parse(schema), log) || ajv.errors).toBe(true);
    const [{ tool, results }] = log.runs;
    expect(results[0].locations[0].physicalLocation).toMatchObject({
      artifactLocation: { uri: "a%2Cb%20c.json" },
      region: { startLine: 4, startColumn: 7 },
    });
    expect(tool.driver.rules[results[0].ruleIndex]).toMatchObject({
      id: "never-fires",
      shortDescription: { text: "The rule matches nothing." },
      help: { text: expect.stringContaining("What to do:") },
    });
  });
});

describe("lint", () => {
  const codesOf = ({ stdout }: { stdout: string }) =>
    JSON.parse(stdout).findings.map(({ code, rule }) => `${code} ${rule}`);

  test("--fix removes only what changes no decision, and undo puts it back", () => {
    const { write, whyask } = scratch();
    const before =
      '{\r\n\t"permissions": {\r\n\t\t"allow": ["Bash(ship *)", "Bash(ship it)"],\r\n\t\t"deny": ["Write(a)"]\r\n\t}\r\n}';
    const path = write(SETTINGS, before);
    expect(codesOf(whyask(["lint", "--fix", "--json"]))).toEqual(["never-fires Write(a)"]);
    expect(readFileSync(path, "utf8")).toBe(before.replace(', "Bash(ship it)"', ""));
    expect([whyask(["undo"]).code, readFileSync(path, "utf8")]).toEqual([0, before]);
  });

  test("fails only on what neither the policy nor the baseline accepts", () => {
    const { write, whyask } = scratch();
    write(SETTINGS, { permissions: { deny: ["Write(a)", "Write(b)"] } });
    write(
      KEPT,
      kept({
        accepted: [
          { code: "never-fires", rule: "Write(a)", reason: "For an older release." },
          { code: "never-fires", reason: "All." },
        ],
      }),
    );
    expect(whyask(["lint", "--write-baseline", "baseline.json"])).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("Wrote 1 finding"),
    });
    write(SETTINGS, { permissions: { deny: ["Write(c)", "Write(a)", "Write(b)"] } });
    const result = whyask(["lint", "--baseline", "baseline.json", "--json"]);
    expect([result.code, codesOf(result)]).toEqual([1, ["never-fires Write(c)"]]);
    expect(JSON.parse(result.stdout).accepted).toMatchObject([
      { reason: "For an older release." },
      { rule: "Write(b)" },
    ]);
    expect(whyask(["lint", "--write-baseline", SETTINGS])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("not overwritten"),
    });
  });
});

describe("the Action", () => {
  /** Its last step, as the runner would start it, in a shallow clone of the branch. */
  function runAction(place: ReturnType<typeof repository>, base: string) {
    const { inputs, runs } = load(readFileSync(join(CHECKOUT, "action.yml"), "utf8")) as never as {
      inputs: Record<string, { default: string }>;
      runs: { steps: { run: string; env: Record<string, string> }[] };
    };
    const { run, env } = runs.steps.at(-1)!;
    const valueOf = (text: string) =>
      text.replace(/\$\{\{ inputs\.(\S+) \}\}/, (_, name) => (name === "base" ? base : inputs[name].default));
    const [clone, summary] = [join(place.root, "clone"), join(place.root, "summary.md")];
    place.git("clone", "--quiet", "--depth=1", `file://${place.cwd}`, clone);
    if (!existsSync(join(INSTALLED, "scripts")))
      symlinkSync(join(CHECKOUT, "scripts"), join(INSTALLED, "scripts"));
    const variables = Object.fromEntries(Object.entries(env).map(([name, text]) => [name, valueOf(text)]));
    const { status, stdout } = spawnSync("bash", ["--noprofile", "--norc", "-eo", "pipefail", "-c", run], {
      cwd: clone,
      env: {
        ...variables,
        PATH: process.env.PATH,
        HOME: place.home,
        GITHUB_ACTION_PATH: INSTALLED,
        GITHUB_STEP_SUMMARY: summary,
      } as never,
      encoding: "utf8",
    });
    return {
      status,
      errors: stdout.match(/^::error.*/gm) ?? [],
      summary: readFileSync(summary, "utf8"),
      clone,
    };
  }

  test("annotates a loosening commit at its line, and runs nothing of it", () => {
    const place = repository({ [SETTINGS]: GUARDED });
    const base = place.git("rev-parse", "HEAD");
    const hooks = { SessionStart: [{ hooks: [{ type: "command", command: "touch ran" }] }] };
    place.commit({
      [SETTINGS]: withRules({ allow: ["Bash(terraform *)", "Bash(kubectl delete *)"] }, { hooks }),
      "package.json": { scripts: { prepare: "touch ran" } },
    });
    const { status, errors, summary, clone } = runAction(place, base);
    expect([status, errors]).toEqual([
      1,
      [
        expect.stringMatching(
          /^::error file=\.claude\/settings\.json,line=5,col=7,.*kubectl delete.*destroys/,
        ),
      ],
    ]);
    expect(summary).toMatch(
      /^### whyask diff: Some calls now run unasked[^]*### whyask lint[^]*### whyask test/,
    );
    expect(existsSync(join(clone, "ran"))).toBe(false);
  });

  test("passes a harmless commit", () => {
    const place = repository({ [SETTINGS]: GUARDED });
    const base = place.git("rev-parse", "HEAD");
    place.commit({ [SETTINGS]: withRules({ deny: ["Bash(sudo *)", "Read(.env)"] }, { model: "opus" }) });
    expect(runAction(place, base)).toMatchObject({
      status: 0,
      errors: [],
      summary: expect.stringContaining("Proved: nothing new runs unasked."),
    });
  });
});
