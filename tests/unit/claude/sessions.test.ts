import { describe, expect, test } from "vitest";
import { compileClaude } from "@/lib/engines/claude/compile";
import { DEFAULT_CONTEXT } from "@/lib/engines/claude/context";
import { callOf } from "@/lib/trace/call";
import type { Trace } from "@/lib/trace/trace";
import { traceOf } from "./support";

const verdictOf = (trace: Trace) => [trace.outcome.decision, ...new Set(trace.notes.map(({ kind }) => kind))];
const defaultMode = (mode: string) => JSON.stringify({ permissions: { defaultMode: mode } });

describe("the starting mode", () => {
  test("is auto in a terminal and default in a headless run", () => {
    const modes = (["terminal", "headless"] as const).map(
      (session) => compileClaude({}, { ...DEFAULT_CONTEXT, session }).mode.mode,
    );
    expect(modes).toEqual(["auto", "default"]);
  });

  test("says aloud that a project may not ask for auto", () => {
    const { mode, notes } = compileClaude(
      { project: defaultMode("auto") },
      { ...DEFAULT_CONTEXT, session: "headless" },
    );
    expect(mode.mode).toBe("default");
    expect(notes).toEqual([
      { kind: "mode", text: expect.stringContaining("only managed, flag and user settings may set") },
    ]);
  });

  test("falls back to default, aloud, when auto's circuit breaker has tripped", () => {
    const { mode, notes } = compileClaude(
      { user: defaultMode("auto") },
      { ...DEFAULT_CONTEXT, autoCircuitBroken: true },
    );
    expect([mode.mode, notes[0]?.text]).toEqual([
      "default",
      "`auto` mode is unavailable, because its circuit breaker has tripped.",
    ]);
  });
});

test("in auto mode a critical removal prompts in a terminal, and is denied without one", () => {
  expect(verdictOf(traceOf("rm -rf /", {}, { mode: "auto" }))).toEqual(["ask", "documented"]);
  expect(verdictOf(traceOf("rm -rf /", {}, { mode: "auto", session: "headless" }))).toEqual(["deny"]);
});

test("RemoteTrigger loses its automatic approval in auto mode", () => {
  const decisions = (["default", "auto"] as const).map(
    (mode) => traceOf(callOf("RemoteTrigger", ""), {}, { mode }).outcome.decision,
  );
  expect(decisions).toEqual(["allow", "classifier"]);
});

describe("hooks", () => {
  const ask = { ask: ["Bash(git push *)"] };

  test("a PreToolUse allow skips an ask rule only with the early behaviour", () => {
    expect(verdictOf(traceOf("git push", ask, { preToolUse: "allow" }))).toEqual(["ask"]);
    expect(verdictOf(traceOf("git push", ask, { preToolUse: "allow", hookAllowSkipsRules: true }))).toEqual([
      "allow",
      "unseen",
    ]);
  });

  test("a hook in the settings is noted and assumed silent", () => {
    const hooks = { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command: "guard" }] }] };
    expect(verdictOf(traceOf("ls", {}, {}, { hooks }))).toEqual(["allow", "unseen"]);
  });
});

describe("what rests on the documentation says so", () => {
  test("a Windows path is matched in its /c/ form", () => {
    const place = { home: "C:\\Users\\dev", cwd: "C:\\Users\\dev\\app" };
    const read = (path: string) =>
      verdictOf(traceOf(callOf("Read", path), { deny: ["Read(//c/Users/dev/app/keys/**)"] }, place));
    expect(read("C:\\Users\\dev\\app\\keys\\a.pem")).toEqual(["deny", "documented"]);
    expect(read("D:\\data\\a.txt")).toEqual(["ask", "documented"]);
  });
});
