import { describe, expect, test } from "vitest";
import { exampleClaudePolicy } from "@/lib/engines/claude/example";
import { exampleHarnessPolicy } from "@/lib/engines/harness/example";
import type { Policy } from "@/lib/policy/policy";
import { describeEffect } from "@/lib/replay/effect";
import { sampleTranscript } from "@/lib/replay/sample";
import { applyEdits } from "@/lib/engines/writers";
import { ReplaySession } from "@/lib/replay/session";
import { editsOfGrant } from "@/lib/analysis/plan";
import { callOf } from "@/lib/trace/call";
import { policyWith } from "../policy/policies";
import { historyOf } from "./history";
import { APPROVED, callLine, jsonl, modeLine, RAN, REFUSED, resultLine, transcriptOf } from "./transcripts";

async function replay(
  text: string,
  policy: Policy,
  { mode, changedAt }: { mode?: string; changedAt?: string } = {},
) {
  const session = new ReplaySession((await historyOf({ "a.jsonl": text }, changedAt, 4096)).log);
  return {
    session,
    ...(await session.report({ policy, mode }, policy)),
    suggestions: await session.suggestions(),
  };
}

const POLICY = policyWith({
  allow: ["Bash(gh *)", "Bash(cargo *)"],
  ask: ["Bash(gh pr *)"],
  deny: ["Bash(curl *)"],
});
const CALLS = transcriptOf(
  "gh pr view 1",
  "gh pr view 1",
  "gh pr view 2",
  "gh pr merge 2",
  "gh run list",
  "make",
  "ls",
  "curl a.example",
);

test("decisions are counted, prompts are ranked by cause and shape, and rules by their hits", async () => {
  const { summary } = await replay(CALLS, POLICY);
  expect([summary.calls, summary.decisions]).toEqual([8, { allow: 2, ask: 5, deny: 1, classifier: 0 }]);
  expect(
    summary.causes.map(({ rule, count, shapes }) => [
      rule?.text,
      count,
      shapes.map(({ shape, count }) => [shape, count]),
    ]),
  ).toEqual([
    [
      "Bash(gh pr *)",
      4,
      [
        ["gh pr view", 3],
        ["gh pr merge", 1],
      ],
    ],
    [undefined, 1, [["make", 1]]],
  ]);
  expect(summary.rules.map(({ text, decided, matched }) => [text, decided, matched])).toEqual([
    ["Bash(gh pr *)", 4, 4],
    ["Bash(gh *)", 1, 5],
    ["Bash(curl *)", 1, 1],
    ["Bash(cargo *)", 0, 0],
  ]);
});

test("each call is judged in its own directory and mode, unless the mode is overridden", async () => {
  const text = jsonl(
    modeLine("default"),
    callLine("1", callOf("Read", "/Users/me/app/a.txt"), { cwd: "/Users/me/app" }),
    callLine("2", callOf("Read", "/Users/me/app/a.txt"), { sessionId: "another" }),
    callLine("3", callOf("Read", "/Users/me/.ssh/id"), { cwd: "/Users/me/app" }),
    modeLine("auto"),
    callLine("4", "make"),
  );
  const policy = policyWith({ deny: ["Read(~/.ssh/**)"] });
  expect((await replay(text, policy)).summary.decisions).toEqual({
    allow: 1,
    ask: 1,
    deny: 1,
    classifier: 1,
  });
  expect((await replay(text, policy, { mode: "dontAsk" })).summary.decisions).toEqual({
    allow: 1,
    ask: 0,
    deny: 3,
    classifier: 0,
  });
});

test("a command past the size limit is counted apart", async () => {
  expect((await replay(transcriptOf("ls", "x".repeat(100_001)), POLICY)).summary).toMatchObject({
    calls: 1,
    tooLong: 1,
  });
});

test("calls are found by words, decision and cause", async () => {
  const { session, summary } = await replay(CALLS, POLICY);
  const found = (filter: object) =>
    session.calls(filter)?.top.map(({ call, count }) => `${count} ${call.input.command}`);
  expect(found({ search: "VIEW gh" })).toEqual(["2 gh pr view 1", "1 gh pr view 2"]);
  expect(found({ decision: "allow" })).toEqual(["1 gh run list", "1 ls"]);
  expect(found({ reasonKey: summary.causes[1]?.key })).toEqual(["1 make"]);
});

test("an edit is told as the prompts that it saves and the commands that now run", async () => {
  const { session } = await replay(CALLS, POLICY);
  const edited = policyWith({
    allow: ["Bash(gh *)"],
    ask: ["Bash(gh pr merge *)"],
    deny: ["Bash(curl *)", "Bash(ls *)"],
  });
  const { effect } = await session.report({ policy: edited }, POLICY);
  expect(effect && describeEffect(effect)).toBe("3 fewer prompts; these 2 commands now run unasked");
  expect(
    effect?.otherwiseChanged.top.map(({ call, reason }) => [call.input.command, reason.decision]),
  ).toEqual([["ls", "deny"]]);
  expect((await session.report({ policy: { ...POLICY, name: "Renamed" } }, POLICY)).effect).toBeUndefined();
});

describe("a suggestion", () => {
  const suggested = async (text: string, policy = policyWith({})) =>
    (await replay(text, policy)).suggestions.map(({ rule, count }) => [rule, count]);

  test("counts only the prompts that its rule alone saves", async () => {
    const text = transcriptOf(
      "cargo test",
      "cargo test -q | tail",
      "cargo test && terraform plan",
      "cargo test $X",
      callOf("WebFetch", "https://a.example/b"),
      callOf("WebFetch", "https://a.example/c"),
    );
    expect(await suggested(text)).toEqual([
      ["Bash(cargo test *)", 2],
      ["WebFetch(domain:a.example)", 2],
    ]);
  });

  test("is an exact line where a prefix would be too broad, and never for an unknown script", async () => {
    const lines = ["make docs", "python3 tools/gen.py"].flatMap((command) =>
      [1, 2, 3].map((day) =>
        callLine(`${command} ${day}`, command, { sessionId: day, timestamp: `2026-03-0${day}` }),
      ),
    );
    expect(await suggested(jsonl(modeLine("default"), ...lines))).toEqual([["Bash(make docs)", 3]]);
  });

  test("is never an interpreter that reads its script from its input", async () => {
    const text = transcriptOf("python3 - <<'EOF'\nprint(1)\nEOF", "echo ls | bash -s", "python3");
    expect(await suggested(text)).toEqual([]);
  });

  test("never opens a whole file tool, or a path outside the project", async () => {
    const text = transcriptOf(
      callOf("Read", "/etc/hosts"),
      callOf("Write", "/etc/hosts"),
      callOf("Edit", "/home/dev/project/src/a.ts"),
      callOf("Edit", "/home/dev/project/src/b.ts"),
    );
    expect(await suggested(text)).toEqual([["Edit(/src/**)", 2]]);
  });

  test("never covers a call that was denied at the time", async () => {
    const denied = resultLine("1", { permissionDecision: { decision: "reject", source: "config" } });
    expect(await suggested(jsonl(modeLine("default"), callLine("1", "cargo test"), denied))).toEqual([]);
  });

  test("never covers a call that the person refused, and is never an allow for a prompt that an ask rule caused", async () => {
    const text =
      transcriptOf("git push", "git push", "gh pr view") +
      jsonl(callLine("r", "git push --force"), resultLine("r", REFUSED));
    expect(await suggested(text, POLICY)).toEqual([]);
  });

  test("for the sample saves exactly its count", async () => {
    const policy = exampleClaudePolicy();
    const { session, suggestions } = await replay(sampleTranscript(), policy);
    expect(suggestions).toHaveLength(5);
    for (const suggestion of suggestions) {
      const { effect } = await session.report(
        { policy: applyEdits(policy, editsOfGrant(suggestion, suggestion.source)) },
        policy,
      );
      expect(effect?.fewerPrompts).toBe(suggestion.count);
    }
  });
});

test("real decisions are compared with ours, but for those from before or just after a change of the settings", async () => {
  const made = (id: string, command: string, time: string, result: object) => [
    callLine(id, command, { timestamp: `2026-03-01T${time}Z`, version: "2.1.220" }),
    resultLine(id, result),
  ];
  const text = jsonl(
    modeLine("default"),
    ...made("1", "make", "11:59:59", RAN),
    ...made("2", "make", "12:00:03", RAN),
    ...made("3", "make", "12:00:09", APPROVED),
    ...made("4", "ls\npwd", "12:01:00", RAN),
    ...made("5", "make", "12:02:00", {}),
  );
  const { agreement } = await replay(text, POLICY, { changedAt: "2026-03-01T12:00:00Z" });
  expect(agreement).toMatchObject({
    compared: 2,
    beforeChange: 1,
    duringReload: 1,
    differences: {
      top: [
        {
          call: { input: { command: "ls\npwd" } },
          circumstances: { recorded: "allow", release: "2.1.220" },
          reason: { decision: "ask" },
        },
      ],
    },
  });
  expect((await replay(text, POLICY, { mode: "plan" })).agreement).toBeUndefined();
});

test("a harness policy replays too", async () => {
  const { summary } = await replay(
    transcriptOf("pytest -q", "ls && make", "sudo ls"),
    exampleHarnessPolicy(),
  );
  expect(summary.decisions).toEqual({ allow: 1, ask: 1, deny: 1, classifier: 0 });
  expect(summary.rules.filter(({ decided }) => decided > 0).map(({ text }) => text)).toEqual(
    expect.arrayContaining(["^pytest", "ls", String.raw`\bsudo\b`]),
  );
});
