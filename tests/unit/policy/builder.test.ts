import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_CONTEXT } from "@/lib/engines/claude/context";
import { ruleChoices } from "@/lib/engines/claude/suggest/rules";
import { describeRule, resolvedPathOf } from "@/lib/engines/claude/builder/describe";
import { samplesOf } from "@/lib/engines/claude/builder/samples";
import { domainRule, mcpRule, pathAnchors, pathRule } from "@/lib/engines/claude/builder/spell";
import { bashCall, callOf, describeCall } from "@/lib/trace/call";
import { plainText } from "@/lib/trace/sentence";
import { SEEDED } from "./policies";

const ALLOW = { list: "allow", source: "project", context: DEFAULT_CONTEXT } as const;
const DENY = { ...ALLOW, list: "deny" } as const;

test.each([
  [
    bashCall("git push origin"),
    [["Bash(git *)", "Bash(git push *)", "Bash(git push origin *)", "Bash(git push origin)"]],
  ],
  [
    bashCall("make && jq '.a | length'"),
    [
      ["Bash(make *)", "Bash(make)"],
      ["Bash(jq *)", "Bash(jq '.a | length')"],
    ],
  ],
  [bashCall("timeout 30 make"), [["Bash(make *)", "Bash(timeout 30 make)"]]],
  [
    callOf("Write", "/home/dev/project/src/a.ts"),
    [["Edit(/src/**)", "Edit(/src/**/*.ts)", "Edit(/src/a.ts)"]],
  ],
  [callOf("Read", "~/notes/todo"), [["Read(~/notes/**)", "Read(~/notes/todo)"]]],
  [callOf("Read", "/etc/hosts"), [["Read(//etc/**)", "Read(//etc/hosts)"]]],
  [
    callOf("WebFetch", "https://docs.acme.dev/a"),
    [["WebFetch", "WebFetch(domain:*.acme.dev)", "WebFetch(domain:docs.acme.dev)"]],
  ],
  [callOf("mcp__github__get_issue", ""), [["mcp__github__*", "mcp__github__get_issue"]]],
  [bashCall(""), []],
])("the choices for %j go from broad to narrow", (call, rules) => {
  expect(ruleChoices(call, ALLOW).map(({ choices }) => choices.map(({ rule }) => rule))).toEqual(rules);
});

test("a path rule is spelt from its anchor, and resolves by its source", () => {
  const rules = pathAnchors("user", DEFAULT_CONTEXT).map((anchor) => pathRule("Read", anchor, "/keys"));
  expect(rules.map((rule) => [rule, resolvedPathOf(rule, { ...DENY, source: "user" })])).toEqual([
    ["Read(keys)", "/home/dev/project/**/keys"],
    ["Read(/keys)", "/home/dev/.claude/keys"],
    ["Read(~/keys)", "/home/dev/keys"],
    ["Read(//keys)", "/keys"],
  ]);
});

test("a domain is taken from a URL, and an MCP name is spelt as Claude Code spells it", () => {
  expect(domainRule("https://user@Docs.Acme.dev:8080/a?b")).toBe("WebFetch(domain:docs.acme.dev)");
  expect(domainRule("acme.dev", { subdomains: true })).toBe("WebFetch(domain:*.acme.dev)");
  expect([mcpRule("my server"), mcpRule("github", "get_issue")]).toEqual([
    "mcp__my_server__*",
    "mcp__github__get_issue",
  ]);
});

test.each([
  ["Bash(git push:*)", "Denies `git push`, alone or with any arguments."],
  ["Bash(make)", "Denies exactly the command `make`, with no other arguments."],
  ["Bash(gh api * -f *)", "Denies any command that begins with `gh api `, then holds ` -f `."],
  ["Bash(* --version)", "Denies any command that ends with ` --version`."],
  ["Bash", "Denies every shell command."],
  ["Edit(/src/**)", "Denies editing `/home/dev/project/src`, and anything below it."],
  ["WebFetch(domain:acme.dev)", "Denies fetching from `acme.dev`, but not from its subdomains."],
  ["mcp__github", "Denies every tool of the MCP server `github`."],
  ["Agent(model:opus)", "Denies any `Agent` call whose `model` is `opus`."],
  ["Write(a.txt)", "This rule never fires. Paths count only in `Read(…)` and `Edit(…)` rules."],
])("%s reads: %s", (rule, words) => {
  expect(plainText(describeRule(rule, DENY))).toBe(words);
});

test.each([
  ["Bash(git push *)", "git push example", "git -C dir push"],
  ["Bash(make)", "make", "make --verbose"],
  ["Read(*.pem)", "Read /home/dev/project/packages/web/example.pem", "Read /tmp/example.pem"],
  ["WebFetch(domain:*.acme.dev)", "WebFetch https://docs.acme.dev/page", "WebFetch https://acme.dev/page"],
  ["mcp__github__get_*", "mcp__github__get_example", "mcp__github__other_tool"],
  ["Edit", "Edit /home/dev/project/README.md", "make"],
])("the samples of %s show that it matches %s and not %s", (rule, yes, no) => {
  const { matching, notMatching } = samplesOf([rule], ALLOW);
  expect(matching.map(({ call }) => describeCall(call))).toContain(yes);
  expect(notMatching.map(({ call }) => describeCall(call))).toContain(no);
});

test("a deny rule's samples see through sudo, and an allow rule's do not", () => {
  const call = bashCall("sudo make");
  expect(samplesOf(["Bash(make *)"], DENY, call).matching[0]).toEqual({ call, decision: "deny" });
  expect(samplesOf(["Bash(make *)"], ALLOW, call).notMatching[0]).toEqual({ call, decision: "ask" });
});

test("any half-typed rule or command gets words, samples and choices", () => {
  const pieces = [
    "Bash(",
    "Read(",
    "WebFetch(domain:",
    "mcp__",
    ")",
    "*",
    "/",
    "~",
    "[",
    "\\",
    ":",
    " ",
    "a",
    "'",
    "!",
    "$(",
  ];
  fc.assert(
    fc.property(
      fc.string({ unit: fc.constantFrom(...pieces) }),
      fc.constantFrom(...pieces.slice(0, 3)),
      (text, tool) => {
        for (const rule of [text, `${tool}${text})`]) {
          expect(plainText(describeRule(rule, DENY))).toMatch(/\.$/);
          for (const { decision } of samplesOf([rule], DENY).matching)
            expect(decision).not.toBe("classifier");
        }
        for (const { choices } of ruleChoices(bashCall(text), ALLOW)) expect(choices).not.toEqual([]);
      },
    ),
    SEEDED,
  );
});
