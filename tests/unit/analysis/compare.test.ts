import { describe, expect, it } from "vitest";
import { headlineOf } from "@/lib/analysis/compare/summary";
import { loadAnalysis } from "@/lib/engines/analysers";
import { expandTemplate } from "@/lib/policy/template";
import { describeCall } from "@/lib/trace/call";
import { plainText } from "@/lib/trace/sentence";
import { bash, harnessOf, policyOf, testOf } from "./policies";

const { comparePolicies } = await loadAnalysis();

const compare = (before, after, options) =>
  comparePolicies(policyOf(before, options), policyOf(after, options));
const lines = (shifts) =>
  shifts.map(({ call, before, after }) => `${before} → ${after}: ${describeCall(call)}`);
const PROVED = "Proved: nothing new runs unasked.";

it("anchoring the gh api ask shows, unprompted, that a flag before the endpoint now runs", () => {
  const allow = bash("gh api:*");
  const anchored = expandTemplate("Bash(gh api {,/}{repos,orgs,user,gists,graphql,markdown}* {-f,-F} *)");
  const { looser, stricter, proved } = compare(
    { allow, ask: bash("gh api * -f *", "gh api * -F *") },
    { allow, ask: anchored },
  );
  expect(lines(looser).slice(0, 2)).toEqual([
    "ask → allow: gh api -X POST repos/acme/site/issues -f title=Hello",
    "ask → allow: gh api --silent repos/acme/site/issues -f title=Hello",
  ]);
  expect(plainText(looser[0].reason)).toBe("The ask rule `Bash(gh api * -f *)` is gone");
  expect([stricter, proved]).toEqual([[], true]);
});

it("a call is put down to the rule that lets it run, and not to one that went at the same time", () => {
  const settings = { user: '{"sandbox": {"enabled": true, "autoAllowBashIfSandboxed": false}}' };
  const { looser } = compare({ ask: bash("git push *") }, { allow: bash("docker *") }, { settings });
  const blamed = looser.filter(({ call }) => !describeCall(call).includes("git push"));
  expect(new Set(blamed.map(({ reason }) => plainText(reason)))).toEqual(
    new Set(["The allow rule `Bash(docker *)` is new"]),
  );
});

it("examples come from the policy's tests first, and are built from the pattern last", () => {
  const tests = [testOf("ask", "git push upstream release")];
  expect(lines(compare({}, { allow: bash("git push *") }, { tests }).looser)[0]).toBe(
    "ask → allow: git push upstream release",
  );
  expect(lines(compare({}, { allow: bash("zork build * --fast") }).looser)).toEqual([
    "ask → allow: zork build example --fast",
  ]);
});

it.each([
  [
    "the same rules, respelt and reordered",
    { allow: bash("make:*", "just *") },
    { allow: bash("just:*", "make *") },
  ],
  ["a narrower allow", { allow: bash("make *") }, { allow: bash("make test", "make lint *") }],
  ["patterns in place of the whole tool", { allow: ["Bash"] }, { allow: bash("make *") }],
  [
    "a new deny",
    { allow: bash("git *") },
    { allow: bash("git *"), deny: ["Bash(git push *)", "Read(*.pem)"] },
  ],
  ["an ask that becomes a deny", { ask: bash("rm *") }, { deny: bash("rm *") }],
  ["an allow that an ask shadows", { ask: bash("gh *") }, { ask: bash("gh *"), allow: bash("gh pr view *") }],
  [
    "a lost ask that no allow meets",
    { allow: bash("git add *"), ask: bash("git push *") },
    { allow: bash("git add *") },
  ],
  [
    "an ask narrowed to where the allow is",
    { allow: bash("t a*"), ask: bash("t * -f *") },
    { allow: bash("t a*"), ask: bash("t a* -f *") },
  ],
  ["a narrower folder", { allow: ["Read(~/notes/**)"] }, { allow: ["Read(~/notes/work/*.md)"] }],
  ["one tool of a server", { allow: ["mcp__db"] }, { allow: ["mcp__db__query"] }],
])("%s is proved to loosen nothing", (_, before, after) => {
  expect(headlineOf(compare(before, after))).toBe(PROVED);
});

it.each([
  ["a lost ask over a read-only command", { ask: bash("git status *") }, {}, "ask → allow: git status"],
  ["a deny that becomes an ask", { deny: bash("zork *") }, { ask: bash("zork *") }, "deny → ask: zork"],
  [
    "an exact ask under a prefix deny",
    { deny: bash("zork *") },
    { deny: bash("zork *"), ask: bash("zork now") },
    "deny → ask: zork now",
  ],
  [
    "an exact ask behind a denied wrapper",
    { deny: bash("sudo *") },
    { deny: bash("sudo *"), ask: bash("zork now") },
    "deny → ask: sudo zork now",
  ],
  [
    "a lost ask behind an allowed wrapper",
    { allow: bash("sudo *"), ask: bash("zork *") },
    { allow: bash("sudo *") },
    "ask → allow: sudo zork",
  ],
  [
    "an exact allow for what no wildcard vouches for",
    { allow: bash("find *") },
    { allow: bash("find *", "find . -delete") },
    "ask → allow: find . -delete",
  ],
  [
    "an ask that hides a line from its deny",
    { deny: bash("zork * | bash") },
    { deny: bash("zork * | bash"), ask: bash("zork *") },
    "deny → ask: zork example | bash",
  ],
  [
    "a lost path deny",
    { deny: ["Read(private.txt)"] },
    {},
    "deny → allow: Read /home/dev/project/private.txt",
  ],
  [
    "a new domain",
    {},
    { allow: ["WebFetch(domain:example.org)"] },
    "ask → allow: WebFetch https://example.org/page",
  ],
  [
    "a lost allow under the whole tool",
    { allow: ["Bash", "Bash(zork *)"] },
    { allow: ["Bash"] },
    "ask → allow: zork &",
  ],
  ["a new directory", {}, { additionalDirectories: ["/srv"] }, "ask → allow: Read /srv/notes.txt"],
  [
    "a trailing comma that drops the denies",
    { deny: bash("zork *") },
    '{"permissions": {"deny": ["Bash(zork *)",]}}',
    "deny → ask: zork",
  ],
])("%s is looser, and the reverse is stricter", (_, before, after, line) => {
  expect(lines(compare(before, after).looser)).toContain(line);
  expect(lines(compare(after, before).stricter)).toContain(line.replace(/^(\w+) → (\w+)/, "$2 → $1"));
});

it("in auto mode, a lost ask goes to the classifier", () => {
  expect(lines(compare({ ask: bash("zork *") }, {}, { context: { mode: "auto" } }).looser)).toEqual([
    "ask → classifier: zork",
  ]);
});

it("an exception counts", () => {
  const before = policyOf({ allow: bash("gh api *"), ask: bash("gh api * -f *") });
  const after = { ...before, exceptions: [{ ask: "Bash(gh api * -f *)", except: "Bash(gh api -X GET *)" }] };
  expect(lines(comparePolicies(before, after).looser)).toContain(
    "ask → allow: gh api -X GET search/issues -f q=bug",
  );
  expect(headlineOf(comparePolicies(after, before))).toBe(PROVED);
});

it.each([
  [
    "path globs that may overlap",
    { deny: ["Read(*.pem)"] },
    { deny: ["Read(*.pe?)"] },
    "path globs that may overlap",
  ],
  [
    "a mode that the comparison overrides",
    {},
    { defaultMode: "acceptEdits" },
    "from `default` to `acceptEdits`",
  ],
  [
    "another hook",
    {},
    '{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "x"}]}]}}',
    "hooks are never run",
  ],
])("%s: not proved, with the reason", (_, before, after, reason) => {
  const comparison = compare(before, after);
  expect(headlineOf(comparison)).toMatch(/^Not proved/);
  expect(comparison.doubts.map(plainText).join()).toContain(reason);
});

it("a search that reaches its budget proves nothing", () => {
  const [allow, ask] = [`t${" * a".repeat(30)} *`, `t${" * b".repeat(30)} *`];
  const { proved, doubts } = compare(
    { allow: bash(allow), ask: bash(ask, "t *a*") },
    { allow: bash(allow), ask: bash("t *a*") },
  );
  expect([proved, doubts.map(plainText)]).toEqual([false, ["The search reached its budget."]]);
});

describe("harness policies", () => {
  const compareHarness = (before, after) => comparePolicies(harnessOf(before), harnessOf(after));

  it("fewer allows and a stricter mode are proved to loosen nothing", () => {
    expect(
      headlineOf(compareHarness({ allowlist: ["^make"], mode: "auto-accept" }, { safeCommands: ["ls -la"] })),
    ).toBe(PROVED);
  });

  it("a changed regex gets an example, and is never proved", () => {
    const { looser, proved } = compareHarness({}, { allowlist: [String.raw`^zork\s+(build|test)\b`] });
    expect([lines(looser), proved]).toEqual([["ask → allow: zork build"], false]);
    expect(headlineOf(compareHarness({ allowlist: ["^make"] }, { allowlist: ["^make test"] }))).toMatch(
      /^Not proved/,
    );
  });

  it("policies of different kinds are compared by samples only", () => {
    const { looser, proved } = comparePolicies(harnessOf({}), policyOf({}));
    expect(lines(looser)).toContain("deny → ask: git push");
    expect(proved).toBe(false);
  });
});
