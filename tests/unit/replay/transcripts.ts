import { bashCall, type Call } from "@/lib/trace/call";

const SESSION = {
  sessionId: "s1",
  cwd: "/home/dev/project",
  version: "2.1.358",
  timestamp: "2026-03-01T12:00:00Z",
};

export const modeLine = (permissionMode: string, fields = {}) => ({
  type: "permission-mode",
  permissionMode,
  sessionId: "s1",
  ...fields,
});

export function callLine(id: string, call: string | Call, fields = {}) {
  const { tool: name, input } = typeof call === "string" ? bashCall(call) : call;
  return {
    type: "assistant",
    ...SESSION,
    message: { content: [{ type: "tool_use", id, name, input }] },
    ...fields,
  };
}

export function resultLine(id: string, fields = {}, error?: string) {
  const result = {
    type: "tool_result",
    tool_use_id: id,
    content: error ?? "Done.",
    is_error: error !== undefined,
  };
  return { type: "user", ...SESSION, message: { content: [result] }, ...fields };
}

export const RAN = { permissionDecision: { decision: "accept", source: "config" } };
export const APPROVED = { permissionDecision: { decision: "accept", source: "user_temporary" } };
export const REFUSED = { permissionDecision: { decision: "reject", source: "user_reject" } };

/** A transcript's text. A string is a line as it stands. */
export const jsonl = (...lines: unknown[]) =>
  lines.map((line) => `${typeof line === "string" ? line : JSON.stringify(line)}\n`).join("");

/** A transcript of these commands, in default mode. */
export const transcriptOf = (...calls: (string | Call)[]) =>
  jsonl(modeLine("default"), ...calls.map((call, index) => callLine(`call-${index}`, call)));
