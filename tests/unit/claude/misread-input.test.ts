import fc from "fast-check";
import ignore from "ignore";
import { describe, expect, it } from "vitest";
import { choicesFor, newRecipe, ruleOf } from "@/components/engines/claude/builder/recipe";
import { loadAnalysis } from "@/lib/engines/analysers";
import { applyEdits } from "@/lib/engines/writers";
import { splitCommands } from "@/lib/shell/bash/split";
import { traceOf } from "@/lib/store/decide";
import { bashCall, callOf } from "@/lib/trace/call";
import { plainText } from "@/lib/trace/sentence";
import { bash, decisionOf, policyOf } from "../analysis/policies";
import { scratch } from "../cli/scratch";

const { findingsOf, fixesFor } = await loadAnalysis();
const allFindings = (policy) => findingsOf(policy).flatMap(({ findings }) => findings);

function built(answers, { list = "deny", mode = "default" } = {}) {
  const policy = policyOf({}, { context: { mode } });
  const [recipe, place] = [
    { ...newRecipe(), ...answers },
    { list, source: "project", context: policy.context },
  ];
  return ruleOf(recipe, choicesFor(recipe.call, place), policy, place);
}

describe("the builder", () => {
  it.each([
    ["~/.ssh/**", "cwd", "Read(~/.ssh/**)", "/home/dev/.ssh/id_rsa"],
    ["$HOME/.ssh/**", "root", "Read(~/.ssh/**)", "/home/dev/.ssh/id_rsa"],
    ['"~/My Files/**"', "cwd", "Read(~/My Files/**)", "/home/dev/My Files/a"],
    ["/etc/passwd", "cwd", "Read(//etc/passwd)", "/etc/passwd"],
    ["/etc/passwd", "source", "Read(//etc/passwd)", "/etc/passwd"],
    ["/data/keys", "cwd", "Read(//data/keys)", "/data/keys/a"],
    ["../other/.env", "cwd", "Read(//home/dev/other/.env)", "/home/dev/other/.env"],
    ["/home/dev/project/.env", "cwd", "Read(.env)", "/home/dev/project/.env"],
    ["/src/**", "source", "Read(/src/**)", "/home/dev/project/src/a"],
    ["C:\\Users\\dev\\keys", "cwd", "Read(//c/Users/dev/keys)", "C:\\Users\\dev\\keys\\a"],
  ])("denies %s, typed under the anchor %s", (path, anchor, rule, file) => {
    expect(built({ form: "path", path, anchor })).toBe(rule);
    expect(decisionOf(policyOf({ deny: [rule] }), callOf("Read", file))).toBe("deny");
  });

  it.each(["$ npm test", "% npm test", "❯ npm test", "dev@box:~/app$ npm test"])("reads %s", (typed) => {
    expect(built({ call: bashCall(typed) })).toBe("Bash(npm test *)");
  });

  it.each([
    { form: "mcp", server: "mcp__github__create_issue" },
    { form: "mcp", server: "github", serverTool: "mcp__github__create_issue" },
    { call: bashCall("mcp__github__create_issue") },
  ])("takes a whole MCP tool name: %j", (answers) => {
    expect(built(answers)).toBe("mcp__github__create_issue");
  });

  it.each(["default", "auto"])("preselects a rule that works in %s mode", (mode) => {
    const rule = built({ call: bashCall("npm run build") }, { list: "allow", mode });
    expect(decisionOf(policyOf({ allow: [rule] }, { context: { mode } }), "npm run build")).toBe("allow");
  });
});

describe("a typed call that no agent would send", () => {
  it.each([
    ["WebFetch", "docs.acme.com/page", "not a whole URL"],
    ["WebFetch", "localhost:3000", "not a whole URL"],
    ["Read", " .env", "space"],
    ["Edit", ".env ", "space"],
    ["Read", "", "needs the path"],
    ["Bash", "$ rm -r src", "prompt sign"],
  ])("gets the cause and no verdict: %s %j", (tool, subject, cause) => {
    expect(traceOf(policyOf({}), callOf(tool, subject))).toEqual({ problem: expect.stringContaining(cause) });
  });

  it("is refused by check too, which prints control characters as escapes", () => {
    const { whyask } = scratch();
    expect(whyask(["check", "--tool", "WebFetch", "docs.acme.com"])).toMatchObject({ code: 2, stdout: "" });
    const command = "echo \u009b2J \u202e \u{e0041}";
    const { stdout } = whyask(["check", "--json", command]);
    expect(stdout).not.toMatch(/[\u009b\u202e\u{e0041}]/u);
    expect(JSON.parse(stdout).trace.call.input.command).toBe(command);
  });
});

it.each([
  [["echo it's here", "ls", "git commit -m 'a b'", "sudo reboot"]],
  [["echo it's", "sudo reboot", "echo don't"]],
  [['echo "open', "git commit -m 'one\ntwo'", "cat <<EOF\nit's\nEOF", "ls"]],
  [["python3 -c'\nprint(1)\n'", "ls"]],
])("a stray quote in a list spoils no other line: %j", (commands) => {
  expect(splitCommands(commands.join("\n"))).toEqual(commands);
});

describe("findings", () => {
  it.each([
    ["git *", "git push --force *"],
    ["git *", "git reset --hard"],
    ["git *", "git clean -fd *"],
    ["git *", "git branch -D:*"],
    ["rm *", "rm -rf *"],
    ["gh *", "gh api * -f *"],
    ["npm *", "npm install *"],
  ])("under %s, covering the spellings of %s leaves one finding fewer", (allow, ask) => {
    const policy = policyOf({ allow: bash(allow), ask: bash(ask) });
    const before = allFindings(policy);
    const { fix } = before.find(({ code }) => code === "bypassable");
    expect(allFindings(applyEdits(policy, fix.edits))).toHaveLength(before.length - 1);
  });

  it.each([
    ["git push * :*", "A final `:*` is not a colon"],
    ["git status ", "just before the closing parenthesis"],
    [" ls:*", "just after the opening parenthesis"],
  ])("say where the space is in %j", (pattern, words) => {
    expect(plainText(allFindings(policyOf({ deny: bash(pattern) }))[0].message)).toContain(words);
  });

  it("a plainer spelling names all that was changed", () => {
    const policy = policyOf({ allow: bash("npm test *") });
    expect(fixesFor(policy, bashCall("npm test -- $FILE > /etc/log"), "allow").spelling.how).toMatch(
      /literal values and without its redirects/,
    );
  });
});

describe("a path rule with many globstars", () => {
  const isDenied = (rules, path) =>
    decisionOf(policyOf({ deny: rules.map((rule) => `Read(${rule})`) }), callOf("Read", path)) === "deny";

  it("gets an answer", () => {
    const [glob, folders] = [`${"**/a/".repeat(12)}b`, "a/".repeat(30)];
    expect(isDenied([glob], `${folders}b`)).toBe(true);
    expect(isDenied([glob], `${folders}c/ab`)).toBe(false);
    expect(isDenied(["b", `!${glob}`], `${folders}c/b`)).toBe(true);
  });

  it("matches what the library matches", () => {
    const segment = fc.constantFrom("**", "**", "**", "a", "b", "*", "a*", "[ab]", "a**", "***");
    const glob = fc
      .tuple(fc.array(segment, { minLength: 4, maxLength: 8 }), fc.constantFrom("/a", "/b/", "/*"))
      .map(([segments, end]) => segments.join("/") + end);
    const path = fc
      .array(fc.constantFrom("a", "b", "ab", "c"), { minLength: 1, maxLength: 8 })
      .map((names) => names.join("/"));
    const property = fc.property(glob, path, (glob, path) => {
      expect(isDenied([glob], path)).toBe(ignore().add(glob).ignores(path));
    });
    fc.assert(property, { seed: 11, numRuns: 1500 });
  });
});
