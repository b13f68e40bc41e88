import type { Check } from "../../trace/trace";
import type { ClaudeContext } from "./context";

const LABELS = {
  "deny-exact": "Deny · whole tool, exact",
  "ask-exact": "Ask · exact",
  "deny-prefix": "Deny · prefix",
  "ask-prefix": "Ask · prefix, whole tool",
  safety: "Built-in safety checks",
  "allow-exact": "Allow · exact",
  unvouched: "What no pattern can vouch for",
  "allow-prefix": "Allow · prefix",
  "read-only": "Read-only commands",
  deny: "Deny rules",
  ask: "Ask rules",
  protected: "Protected paths",
  allow: "Allow rules",
  "built-in": "Built-in approvals",
  "allow-tool": "Allow · whole tool",
  "pre-hook": "PreToolUse hook",
  mode: "Mode",
  "prompt-hook": "PermissionRequest hook",
} as const;
export type CheckId = keyof typeof LABELS;

const ORDERS = {
  command: [
    "deny-exact",
    "ask-exact",
    "deny-prefix",
    "ask-prefix",
    "safety",
    "allow-exact",
    "unvouched",
    "allow-prefix",
    "read-only",
    "allow-tool",
  ],
  file: ["deny", "ask", "protected", "allow", "built-in", "allow-tool"],
  other: ["deny", "ask", "allow", "built-in", "allow-tool"],
} as const satisfies Record<string, readonly CheckId[]>;
export type CallKind = keyof typeof ORDERS;

/** The order of checks for each kind of call. A hook has a step only when it answers. */
export function checksFor(context: ClaudeContext, mode: string): Record<CallKind, readonly Check[]> {
  const last: CheckId[] = [
    ...(context.preToolUse ? (["pre-hook"] as const) : []),
    "mode",
    ...(context.permissionRequest ? (["prompt-hook"] as const) : []),
  ];
  const listOf = (kind: CallKind): Check[] =>
    [...ORDERS[kind], ...last].map((id) => ({ id, label: id === "mode" ? `Mode: ${mode}` : LABELS[id] }));
  return { command: listOf("command"), file: listOf("file"), other: listOf("other") };
}
