import type { HarnessConfig } from "@/lib/engines/harness/config";
import { isHarnessPolicy, type HarnessPolicy } from "@/lib/engines/harness/policy";
import { dropCallContext } from "@/lib/store/playground";
import { updatePolicy, usePolicy } from "@/lib/store/policy";

export function useHarnessPolicy(): HarnessPolicy {
  const policy = usePolicy();
  if (!isHarnessPolicy(policy)) throw new Error("A harness panel was shown for another kind of policy.");
  return policy;
}

export function updateHarness(change: Partial<HarnessConfig>, checkpoint?: string): void {
  // A replayed call may have brought a mode along, which would hide the one that is picked here.
  if (change.mode) dropCallContext();
  updatePolicy(
    (policy) => (isHarnessPolicy(policy) ? { ...policy, harness: { ...policy.harness, ...change } } : policy),
    { checkpoint },
  );
}
