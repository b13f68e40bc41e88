import { newClaudePolicy } from "@/lib/engines/claude/policy";
import { newHarnessPolicy } from "@/lib/engines/harness/policy";
import { deciderFor } from "@/lib/engines/load";
import { bashCall } from "@/lib/trace/call";

/** A policy in default mode, whose project settings hold these permissions. */
export function policyOf(permissions, { settings = {}, context = {}, ...rest } = {}) {
  const policy = newClaudePolicy();
  const texts = Object.entries({ project: permissions, ...settings }).map(([source, own]) => [
    source,
    typeof own === "string" ? own : JSON.stringify({ permissions: own }, null, 2),
  ]);
  return {
    ...policy,
    settings: Object.fromEntries(texts),
    context: { ...policy.context, mode: "default", ...context },
    ...rest,
  };
}

export function harnessOf(config) {
  const policy = newHarnessPolicy();
  return { ...policy, harness: { ...policy.harness, ...config } };
}

export const bash = (...patterns) => patterns.map((pattern) => `Bash(${pattern})`);

export const testOf = (expect, command) => ({ call: bashCall(command), expect });

export function decisionOf(policy, call) {
  return deciderFor(policy)(typeof call === "string" ? bashCall(call) : call).outcome.decision;
}

export const permissionsOf = (policy, source = "project") => JSON.parse(policy.settings[source]).permissions;
