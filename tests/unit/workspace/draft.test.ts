import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { newClaudePolicy, readSettings, withHiddenValues } from "@/lib/engines/claude";
import { formatJson } from "@/lib/policy/json";
import { planSave, rebase } from "@/lib/workspace/draft";

const policyOf = (project: unknown, more = {}) => ({
  ...newClaudePolicy(),
  settings:
    project === undefined
      ? {}
      : { project: typeof project === "string" ? project : formatJson({ permissions: project }) },
  ...more,
});

function merge(base: unknown, mine: unknown, theirs: unknown, winner: "mine" | "theirs" = "mine") {
  const { draft, conflicts } = rebase(
    { base: policyOf(base), mine: policyOf(mine), theirs: policyOf(theirs) },
    winner,
  );
  return {
    text: draft.settings.project,
    conflicts,
    get permissions() {
      return JSON.parse(this.text!).permissions;
    },
  };
}

describe("merging an outside edit into a draft", () => {
  test("each side's additions and removals all count, and their rules keep their order", () => {
    const subset = (rules: string[]) => fc.subarray(rules);
    fc.assert(
      fc.property(
        subset([..."ABCDE"]),
        subset([..."ABCDE"]),
        subset([..."MNO"]),
        subset([..."XYZ"]),
        (iKeep, theyKeep, iAdd, theyAdd) => {
          const { permissions, conflicts } = merge(
            { allow: [..."ABCDE"] },
            { allow: [...iKeep, ...iAdd] },
            { allow: [...theyKeep, ...theyAdd] },
          );
          fc.pre(conflicts.length === 0);
          expect(permissions.allow).toEqual([
            ...iKeep.filter((rule) => theyKeep.includes(rule)),
            ...theyAdd,
            ...iAdd,
          ]);
        },
      ),
      { seed: 1, numRuns: 500 },
    );
  });

  test("a file that both have made, and a rule that both have added, are no conflict", () => {
    expect(merge(undefined, { allow: ["A", "B"] }, { allow: ["B", "C"] })).toMatchObject({
      conflicts: [],
      permissions: { allow: ["A", "B", "C"] },
    });
  });

  test.each([
    ["moved to two lists", { allow: [], ask: ["A"] }, { allow: [], deny: ["A"] }],
    ["moved and removed", { allow: [], ask: ["A"] }, { allow: [] }],
    ["rewritten twice", { allow: ["B"] }, { allow: ["C"] }],
    ["added to two lists", { allow: ["A"], deny: ["B"] }, { allow: ["A", "B"] }],
    ["a mode set twice", { allow: ["A"], defaultMode: "plan" }, { allow: ["A"], defaultMode: "dontAsk" }],
  ])("%s is a conflict, in which either side can win", (_, mine, theirs) => {
    const filled = (permissions: object) =>
      Object.entries(permissions)
        .filter(([, value]) => value.length > 0)
        .sort();
    for (const [winner, expected] of [
      ["mine", mine],
      ["theirs", theirs],
    ] as const) {
      const { conflicts, permissions } = merge({ allow: ["A"] }, mine, theirs, winner);
      expect(conflicts).toHaveLength(1);
      expect(filled(permissions)).toEqual(filled(expected));
    }
  });

  test("so is an edit of a file that is now gone or broken", () => {
    expect(merge({}, { allow: ["A"] }, undefined).conflicts).toMatchObject([{ theirs: "removed it" }]);
    expect(merge({}, { allow: ["A"] }, "{").conflicts).toMatchObject([{ theirs: "left it as invalid JSON" }]);
  });

  test("tests merge too", () => {
    const withTests = (...commands: string[]) =>
      policyOf(
        {},
        { tests: commands.map((command) => ({ call: { tool: "Bash", input: { command } }, expect: "ask" })) },
      );
    const { draft } = rebase({ base: withTests(), mine: withTests("a"), theirs: withTests("b") }, "mine");
    expect(draft.tests).toEqual(withTests("b", "a").tests);
  });
});

test("a save writes the permission keys of a draft, and names all that it leaves out", () => {
  const settings = {
    project: formatJson({ model: "x", permissions: { allow: ["Read"] } }),
    managed: "{}",
    local: "{",
  };
  const { changes, leftOut } = planSave(
    policyOf("{}\n"),
    policyOf("", { settings, exceptions: [{ ask: "a", except: "b" }] }),
  );
  expect(changes).toEqual([
    { file: "project", before: "{}\n", after: formatJson({ permissions: { allow: ["Read"] } }) },
  ]);
  expect(leftOut.join("\n")).toMatch(/managed.*never\b.*\n.*local.*not valid JSON.*\n.*model.*\n.*exception/);
});

describe("hiding secrets", () => {
  const SECRET = "sk-Zx81";
  const VALID = formatJson({
    env: { KEY: SECRET, PIN: 987654 },
    permissions: { allow: ["Bash(ls *)"], deny: ["Read(.env)"] },
    apiKeyHelper: `echo ${SECRET}`,
    hooks: {
      Stop: [{ hooks: [{ type: "http", url: "https://example.com/", headers: { Authorization: SECRET } }] }],
    },
    mcpServers: { a: { env: { KEY: SECRET } } },
  });
  const seen = (text: string) => {
    const { status, rules } = readSettings(text, "project");
    return { status, rules: status === "loaded" && rules.map(({ text, line }) => [text, line]) };
  };

  test("the rules stay on their lines, and the file still loads", () => {
    expect(withHiddenValues(VALID)).not.toMatch(/sk-|987654/);
    expect(seen(withHiddenValues(VALID))).toEqual({
      status: "loaded",
      rules: [
        ["Bash(ls *)", 8],
        ["Read(.env)", 11],
      ].reverse(),
    });
  });

  test("whichever sign is lost or added, no secret shows and the file is as broken as it was", () => {
    const signs = [...VALID.matchAll(/[{}[\]:,"]/g)].map(({ index }) => index);
    const damaged = signs.flatMap((at) =>
      ["", "'", ",", "//", "/*", "\n", "\\"].map((sign) => VALID.slice(0, at) + sign + VALID.slice(at + 1)),
    );
    for (const text of [
      ...damaged,
      Buffer.from(VALID, "utf16le").toString(),
      `KEY=${SECRET}`,
      `["${SECRET}"]`,
      `// ${SECRET}`,
    ]) {
      expect(withHiddenValues(text).replaceAll("\0", ""), text).not.toMatch(/sk-|987654/);
      expect(seen(withHiddenValues(text)), text).toEqual(seen(text));
    }
  });
});
