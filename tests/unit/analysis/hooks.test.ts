import { expect, test } from "vitest";
import { loadAnalysis } from "@/lib/engines/analysers";
import { newClaudePolicy } from "@/lib/engines/claude";
import { plainText } from "@/lib/trace/sentence";

const { findingsOf } = await loadAnalysis();

const HOOK = { type: "command", command: "true" };

function findingsIn(settings: object) {
  const policy = { ...newClaudePolicy("Hooks"), settings: { project: JSON.stringify(settings, null, 2) } };
  return findingsOf(policy)
    .flatMap(({ findings }) => findings)
    .map(({ code, message }) => `${code} ${plainText(message)}`);
}

const withMatcher = (matcher: string, event = "PreToolUse") =>
  findingsIn({ hooks: { [event]: [{ matcher, hooks: [HOOK, HOOK] }] } });

test.each([
  ...[
    "",
    "*",
    ".*",
    "Bash",
    " Bash ",
    "Bash|",
    "Read, Write",
    "Bash*",
    "Task",
    "^Task$",
    "Edit|Write|MultiEdit",
  ],
  ...[
    "mcp__my-srv__get",
    "mcp__srv__.*",
    "mcp__*",
    ".*issue.*",
    "Write|Bash(ls *)",
    "Bash|Terminal",
    "^(?!Read)",
  ],
])("the matcher %j can fire", (matcher) => {
  expect(withMatcher(matcher)).toEqual([]);
});

test.each([
  ["bash", "`bash` matches no tool of Claude Code 2.1.358. Write `Bash`."],
  ["Edit|write", "Write `Write`."],
  ["Read Write", "`Read Write` matches no tool"],
  ["bash.*", "The tool is `Bash`."],
  ["^Shell$", "matches no tool"],
  ['tool == "Bash"', "matches no tool"],
  ["mcp__my-srv", "Write `mcp__my-srv__.*`."],
  ["Bash(git commit:*)", "Write `Bash`, and put the rule in the hook's `if`."],
  ["Bash(*)", "is a rule"],
  ["Write|*", "is not a valid regex"],
  ["|", "names no tool"],
])("the matcher %j is reported once, with its place", (matcher, words) => {
  const found = withMatcher(matcher);
  expect(found).toEqual([expect.stringMatching(/^dead-hook Line 5, column 20: /)]);
  expect(found[0]).toContain(words);
});

test("a matcher of an event without a tool is left alone", () => {
  expect(withMatcher("startup", "SessionStart")).toEqual([]);
});

test.each([
  [
    { hooks: { preToolUse: [{ hooks: [HOOK] }] } },
    'Line 3, column 5: "hooks.preToolUse" is not a hook event.',
  ],
  [{ hooks: { Stop: [HOOK] } }, '"hooks.Stop[0]" needs a "hooks" key.'],
  [{ hooks: { Stop: [{ hooks: [{ ...HOOK, timeout: "30" }] }] } }, "must be a number of seconds above 0."],
  [{ Stop: [{ hooks: [HOOK] }] }, '"Stop" belongs directly under "hooks".'],
  [{ hooks: { Stop: [{ hooks: [{ ...HOOK, if: "Bash(git *)" }] }] } }, "never runs on Stop"],
  [{ hooks: { PreToolUse: [{ hooks: [{ ...HOOK, if: "Bash(ls *)|Read" }] }] } }, "takes exactly one rule"],
])("a hook that is skipped leaves its file in force: %j", (settings, words) => {
  const found = findingsIn(settings);
  expect(found).toEqual([expect.stringMatching(/^dead-hook /)]);
  expect(found[0]).toContain(words);
});

test("the same fault in a guard drops the file", () => {
  expect(findingsIn({ hooks: { PreToolUse: [{ hooks: [{ ...HOOK, timeout: "30" }] }] } })).toEqual([
    expect.stringContaining(
      'file-dropped Line 9, column 24: "hooks.PreToolUse[0].hooks[0].timeout" must be a number of seconds above 0.',
    ),
  ]);
});
