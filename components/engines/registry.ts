import { claudeSlots } from "@/components/engines/claude/slots";
import { harnessSlots } from "@/components/engines/harness/slots";
import { ruleFileSlots } from "@/components/engines/rule-file/slots";
import { isRuleFilePolicy } from "@/lib/engines/rule-file/policy";
import type { Policy } from "@/lib/policy/policy";
import type { Slots } from "./slots";

/** An engine needs a place here only if it brings screens of its own. */
const ALL_SLOTS: readonly Pick<Slots, "engine">[] = [claudeSlots, harnessSlots];

/** The slots of the policy's engine. Give them this policy, and no other engine's. */
export function slotsOf(policy: Policy): Slots {
  const { kind } = policy;
  if (isRuleFilePolicy(policy)) return ruleFileSlots as Pick<Slots, "engine">;
  return ALL_SLOTS.find(({ engine }) => engine === kind) ?? { engine: kind };
}
