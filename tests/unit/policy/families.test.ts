import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { addFamily, ungroupFamily } from "@/lib/engines/claude/editing/families";
import {
  changeRow,
  changeRowToFamily,
  moveRows,
  removeRows,
  ruleRows,
} from "@/lib/engines/claude/editing/rows";
import { addRules, removeRules } from "@/lib/engines/claude/editing/settings-edits";
import type { ClaudePolicy } from "@/lib/engines/claude/policy";
import { expandTemplate, quoteTemplate } from "@/lib/policy/template";
import { permissionsOf, policyWith, resultOrInputError, SEEDED } from "./policies";

const ASK = { source: "project", list: "ask" } as const;
const textsOf = (policy: ClaudePolicy) => ruleRows(policy).map(({ text }) => text);

describe("a template", () => {
  test("of the anchored gh api ask stands for 24 rules", () => {
    const rules = expandTemplate("Bash(gh api {,/}{repos,orgs,user,gists,graphql,markdown}* {-f,-F} *)");
    expect([rules.length, rules[0], rules.at(-1)]).toEqual([
      24,
      "Bash(gh api repos* -f *)",
      "Bash(gh api /markdown* -F *)",
    ]);
  });

  test.each([
    ["a{b,c{d,e}}", ["ab", "acd", "ace"]],
    ["{a,a,b}", ["a", "b"]],
    ["find -exec {} ${HOME} a,b", ["find -exec {} ${HOME} a,b"]],
    [String.raw`\{a,b\} {c\,d,\(}`, ["{a,b} c,d", String.raw`{a,b} \(`]],
  ])("%s expands to %j", (template, rules) => {
    expect(expandTemplate(template)).toEqual(rules);
  });

  test.each([
    ["{a,b", "never closed"],
    ["a}", "with no { before it"],
    ["{a,b}".repeat(60), "more than 500 rules"],
    ["{".repeat(5_000), "at most 4,000 characters"],
  ])("that is bad is refused with the cause (%#)", (template, cause) => {
    expect(() => expandTemplate(template)).toThrow(cause);
  });

  const braces = fc.string({ unit: fc.constantFrom(..."{},\\ab*\n"), maxLength: 80, size: "max" });

  test("takes any quoted text literally", () => {
    fc.assert(
      fc.property(braces, (text) => void expect(expandTemplate(quoteTemplate(text))).toEqual([text])),
      SEEDED,
    );
  });

  test("of any text gives rules or a clear error", () =>
    fc.assert(
      fc.asyncProperty(braces, (text) => resultOrInputError(() => expandTemplate(text))),
      { ...SEEDED, numRuns: 3_000 },
    ));
});

describe("a family", () => {
  const family = { ...ASK, template: "Bash(git {push,reset} *)" };
  const policy = addRules(addFamily(policyWith({ ask: ["Bash(sudo *)"] }), family), ASK, ["Read(.env)"]);
  const rowOf = (of: ClaudePolicy) => ruleRows(of).find((row) => row.family)!;

  test("is plain rules in the file, and one row on the screen", () => {
    expect(permissionsOf(policy).ask).toEqual([
      "Bash(sudo *)",
      "Bash(git push *)",
      "Bash(git reset *)",
      "Read(.env)",
    ]);
    expect(
      ruleRows(policy).map(({ text, program, line, rules }) => [text, program, line, rules.length]),
    ).toEqual([
      ["Bash(sudo *)", "sudo", 4, 1],
      [family.template, "git", 5, 2],
      ["Read(.env)", "Read", 7, 1],
    ]);
  });

  test("is edited as one, where it stands", () => {
    const edited = changeRow(policy, rowOf(policy), "Bash(git {push,clean} *)");
    expect(permissionsOf(edited).ask).toEqual([
      "Bash(sudo *)",
      "Bash(git push *)",
      "Bash(git clean *)",
      "Read(.env)",
    ]);
    expect(edited.families).toEqual([{ ...ASK, template: "Bash(git {push,clean} *)" }]);
  });

  test("that is cut to one rule becomes that rule", () => {
    const edited = changeRow(policy, rowOf(policy), "Bash(git push *)");
    expect([textsOf(edited), edited.families]).toEqual([
      ["Bash(sudo *)", "Bash(git push *)", "Read(.env)"],
      [],
    ]);
  });

  test("moves and is deleted as one", () => {
    const moved = moveRows(policy, [rowOf(policy)], { source: "user", list: "deny" });
    expect(rowOf(moved)).toMatchObject({ source: "user", list: "deny", text: family.template });
    expect(permissionsOf(moved).ask).toEqual(["Bash(sudo *)", "Read(.env)"]);
    expect(textsOf(removeRows(policy, ruleRows(policy).slice(0, 2)))).toEqual(["Read(.env)"]);
  });

  test("leaves behind the rules that another family stands for too, when deleted or moved", () => {
    const both = addFamily(policy, { ...ASK, template: "Bash(git {reset,clean} *)" });
    const left = ["Bash(sudo *)", "Bash(git {reset,clean} *)", "Read(.env)"];
    expect(textsOf(removeRows(both, [rowOf(both)]))).toEqual(left);
    expect(textsOf(moveRows(both, [rowOf(both)], { ...ASK, list: "allow" })).sort()).toEqual(
      [...left, family.template].sort(),
    );
  });

  test("falls apart into plain rules when it is ungrouped, or loses a rule in the file", () => {
    expect(textsOf(ungroupFamily(policy, family))).toEqual(permissionsOf(policy).ask);
    expect(textsOf(removeRules(policy, [{ ...ASK, index: 1 }]))).toEqual([
      "Bash(sudo *)",
      "Bash(git reset *)",
      "Read(.env)",
    ]);
  });

  test("can take a plain rule's place", () => {
    expect(textsOf(changeRowToFamily(policy, ruleRows(policy)[0]!, "Bash({sudo,doas} *)"))).toEqual([
      "Bash({sudo,doas} *)",
      family.template,
      "Read(.env)",
    ]);
  });
});

test("braces in an imported rule stay literal through an edit", () => {
  const policy = policyWith({ allow: ["Bash(mkdir src/{a,b})"] });
  expect(permissionsOf(changeRow(policy, ruleRows(policy)[0]!, "Bash(mkdir lib/{a,b})")).allow).toEqual([
    "Bash(mkdir lib/{a,b})",
  ]);
});

test("rules are grouped by program, MCP server or tool", () => {
  const allow = [
    "Bash(git:*)",
    "Bash(CI=1 npm test)",
    "Bash(* --version)",
    "mcp__github__get_issue",
    "WebFetch(domain:a.dev)",
  ];
  expect(ruleRows(policyWith({ allow })).map(({ program }) => program)).toEqual([
    "git",
    "npm",
    "Bash",
    "mcp__github",
    "WebFetch",
  ]);
});
