import { describe, expect, test } from "vitest";
import { applyClaudeEdits } from "@/lib/engines/claude/editing/apply-edits";
import { addFamily, ungroupFamily } from "@/lib/engines/claude/editing/families";
import { moveRows, removeRows, ruleRows, saveRule } from "@/lib/engines/claude/editing/rows";
import { addException, removeSource } from "@/lib/engines/claude/editing/settings-edits";
import { setSettingsText } from "@/lib/engines/claude/editing/settings-text";
import { addPack, PACKS } from "@/lib/engines/claude/packs/packs";
import type { ClaudePolicy } from "@/lib/engines/claude/policy";
import { readPolicyFile, writePolicyFile } from "@/lib/formats/policy-file";
import { adding, removing } from "@/lib/policy/edit";
import { expandTemplate } from "@/lib/policy/template";
import { permissionsOf, policyWith } from "./policies";

const ASK = { source: "project", list: "ask" } as const;
const DENY = { source: "project", list: "deny" } as const;
const PUSH = "Bash(git push *)";
const FAMILY = { ...ASK, template: "Bash(git {push,reset} *)" };

const rowOf = (policy: ClaudePolicy, text: string, list = "ask") =>
  ruleRows(policy).find((row) => row.text === text && row.list === list)!;
const without = (policy: ClaudePolicy, text: string, list = "ask") =>
  removeRows(policy, [rowOf(policy, text, list)]);

test.each([
  ["Bash(git push --force *)", false, ["Bash(git push --force *)"]],
  ["Bash(git push {-f,-d} *)", true, ["Bash(git push -f *)", "Bash(git push -d *)"]],
])(
  "an allow that is edited into the ask %s leaves the ask that had its old text",
  (text, isFamily, added) => {
    const policy = policyWith({ allow: [PUSH], ask: [PUSH] });
    const saved = saveRule(policy, { ...ASK, text, isFamily }, rowOf(policy, PUSH, "allow"));
    expect(permissionsOf(saved)).toEqual({ allow: [], ask: [PUSH, ...added] });
  },
);

describe("an exception", () => {
  const exception = { ask: PUSH, except: "Bash(git push --dry-run *)" };
  const policy = addException(policyWith({ ask: [PUSH, "Bash(sudo *)"] }), exception);

  test("is still there when its rule comes back to ask, whatever was deleted meanwhile", () => {
    const away = without(moveRows(policy, [rowOf(policy, PUSH)], DENY), "Bash(sudo *)");
    expect(moveRows(away, [rowOf(away, PUSH, "deny")], ASK).exceptions).toEqual([exception]);
    expect(without(away, PUSH, "deny").exceptions).toEqual([]);
  });

  test("outlasts its rule's joining a family, and that family's move", () => {
    const grouped = saveRule(policy, { ...ASK, text: FAMILY.template, isFamily: true }, rowOf(policy, PUSH));
    expect(moveRows(grouped, [rowOf(grouped, FAMILY.template)], DENY).exceptions).toEqual([exception]);
    expect(without(grouped, FAMILY.template).exceptions).toEqual([]);
  });

  test("follows a rule that is rewritten into another file, or that a fix moves there", () => {
    const draft = { source: "user", list: "ask", text: "Bash(git *)", isFamily: false } as const;
    expect(saveRule(policy, draft, rowOf(policy, PUSH)).exceptions).toEqual([
      { ...exception, ask: draft.text },
    ]);
    const edits = [removing({ ...rowOf(policy, PUSH), place: "" }), adding("user", "ask", PUSH)];
    expect(applyClaudeEdits(policy, edits).exceptions).toEqual([exception]);
  });
});

test("families come back with the text of a file that was cleared, and go with one that is removed", () => {
  const policy = addFamily(policyWith({}), FAMILY);
  const cleared = setSettingsText(policy, "project", undefined);
  expect(ruleRows(cleared)).toEqual([]);
  expect(setSettingsText(cleared, "project", policy.settings.project)).toEqual(policy);
  expect(removeSource(policy, "project").families).toEqual([]);
});

describe("the person's own rule that a family stands for too", () => {
  const before = addFamily(policyWith({ ask: [PUSH] }), FAMILY);
  const inDeny = addFamily(policyWith({ deny: [PUSH] }), FAMILY);
  const other = { ...ASK, template: "Bash(git {push,clean} *)" };
  const histories = {
    "was there first": before,
    "was added afterwards": saveRule(addFamily(policyWith({}), FAMILY), {
      ...ASK,
      text: PUSH,
      isFamily: false,
    }),
    "was moved there": moveRows(inDeny, [rowOf(inDeny, PUSH, "deny")], ASK),
    "was there when the family was added again": addFamily(before, FAMILY),
    "outlived another family": without(
      addFamily(addFamily(policyWith({ ask: [PUSH] }), other), FAMILY),
      other.template,
    ),
    "came from an ungrouped family": without(
      ungroupFamily(addFamily(addFamily(policyWith({}), other), FAMILY), other),
      "Bash(git clean *)",
    ),
    "went through the policy file": readPolicyFile(writePolicyFile(before)) as ClaudePolicy,
  };

  test.each(Object.entries(histories))(
    "stays when the family is deleted, moved or edited, if it %s",
    (_, policy) => {
      const row = rowOf(policy, FAMILY.template);
      expect(permissionsOf(removeRows(policy, [row])).ask).toEqual([PUSH]);
      const moved = moveRows(policy, [row], DENY);
      expect(permissionsOf(without(moved, FAMILY.template, "deny"))).toEqual({ ask: [PUSH], deny: [] });
      const edited = saveRule(policy, { ...ASK, text: "Bash({a,b})", isFamily: true }, row);
      expect(permissionsOf(edited).ask.toSorted()).toEqual(["Bash(a)", "Bash(b)", PUSH]);
    },
  );

  test.each(PACKS.filter(({ rules }) => rules.allow))(
    "stays when all of the pack $name is deleted",
    (pack) => {
      const own = pack.rules.allow!.map(expandTemplate).flatMap((rules) => rules.slice(1, 2));
      const added = addPack(policyWith({ allow: own }), pack, "project");
      expect(permissionsOf(removeRows(added, ruleRows(added))).allow).toEqual(own);
    },
  );
});
