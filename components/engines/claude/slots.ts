import { loadPowerShell } from "#powershell";
import { ModePicker } from "@/components/engines/claude/playground/mode-picker";
import type { Slots } from "@/components/engines/slots";
import { onDemand } from "@/components/ui/on-demand";
import type { ClaudePolicy } from "@/lib/engines/claude/policy";

function summariseOptions({ context }: ClaudePolicy): string[] {
  const { session, preToolUse, permissionRequest, hookAllowSkipsRules, untrusted, autoCircuitBroken } =
    context;
  return [
    session,
    !preToolUse && !permissionRequest && "hooks not run",
    preToolUse && `PreToolUse: ${preToolUse}`,
    permissionRequest && `PermissionRequest: ${permissionRequest}`,
    hookAllowSkipsRules && "early hook behaviour",
    untrusted && "untrusted",
    autoCircuitBroken && "auto unavailable",
  ].filter((words) => typeof words === "string");
}

export const claudeSlots: Slots<ClaudePolicy> = {
  engine: "claude",

  question: "Why did Claude Code ask?",
  ModePicker,
  summariseOptions,
  PlaceOptions: onDemand(async () => (await import("./playground/options")).PlaceOptions),
  Options: onDemand(async () => (await import("./playground/options")).SessionAndHookOptions),
  Problems: onDemand(async () => (await import("./settings/policy-problems")).PolicyProblems),
  BelowLostRules: onDemand(async () => (await import("./playground/near-misses")).NearMisses),
  RelatedRules: onDemand(async () => (await import("./playground/related-rules")).RelatedRules),
  Files: onDemand(async () => (await import("./playground/sources-panel")).SourcesPanel),

  rulesSummary: "Deny is checked first, then ask, then allow, whichever file a rule is in.",
  RulesActions: onDemand(async () => (await import("./rules/claude-rules")).AddRuleButtons),
  RulesEditor: onDemand(async () => (await import("./rules/claude-rules")).ClaudeRules),
  // The builder tries out whatever rule is typed, a PowerShell one too.
  EngineDialog: onDemand(
    async () => (await Promise.all([import("./dialog"), loadPowerShell()]))[0].ClaudeDialog,
  ),

  noFindings:
    "No rule is shadowed, dead, repeated or broader than it looks, and no ordinary respelling that was tried gets past an ask or deny rule.",
  policyFileCaution: "It holds each settings file in full, so look for secrets in env before you commit it.",
};
