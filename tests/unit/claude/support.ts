import { compileClaude } from "@/lib/engines/claude/compile";
import { DEFAULT_CONTEXT, type ClaudeContext } from "@/lib/engines/claude/context";
import { decideClaude } from "@/lib/engines/claude/decide";
import { bashCall, type Call } from "@/lib/trace/call";

export function compiled(permissions: object, context: Partial<ClaudeContext> = {}, rest: object = {}) {
  const project = JSON.stringify({ permissions, ...rest }, null, 2);
  return compileClaude({ project }, { ...DEFAULT_CONTEXT, mode: "default", ...context });
}

export function traceOf(call: string | Call, ...policy: Parameters<typeof compiled>) {
  return decideClaude(compiled(...policy), typeof call === "string" ? bashCall(call) : call);
}
