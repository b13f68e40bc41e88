import type { Slots } from "@/components/engines/slots";
import { onDemand } from "@/components/ui/on-demand";
import type { RuleFilePolicy } from "@/lib/engines/rule-file/policy";

/** The same for every agent of which only the shell commands are modelled. */
export const ruleFileSlots: Slots<RuleFilePolicy> = {
  engine: "",
  summariseOptions: ({ options }) => Object.entries(options).map((option) => option.join(": ")),
  Options: onDemand(async () => (await import("./options")).AgentOptions),
  rulesSummary: "Only the rules for shell commands are modelled.",
  RulesEditor: onDemand(async () => (await import("./rules-editor")).RulesEditor),
  FileExport: onDemand(async () => (await import("./file-export")).FileExport),
};
