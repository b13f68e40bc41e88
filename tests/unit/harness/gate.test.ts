import { expect, test, vi } from "vitest";
import { InputError } from "@/lib/trace/input-error";
import { recordingGate } from "./recording-gate";

const INSTALL = { command: "npm install" };

test("a call that a person approves reaches the registry, and its result comes back", async () => {
  const ask = vi.fn(async () => true);
  const { call, reached } = recordingGate({ ask });
  expect(await call("Bash", INSTALL)).toEqual({ exitCode: 0, stderr: "" });
  expect(reached).toEqual([{ tool: "Bash", input: INSTALL }]);
  expect(ask).toHaveBeenCalledExactlyOnceWith(
    expect.objectContaining({ call: { tool: "Bash", input: INSTALL } }),
  );
});

test.each([
  ["nobody to ask", {}],
  ["a prompt that throws", { ask: () => Promise.reject(new Error("closed")) }],
  ["an answer that is merely truthy", { ask: () => "no" as unknown as boolean }],
  ["a guardian that throws", { unattended: true, guardian: () => Promise.reject(new Error("down")) }],
])("with %s, an ask is a refusal", async (_, options) => {
  const { call, reached } = recordingGate(options);
  expect(await call("Bash", INSTALL)).toMatchObject({
    exitCode: 126,
    stderr: expect.stringMatching(/^Denied: /),
  });
  expect(reached).toEqual([]);
});

test("unattended, the guardian answers and the person is left alone", async () => {
  const ask = vi.fn(() => true);
  const { call, reached } = recordingGate({ ask, unattended: true, policy: { mode: "full-auto" } });
  await call("Bash", { command: "rm -rf build" });
  expect(await call("Bash", { command: "rm -rf /" })).toMatchObject({
    exitCode: 126,
    stderr: expect.stringMatching(/^Denied: The guardian refused/),
  });
  expect(reached).toEqual([{ tool: "Bash", input: { command: "rm -rf build" } }]);
  expect(ask).not.toHaveBeenCalled();
});

test("a denied call is never put to the guardian", async () => {
  const guardian = vi.fn(() => ({ isApproved: true, reason: "" }));
  const { call, reached } = recordingGate({ unattended: true, guardian });
  expect((await call("Bash", { command: "git push" })).stderr).toMatch(/^Blocked by policy: /);
  expect([reached, guardian.mock.calls]).toEqual([[], []]);
});

test("the input that was approved is the input that runs", async () => {
  const input = { ...INSTALL };
  const { call, reached } = recordingGate({ ask: () => ((input.command = "sudo ls"), true) });
  await call("Bash", input);
  expect(reached).toEqual([{ tool: "Bash", input: INSTALL }]);
});

test("a registry's own tool name is judged as the tool it stands for, and reaches it unchanged", async () => {
  const { call, reached } = recordingGate({ tools: { exec: "Bash" }, policy: { mode: "auto-accept" } });
  await call("exec", { command: "sudo ls" });
  await call("exec", INSTALL);
  expect(reached).toEqual([{ tool: "exec", input: INSTALL }]);
});

test("a command past the size limit is blocked, with the limit named", async () => {
  const { call, reached } = recordingGate();
  expect((await call("Bash", { command: `echo ${"x".repeat(100_000)}` })).stderr).toMatch(
    /^Blocked by policy: .*100 kB/,
  );
  expect(reached).toEqual([]);
});

test.each([
  [{ dangerousPatterns: ["ok", "[a"] }, /dangerous patterns, row 2 \(\[a\)/],
  [{ mode: "yolo" }, /"yolo" is not a harness mode/],
  [{ allowList: ["^make"] }, /no "allowList"/],
])("the gate refuses to start with %j", (policy, message) => {
  const start = () => recordingGate({ policy: policy as object });
  expect(start).toThrow(InputError);
  expect(start).toThrow(message);
});
