import { newClaudePolicy, type ClaudePolicy } from "@/lib/engines/claude/policy";
import { formatJson } from "@/lib/policy/json";

export function policyOf(permissions: object): ClaudePolicy {
  const policy = newClaudePolicy("Benchmark");
  return {
    ...policy,
    context: { ...policy.context, mode: "default" },
    settings: { project: formatJson({ permissions }) },
  };
}

/** `toolN run *` rules. Every tenth is an ask for a tool that has an allow too, so some decisions have a loser. */
export function toolRules(size: number) {
  const tools = Array.from({ length: size * 0.9 }, (_, index) => `tool${index}`);
  return { allow: tools, ask: tools.filter((_, index) => index % 9 === 0) };
}

export function toolPolicy(size: number) {
  const { allow, ask } = toolRules(size);
  const rule = (tool: string) => `Bash(${tool} run *)`;
  return policyOf({ allow: allow.map(rule), ask: ask.map(rule) });
}
