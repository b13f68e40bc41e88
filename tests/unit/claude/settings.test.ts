import { describe, expect, test } from "vitest";
import { repairSettings, wrapFragment } from "@/lib/engines/claude/settings/repair";
import { readSettings } from "@/lib/engines/claude/settings/settings";
import { InputError } from "@/lib/trace/input-error";
import { traceOf } from "./support";

const CLEAN =
  '{\n  "permissions": {\n    "allow": [\n      "Bash(a *)",\n      "WebFetch(domain:a.example)"\n    ]\n  }\n}\n';
const problemsOf = (text: string) =>
  readSettings(text, "project").problems.map(({ line, column, message }) => `${line}:${column} ${message}`);
const rulesOf = (text: string) =>
  readSettings(text, "project").rules.map(({ text, line }) => `${line} ${text}`);

test("a byte-order mark and CRLF change nothing", () => {
  const saved = `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`;
  expect([rulesOf(saved), problemsOf(saved)]).toEqual([["4 Bash(a *)", "5 WebFetch(domain:a.example)"], []]);
});

describe.each([
  [
    "a comment on its own line",
    CLEAN.replace('    "allow"', '    // mine\n    "allow"'),
    "3:5 JSON has no comments.",
  ],
  [
    "a comment of several lines",
    CLEAN.replace('    "allow"', '    /* a\n\n b */\n    "allow"'),
    "3:5 JSON has no comments.",
  ],
  ["a comment after a rule", CLEAN.replace('*)",', '*)", /* why */'), "4:20 JSON has no comments."],
  ["a trailing comma", CLEAN.replace('example)"', 'example)",'), "5:35 JSON allows no trailing comma."],
  ["a missing comma", CLEAN.replace('*)",', '*)"'), "5:7 A comma is missing before this."],
])("a file with %s", (_, text, problem) => {
  test("opens as dropped, with the line and column", () => {
    const { status, rules } = readSettings(text, "project");
    expect([status, rules.length, problemsOf(text)]).toEqual(["dropped", 2, [problem]]);
  });

  test("is repaired to the clean file, with each rule on the line that it had", () => {
    const repaired = repairSettings(text) ?? "";
    expect([repaired.replace(/\n+/g, "\n"), rulesOf(repaired)]).toEqual([CLEAN, rulesOf(text)]);
    expect(repairSettings(text.replaceAll("\n", "\r\n"))).toBe(repaired.replaceAll("\n", "\r\n"));
  });
});

test("broken managed settings stop the program", () => {
  expect(readSettings("{", "managed").status).toBe("fatal");
});

test.each([
  ['{"permissions":{"deny":"Bash"}}', '1:24 "permissions.deny" must be a list of rules.'],
  ['{"allow":["Bash"]}', '1:2 Claude Code ignores "allow" outside "permissions".'],
  ["{'permissions':{}}", "1:2 JSON needs straight double quotes."],
  ["[".repeat(100_000), "1:1 It nests more than 64 levels deep."],
  [
    Buffer.from("\uFEFF{}", "utf16le").toString(),
    "1:1 This file is not UTF-8 text, and may be UTF-16, as Windows PowerShell's > writes it. Save it as UTF-8.",
  ],
])("bad input %# is named", (text, problem) => {
  expect(problemsOf(text)[0]).toBe(problem);
});

test("keys that are not validated are listed", () => {
  expect(readSettings('{"permissions":{},"theme":"dark","mine":1}', "user").uncheckedKeys).toEqual(["mine"]);
});

test.each(['"allow": ["Bash"],', '{"allow": ["Bash"]}', '"permissions": {"allow": ["Bash"]}'])(
  "the fragment %s is wrapped",
  (fragment) => {
    expect(JSON.parse(wrapFragment(fragment) ?? "")).toEqual({ permissions: { allow: ["Bash"] } });
  },
);

test("whole settings are neither wrapped nor repaired", () => {
  expect([wrapFragment(CLEAN), repairSettings(CLEAN)]).toEqual([undefined, undefined]);
});

test("input past a limit is refused", () => {
  const tooMany = JSON.stringify({ permissions: { allow: Array(20_001).fill("a") } });
  expect(() => readSettings(" ".repeat(2_000_001), "user")).toThrow(
    new InputError("The user settings file is larger than the limit of 2 MB."),
  );
  expect(() => readSettings(tooMany, "user")).toThrow(
    new InputError("This policy has 20,001 rules. The limit is 20,000."),
  );
  expect(() => traceOf("é".repeat(50_001), {})).toThrow(
    new InputError("This command is longer than the limit of 100 kB."),
  );
});
