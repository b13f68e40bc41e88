import type { Slots } from "@/components/engines/slots";
import { onDemand } from "@/components/ui/on-demand";
import type { HarnessPolicy } from "@/lib/engines/harness/policy";

export const harnessSlots: Slots<HarnessPolicy> = {
  engine: "harness",
  question: "What would the gate do?",
  AboveParts: onDemand(async () => (await import("./gate-panel")).GatePanel),
  rulesSummary: "The first step that applies decides, and the strictest part of a command wins.",
  RulesEditor: onDemand(async () => (await import("./harness-editor")).HarnessEditor),
  noFindings:
    "No row is invalid or repeated, and none lost to a dangerous pattern or let too much through in the calls that were tried.",
};
