import type { Policy } from "../policy/policy";
import { engineOf, ENGINES } from "./registry";
import type { RuleFileEngine } from "./rule-file/engine";

/** The agents of which only the rules for shell commands are modelled. */
export const RULE_FILE_ENGINES = ENGINES.filter((engine) => "paths" in engine) as RuleFileEngine[];

export function ruleFileEngineOf(policy: Pick<Policy, "kind">): RuleFileEngine {
  return engineOf(policy) as RuleFileEngine;
}
