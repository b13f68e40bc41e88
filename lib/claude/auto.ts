import type { ParsedRule } from "./rule";

const RUNS_ANY_CODE = /^(python[\d.]*|node|ruby|bash|sh|npx|ssh|sudo|xargs|(npm|pnpm) run)( -.*)?[ :]?\*$/;

/** Whether auto mode sets this allow rule aside, because it would let arbitrary code past the classifier. */
export function isSuspendedInAuto(rule: ParsedRule, classifyAllShell = false): boolean {
  if (rule.tool === "Agent" || rule.tool === "Monitor") return true;
  if (rule.tool !== "Bash" && rule.tool !== "PowerShell") return false;
  return classifyAllShell || rule.kind === "tool" || RUNS_ANY_CODE.test(rule.content);
}
