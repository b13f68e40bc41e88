import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { addException, addRules } from "@/lib/engines/claude/editing/settings-edits";
import { DEFAULT_HARNESS } from "@/lib/engines/harness/config";
import { newHarnessPolicy } from "@/lib/engines/harness/policy";
import { policySchema } from "@/lib/engines/registry";
import { exportSettings } from "@/lib/index";
import { kindOfFile, readImport } from "@/lib/formats/import";
import { readPolicyFile, writePolicyFile } from "@/lib/formats/policy-file";
import { differingSections } from "@/lib/formats/sections";
import { FROZEN_CLAUDE, FROZEN_HARNESS } from "./frozen";
import { anyPolicy, anySettingsText, policyWith, resultOrInputError, SEEDED } from "./policies";

describe("a policy file", () => {
  test("gives back any policy exactly, which the stored form accepts too", () => {
    fc.assert(
      fc.property(anyPolicy, (policy) => {
        expect(readImport(writePolicyFile(policy), "whyask.json")).toEqual({ kind: "policy", policy });
        expect(policySchema.parse(policy)).toEqual(policy);
      }),
      SEEDED,
    );
  });

  test.each([
    ["claude", FROZEN_CLAUDE],
    ["harness", FROZEN_HARNESS],
  ])("of format 1 (%s) still opens, with CRLF and a byte-order mark too", (kind, policy) => {
    const text = readFileSync(`tests/fixtures/formats/${kind}-policy-1.json`, "utf8");
    expect(readPolicyFile(text)).toEqual(policy);
    expect(readPolicyFile(`\uFEFF${text.replaceAll("\n", "\r\n")}`)).toEqual(policy);
  });

  test("shows settings and commands as plain JSON", () => {
    expect(JSON.parse(writePolicyFile(FROZEN_CLAUDE))).toMatchObject({
      settings: { project: { permissions: { allow: ["Bash(gh api:*)"] } } },
      tests: [{ call: "gh api user", expect: "allow" }, {}],
    });
  });

  test("written by hand takes defaults for what it leaves out", () => {
    expect(readPolicyFile('{"whyask": 1, "kind": "harness", "harness": {"allowlist": ["^pytest"]}}')).toEqual(
      {
        ...newHarnessPolicy(),
        harness: { ...DEFAULT_HARNESS, allowlist: ["^pytest"] },
      },
    );
  });

  test.each([
    ['{"whyask": 2, "kind": "other"}', "made by a newer whyask (format 2"],
    ['{"permissions": {}}', 'is not a whyask policy: it has no "whyask" format number'],
    ['{"whyask": 1,\n "kind": "claude",}', "line 2, column 18. JSON allows no trailing comma"],
    ['{"whyask": 1}', 'kind should be "claude" or "harness"'],
    [
      '{"whyask": 1, "kind": "harness", "harness": {"dangerous": []}}',
      'harness has the unknown key "dangerous"',
    ],
    [
      '{"whyask": 1, "kind": "claude", "tests": [{"call": "ls", "expect": "yes"}]}',
      'tests[0].expect should be one of "deny"',
    ],
    [
      '{"whyask": 1, "kind": "claude", "families": [{"source": "user", "list": "ask", "template": 5}]}',
      "families[0].template should be of type string",
    ],
    ["", "is empty"],
    ["[".repeat(100_000), "levels deep"],
  ])("that is bad is refused with the cause (%#)", (text, cause) => {
    expect(() => readPolicyFile(text)).toThrow(cause);
  });

  test("with any value in any place gives a policy or a clear error", () => {
    const paths = [
      "name",
      "context",
      "context.mode",
      "settings",
      "settings.user",
      "families",
      "tests",
      "tests.0",
      "tests.0.call",
    ];
    return fc.assert(
      fc.asyncProperty(fc.constantFrom(...paths), fc.jsonValue(), fc.nat(), (path, value, cut) => {
        const document = JSON.parse(writePolicyFile(FROZEN_CLAUDE));
        const keys = path.split(".");
        keys.slice(0, -1).reduce((parent, key) => parent[key], document)[keys.at(-1)!] = value;
        const text = JSON.stringify(document);
        return resultOrInputError(() =>
          policySchema.parse(readPolicyFile(cut % 4 ? text : text.slice(0, cut % text.length))),
        );
      }),
      { ...SEEDED, numRuns: 1_500 },
    );
  });
});

describe("import", () => {
  test("wraps a pasted fragment, and leaves the same text in a file alone", () => {
    const fragment = '{"allow": ["Bash(make)"]}';
    const pasted = readImport(fragment);
    expect(pasted.kind === "settings" && [pasted.wrapped, JSON.parse(pasted.text)]).toEqual([
      true,
      { permissions: { allow: ["Bash(make)"] } },
    ]);
    expect(readImport(fragment, "settings.local.json")).toEqual({
      kind: "settings",
      text: fragment,
      source: "local",
      wrapped: false,
    });
  });

  test.each([
    ['{"name": "app"}', "package.json", 'package.json is not a Claude Code settings file: it has "name"'],
    ["[]", "settings.json", "it is not a JSON object"],
    ["git push", undefined, "This text is not a Claude Code settings file"],
  ])("refuses %s, which is not settings", (text, name, cause) => {
    expect(() => readImport(text, name)).toThrow(cause);
  });

  test("refuses nothing at all, and too much", () => {
    expect(() => readImport(" \n")).toThrow("This text is empty");
    expect(() => readImport(" ".repeat(2_000_001), "big.json")).toThrow(
      "big.json is larger than the limit of 2 MB",
    );
  });
});

describe("export", () => {
  test("of any imported settings is byte-identical", () => {
    fc.assert(
      fc.property(anySettingsText, (text) => {
        const imported = readImport(text, "settings.json");
        expect(imported.kind === "settings" && exportSettings(policyWith(imported.text), "project")).toEqual({
          text,
          path: ".claude/settings.json",
          fileName: "settings.json",
          notes: [],
        });
      }),
      SEEDED,
    );
  });

  test("takes out comments and trailing commas, and says so", () => {
    const { text, notes } = exportSettings(
      policyWith('{\n  // Ours.\n  "permissions": {"deny": ["Read(.env)",]}\n}'),
      "project",
    );
    expect([text, notes]).toEqual([
      '{\n\n  "permissions": {"deny": ["Read(.env)"]}\n}',
      [expect.stringContaining("Comments and stray commas")],
    ]);
  });

  test("refuses a file that Claude Code would not load", () => {
    expect(() => exportSettings(policyWith({ defaultMode: "yolo" }), "project")).toThrow(
      /would not load the project settings.*Line 3.*defaultMode/,
    );
  });

  test("installs the hook once beside the ask rule that has an exception, and keeps other hooks", () => {
    const other = { matcher: "Edit", hooks: [{ type: "command", command: "notify" }] };
    const settings = JSON.stringify({
      permissions: { ask: ["Bash(gh *)"] },
      hooks: { PermissionRequest: [other] },
    });
    const policy = addException(policyWith(settings), { ask: "Bash(gh *)", except: "Bash(gh pr view *)" });
    const first = exportSettings(policy, "project").text;
    const again = exportSettings({ ...policy, settings: { project: first } }, "project", {
      program: "/opt/whyask",
      policyFile: "/p.json",
    });
    expect(JSON.parse(again.text).hooks.PermissionRequest).toEqual([
      other,
      { matcher: "*", hooks: [{ type: "command", command: "/opt/whyask hook --policy /p.json" }] },
    ]);
    expect(exportSettings(policy, "user")).toMatchObject({ text: "{}\n", notes: [] });
  });

  test("of a harness policy installs a hook that blocks on failure", () => {
    expect(JSON.parse(exportSettings(newHarnessPolicy(), "local").text).hooks.PreToolUse[0].hooks).toEqual([
      { type: "command", command: expect.stringMatching(/^whyask hook --policy /), onFailure: "block" },
    ]);
  });
});

test("the differences between two policies name only the parts that changed", () => {
  const edited = { ...addRules(FROZEN_CLAUDE, { source: "local", list: "deny" }, ["Read(.env)"]), tests: [] };
  expect(differingSections(FROZEN_CLAUDE, edited)).toEqual([
    { label: "The local settings", before: "", after: edited.settings.local },
    { label: "Tests", before: "allow: gh api user (A read.)\ndeny: Read .env\n", after: "" },
  ]);
  expect(differingSections(FROZEN_HARNESS, structuredClone(FROZEN_HARNESS))).toEqual([]);
});

test.each([
  ["managed-settings.json", "managed"],
  ["managed-settings (1).json", "managed"],
  ["settings.local.json", "local"],
  ["unmanaged-app.settings.json", undefined],
  ["self-managed-settings.json", undefined],
  ["appsettings.local.json", undefined],
])("the name %s tells the source: %s", (name, source) => {
  expect(readImport("{}", name)).toMatchObject({ source });
});

test.each([
  ["settings.json", "broken", "settings"],
  ["settings.json.bak", '// mine\n{\n  "permissions": {}}', "settings"],
  ["a.jsonl", "{}", "history"],
  ["renamed.json", '{"type":"user","sessionId":"s1"}\n{}', "history"],
  [".zsh_history", "ls", "history"],
  ["commands.txt", "{ ls; pwd; }", undefined],
])("%s that starts with %j is of the kind %s, and only settings are imported", (name, text, kind) => {
  expect(kindOfFile(name, text)).toBe(kind);
  if (kind !== "settings") expect(() => readImport(text, name)).toThrow("not settings or a policy file");
});
