import type { HarnessConfig } from "@/lib/engines/harness/config";
import type { HarnessPolicy } from "@/lib/policy/policy";
import { updatePolicy, usePolicy } from "@/lib/store/policy";

export function useHarnessPolicy(): HarnessPolicy {
  const policy = usePolicy();
  if (policy.kind !== "harness") throw new Error("A harness panel was shown for another kind of policy.");
  return policy;
}

export function updateHarness(change: Partial<HarnessConfig>, checkpointLabel?: string): void {
  updatePolicy(
    (policy) =>
      policy.kind === "harness" ? { ...policy, harness: { ...policy.harness, ...change } } : policy,
    checkpointLabel,
  );
}
