import { diffLines } from "diff";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  addException,
  addRules,
  changeRule,
  moveRules,
  removeRules,
  addToSetting,
  removeFromSetting,
  setDefaultMode,
} from "@/lib/engines/claude/editing/settings-edits";
import { setSettingsText } from "@/lib/engines/claude/editing/settings-text";
import { newClaudePolicy } from "@/lib/engines/claude/policy";
import { formatJson } from "@/lib/policy/json";
import { RULE_LISTS } from "@/lib/trace/trace";
import { anyRule, anySettingsText, permissionsOf, policyWith, SEEDED } from "./policies";

const ALLOW = { source: "project", list: "allow" } as const;
const ASK = { source: "project", list: "ask" } as const;
const allowAt = (index: number) => ({ ...ALLOW, index });

describe("adding a rule", () => {
  test("creates the file, in the usual layout", () => {
    expect(addRules(newClaudePolicy(), ALLOW, ["Bash(make)"]).settings).toEqual({
      project: formatJson({ permissions: { allow: ["Bash(make)"] } }),
    });
  });

  test.each([
    ["one line", '{"permissions":{"allow":["A","B"]}}', '{"permissions":{"allow":["A","B","N"]}}'],
    [
      "an inline list",
      '{\n  "permissions": { "allow": ["A"] }\n}',
      '{\n  "permissions": { "allow": ["A", "N"] }\n}',
    ],
    [
      "tabs, CRLF and a byte-order mark",
      '\uFEFF{\r\n\t"permissions": {\r\n\t\t"allow": []\r\n\t}\r\n}',
      '\uFEFF{\r\n\t"permissions": {\r\n\t\t"allow": [\r\n\t\t\t"N"\r\n\t\t]\r\n\t}\r\n}',
    ],
    [
      "groups set apart by blank lines",
      '{"permissions": {"allow": [\n  "A",\n\n  "\\u0042"\n]}}',
      '{"permissions": {"allow": [\n  "A",\n\n  "\\u0042",\n  "N"\n]}}',
    ],
    [
      "other keys only",
      '{\n    "model": "opus"\n}\n',
      '{\n    "model": "opus",\n    "permissions": {\n        "allow": [\n            "N"\n        ]\n    }\n}\n',
    ],
    [
      "a repeated key",
      '{"permissions":{"allow":["A"],"allow":["B"]}}',
      '{"permissions":{"allow":["A"],"allow":["B", "N"]}}',
    ],
  ])("follows the layout of a file with %s", (_, before, after) => {
    expect(addRules(policyWith(before), ALLOW, ["N"]).settings.project).toBe(after);
  });

  test("that is there already changes nothing", () => {
    const policy = policyWith({ allow: ["A"] });
    expect(addRules(policy, ALLOW, ["A"])).toBe(policy);
  });

  test.each([
    ['{"permissions": {"allow": ["A",]}}', /Repair the settings file.*line 1, column 31.*trailing comma/],
    ['{"permissions": {"allow": "A"}}', /"permissions.allow".*is not an array/],
    ["[]", /is not an object/],
  ])("to %s is refused with the cause", (text, cause) => {
    expect(() => addRules(policyWith(text), ALLOW, ["N"])).toThrow(cause);
  });

  test("past the limit is refused", () => {
    const rules = Array.from({ length: 20_001 }, (_, index) => `Bash(tool${index})`);
    expect(() => addRules(newClaudePolicy(), ALLOW, rules)).toThrow("The limit is 20,000");
  });
});

test.each([
  [[0], '["B", 5, "C"]'],
  [[3], '["A", "B", 5]'],
  [[1, 3], '["A", 5]'],
  [[0, 1, 2, 3], "[]"],
])("removing items %j of an inline list leaves %s", (indexes, left) => {
  const policy = policyWith('{"permissions": {"allow": ["A", "B", 5, "C"]}}');
  expect(removeRules(policy, indexes.map(allowAt)).settings.project).toBe(
    `{"permissions": {"allow": ${left}}}`,
  );
});

test("rules move within a list, between lists and between sources", () => {
  const policy = policyWith({ allow: ["A", "B", "C"], ask: ["D"] });
  expect(permissionsOf(moveRules(policy, [allowAt(0)], allowAt(2))).allow).toEqual(["B", "A", "C"]);
  expect(permissionsOf(moveRules(policy, [allowAt(2)], allowAt(0))).allow).toEqual(["C", "A", "B"]);
  expect(permissionsOf(moveRules(policy, [allowAt(0), allowAt(2)], ASK))).toEqual({
    allow: ["B"],
    ask: ["D", "A", "C"],
  });
  const moved = moveRules(policy, [allowAt(1)], { source: "user", list: "deny" });
  expect([permissionsOf(moved).allow, permissionsOf(moved, "user")]).toEqual([["A", "C"], { deny: ["B"] }]);
});

test("an ask rule's exceptions follow its new text, and go when it goes", () => {
  const policy = addException(policyWith({ ask: ["Bash(gh *)"] }), {
    ask: "Bash(gh *)",
    except: "Bash(gh pr view *)",
  });
  expect(changeRule(policy, { ...ASK, index: 0 }, "Bash(gh pr *)").exceptions).toEqual([
    { ask: "Bash(gh pr *)", except: "Bash(gh pr view *)" },
  ]);
  expect(moveRules(policy, [{ ...ASK, index: 0 }], { ...ASK, source: "user" }).exceptions).toEqual(
    policy.exceptions,
  );
  expect(removeRules(policy, [{ ...ASK, index: 0 }]).exceptions).toEqual([]);
});

test("the mode and the additional directories are set and taken away again", () => {
  const policy = policyWith({ allow: ["A"] });
  const path = ["permissions", "additionalDirectories"];
  const edited = addToSetting(setDefaultMode(policy, "project", "plan"), "project", path, "../docs");
  expect(permissionsOf(edited)).toEqual({
    allow: ["A"],
    defaultMode: "plan",
    additionalDirectories: ["../docs"],
  });
  expect(permissionsOf(setDefaultMode(edited, "project", "dontAsk")).defaultMode).toBe("dontAsk");
  expect(setDefaultMode(setDefaultMode(policy, "project", "plan"), "project", undefined)).toEqual(policy);
  expect(permissionsOf(removeFromSetting(edited, "project", path, "../docs")).additionalDirectories).toEqual(
    [],
  );
});

test("a source is removed by setting no text", () => {
  expect(setSettingsText(policyWith({}), "project", undefined).settings).toEqual({});
});

describe("for any settings file", () => {
  const withoutList = (text = "", list: string) => {
    const { permissions: { [list]: edited, ...permissions } = {}, ...others } = JSON.parse(
      text.replace(/^\uFEFF/, ""),
    );
    return { permissions, others };
  };
  const anyEdit = fc.tuple(anySettingsText, fc.constantFrom(...RULE_LISTS), anyRule, fc.nat());

  test("adding a rule changes that list alone, and removing it again restores every byte", () => {
    fc.assert(
      fc.property(anyEdit, ([text, list, rule, position]) => {
        const policy = policyWith(text);
        const before: string[] = permissionsOf(policy)?.[list] ?? [];
        fc.pre(!before.includes(rule));
        const at = { source: "project", list, index: position % (before.length + 1) } as const;
        const added = addRules(policy, at, [rule]);
        expect(permissionsOf(added)[list]).toEqual(before.toSpliced(at.index, 0, rule));
        expect(withoutList(added.settings.project, list)).toEqual(withoutList(text, list));
        if (before.length > 0) expect(removeRules(added, [at]).settings.project).toBe(text);
      }),
      SEEDED,
    );
  });

  test("changing a rule changes one line", () => {
    fc.assert(
      fc.property(anyEdit, ([text, list, , position]) => {
        const policy = policyWith(text);
        const length = permissionsOf(policy)?.[list]?.length;
        fc.pre(length > 0);
        const changed = changeRule(
          policy,
          { source: "project", list, index: position % length },
          "Bash(new rule)",
        );
        const differences = diffLines(text, changed.settings.project ?? "").filter(
          ({ added, removed }) => added || removed,
        );
        expect(differences.map(({ count }) => count)).toEqual([1, 1]);
      }),
      SEEDED,
    );
  });
});
