import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { judgeLog } from "@/lib/replay/summary";
import { policyWith, SEEDED } from "../policy/policies";
import { historyOf } from "./history";
import { APPROVED, callLine, jsonl, modeLine, RAN, REFUSED, resultLine, transcriptOf } from "./transcripts";

describe("a transcript", () => {
  test("gives each call its own directory, mode and session", async () => {
    const { calls } = await historyOf({
      "a.jsonl": jsonl(
        callLine("1", "ls"),
        modeLine("plan"),
        callLine("2", "ls", { cwd: "/srv/app" }),
        { type: "user", permissionMode: "manual", message: { content: "Go on." } },
        callLine("3", "ls", { entrypoint: "sdk-cli" }),
      ),
    });
    expect(calls.map(({ circumstances: { cwd, mode, session } }) => [cwd, mode, session])).toEqual([
      ["/home/dev/project", undefined, "headless"],
      ["/srv/app", "plan", "terminal"],
      ["/home/dev/project", "default", "headless"],
    ]);
  });

  test("counts subagents' calls, and a repeated id once", async () => {
    const nested = { type: "progress", cwd: "/home/dev/project", data: { message: callLine("2", "make") } };
    const { calls, reading } = await historyOf({
      "s1/subagents/agent-a.jsonl": jsonl(
        callLine("2", "make", { isSidechain: true }),
        callLine("3", "pwd", { isSidechain: true }),
      ),
      "s1.jsonl": jsonl(callLine("1", "ls"), nested, callLine("1", "ls")),
    });
    expect(calls.map(({ call, count }) => [call.input.command, count]).sort()).toEqual([
      ["ls", 1],
      ["make", 1],
      ["pwd", 1],
    ]);
    expect(reading).toMatchObject({ files: 2, subagentCalls: 2, repeatedIds: 2, damagedLines: 0 });
  });

  test("of a subagent takes the mode that its session had at the time", async () => {
    const { calls } = await historyOf({
      "agent-a.jsonl": jsonl(callLine("1", "ls", { isSidechain: true })),
      "s1.jsonl": jsonl(modeLine("acceptEdits"), modeLine("plan", { timestamp: "2026-03-01T13:00:00Z" })),
    });
    expect(calls[0]?.circumstances.mode).toBe("acceptEdits");
  });

  test("is read past unknown, damaged and cut-off lines", async () => {
    const unknown = { ...callLine("9", "never"), type: "something-new" };
    const text =
      jsonl(callLine("1", "ls"), unknown, "{oops", "", "42", callLine("2", "pwd")) + '{"type":"assis';
    const { commands, reading } = await historyOf({ "a.jsonl": text });
    expect(commands).toEqual(["ls", "pwd"]);
    expect(reading.damagedLines).toBe(3);
    expect(reading.damage).toEqual([
      { file: "a.jsonl", line: 3, cause: "It is not valid JSON." },
      { file: "a.jsonl", line: 5, cause: "It is not a JSON object." },
      { file: "a.jsonl", line: 7, cause: "It is cut off at the end of the file." },
    ]);
  });

  test("counts a call that names no tool as damage", async () => {
    const { reading } = await historyOf({ "a.jsonl": jsonl(callLine("1", { tool: "", input: {} })) });
    expect(reading.damage).toEqual([
      { file: "a.jsonl", line: 1, cause: "It holds a call that names no tool." },
    ]);
  });

  test("skips a line past the limit without holding it", async () => {
    const { commands, reading } = await historyOf(
      { "a.jsonl": jsonl(callLine("1", "ls"), "x".repeat(50_000_001), callLine("2", "pwd")) },
      undefined,
      1e6,
    );
    expect([commands, reading.damage]).toEqual([
      ["ls", "pwd"],
      [{ file: "a.jsonl", line: 2, cause: "It is longer than 50 MB." }],
    ]);
  });

  test("reads the same with CRLF, a byte-order mark, no last line break and another name", async () => {
    const text = transcriptOf("echo größe", "ls");
    const saved = await historyOf({ "copy.txt": `\uFEFF${text.trim().replaceAll("\n", "\r\n")}` });
    expect([saved.commands, saved.reading.damagedLines]).toEqual([["echo größe", "ls"], 0]);
  });

  test("keeps a distinct call once, without what was written or said", async () => {
    const write = (content: string) => ({
      tool: "Write",
      input: { file_path: "/a", content, description: content, force: true },
    });
    const { calls } = await historyOf({ "a.jsonl": transcriptOf(write("one"), write("two")) });
    expect(calls.map(({ call, count }) => [call, count])).toEqual([
      [{ tool: "Write", input: { file_path: "/a", force: true } }, 2],
    ]);
  });

  test("of 50,000 calls without results loses none, and none twice", async () => {
    const text = transcriptOf(...Array.from({ length: 50_000 }, (_, index) => `make t${index % 100}`));
    const { calls, reading } = await historyOf({ "a.jsonl": text, "b.jsonl": text }, undefined, 1e6);
    expect([calls.length, new Set(calls.map(({ count }) => count)), reading.repeatedIds]).toEqual([
      100,
      new Set([500]),
      50_000,
    ]);
  });

  test.each([
    [RAN, undefined, "allow", false],
    [APPROVED, undefined, "ask", false],
    [REFUSED, "No.", "ask", true],
    [{ permissionDecision: { decision: "reject", source: "config" } }, "Denied.", "deny", false],
    [
      { permissionDecision: { decision: "accept", source: "config", reasonType: "classifier" } },
      undefined,
      "classifier",
      false,
    ],
    [{ permissionDecision: { decision: "accept", source: "hook" } }, undefined, undefined, false],
    [{ toolDenialKind: "automode-blocked" }, "Blocked.", "classifier", false],
    [{}, "Permission to use Bash with command make has been denied.", "deny", false],
    [{}, "This command requires approval", "ask", false],
    [{}, "The user doesn't want to proceed with this tool use.", undefined, true],
    [{}, "make: *** No targets.", undefined, false],
  ])("with %j and the error %j records %s (refused: %s)", async (fields, error, recorded, refused) => {
    const { calls } = await historyOf({
      "a.jsonl": jsonl(callLine("1", "make"), resultLine("1", fields, error)),
    });
    expect(calls[0]?.circumstances).toMatchObject({ recorded, refused });
  });

  test("with any value in any field is read and judged", () => {
    const junk = fc.jsonValue({ maxDepth: 2 });
    const or = (value: unknown) => fc.oneof(fc.constant(value), fc.constant(value), junk);
    const block = fc.record({
      type: fc.constantFrom("tool_use", "tool_result"),
      id: junk,
      tool_use_id: junk,
      name: fc.oneof(fc.constantFrom("Bash", "Read", "Edit", "WebFetch", "constructor"), junk),
      input: fc.oneof(fc.record({ command: or("make"), file_path: junk, url: junk }), junk),
      is_error: or(true),
      content: junk,
    });
    const line = fc.record({
      type: or("assistant"),
      cwd: junk,
      timestamp: junk,
      permissionMode: or("auto"),
      permissionDecision: junk,
      message: fc.oneof(fc.record({ content: fc.array(fc.oneof(block, junk), { maxLength: 3 }) }), junk),
    });
    return fc.assert(
      fc.asyncProperty(fc.array(fc.oneof(line, junk), { maxLength: 5 }), async (lines) => {
        const { log, calls } = await historyOf({ "a.jsonl": jsonl(...lines) }, "2026-01-01", 4096);
        const total = calls.reduce((sum, { count }) => sum + count, 0);
        expect(judgeLog(log, { policy: policyWith({ deny: ["Read(.env)"] }) }).summary.calls).toBe(total);
      }),
      SEEDED,
    );
  });
});

test.each([
  ["commands.txt", "# Mine\nls\n\ncat <<'EOF'\nhi\nEOF\r\nmake\n", ["ls", "cat <<'EOF'\nhi\nEOF", "make"]],
  ["commands.txt", "ls\necho it's\nmake\n", ["ls", "echo it's", "make"]],
  ["commands.txt", "{ ls; }\nmake", ["{ ls; }", "make"]],
  [".bash_history", "echo it's\necho that's\n", ["echo it's", "echo that's"]],
  [
    "saved",
    "ls\n#1767225600\nfor f in a\ndo make\ndone\n#1767225601\npwd\n",
    ["ls", "for f in a\ndo make\ndone", "pwd"],
  ],
  ["saved", ": 1767225600:0;ls\n: 1767225601:3;echo 'a\\\nb'\n", ["ls", "echo 'a\nb'"]],
  [".zsh_history", "ls\nmake \\\\\nall\n", ["ls", "make \\\nall"]],
  ["empty", "", []],
  [
    ".bash_history",
    "#1767225600\nls\nmake\npwd\n#1767225601\ncat <<E\na\nE\nid\n",
    ["ls", "make", "pwd", "cat <<E\na\nE", "id"],
  ],
  [
    "fish_history",
    "- cmd: ls a: b # c\n  when: 1767225600\n  paths:\n    - a\n- cmd: echo 'a\\nb' 'c\\\\n'\n  when: 1767225601\n",
    ["ls a: b # c", "echo 'a\nb' 'c\\n'"],
  ],
  [
    "-",
    "    1  ls\n    2  for f in a\ndo make\ndone\n    3* 7z x a\n",
    ["ls", "for f in a\ndo make\ndone", "7z x a"],
  ],
  ["history", "$ history\n9\t ls\n10\t pwd\n", ["ls", "pwd"]],
  [
    "timed.txt",
    " 1  2026-03-01 09:00:00 ls\n 2  ??pwd\n 3  1.3.2026 09:00  id\n 4  [03/01/26 09:00] make\n 5  Sun Mar  1 09:00:00 2026 df\n",
    ["ls", "pwd", "id", "make", "df"],
  ],
  ["commands.txt", "cat <<E\n1 a\n2 b\n3 c\nE\n2>&1 make\n", ["cat <<E\n1 a\n2 b\n3 c\nE", "2>&1 make"]],
  ["grepped.txt", "  7  \u001b[01;31m\u001b[Kgit\u001b[m\u001b[K log \n", ["git log"]],
  [".zsh_history", ": 1767225600:0;make \n", ["make"]],
  [".zsh_history", "echo テスト\n", ["echo テスト"]],
])("the commands of %s holding %j are found", async (name, text, commands) => {
  expect((await historyOf({ [name]: text })).commands).toEqual(commands);
});

test("a file that is not UTF-8 text is skipped with the cause, and the others are read", async () => {
  const { commands, reading } = await historyOf({
    "wide.txt": Buffer.from("\uFEFFls -la\n", "utf16le"),
    "a.txt": "make",
  });
  expect([commands, reading.skippedFiles]).toEqual([
    ["make"],
    [{ file: "wide.txt", cause: "It is not UTF-8 text." }],
  ]);
});

test("a list whose lines end in a lone CR gives the same commands", async () => {
  expect((await historyOf({ "list.txt": "ls\rgit status\r" })).commands).toEqual(["ls", "git status"]);
});

test("a zsh history gives the characters that were typed", async () => {
  // As zsh 5.9 writes them.
  const marked = Buffer.from("6772c3b6c383bf6520e683b7a5e683bcace8aa83be20f083bf83b880", "hex");
  const { commands, reading } = await historyOf({
    saved: Buffer.concat([Buffer.from(": 1767225600:0;echo "), marked, Buffer.from("\n: 1767225601:0;ls\n")]),
  });
  expect([commands, reading.damagedLines]).toEqual([["echo größe 日本語 😀", "ls"], 0]);
});

test("a line of a list in another encoding is named, and not judged as other text", async () => {
  const { commands, reading } = await historyOf({ "a.txt": Buffer.from("ls\ncat größe\npwd\n", "latin1") });
  expect([commands, reading.damage]).toEqual([
    ["ls", "pwd"],
    [{ file: "a.txt", line: 2, cause: "It is not UTF-8 text." }],
  ]);
});
