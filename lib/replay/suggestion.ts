import type { Source } from "../engines/claude/context";
import { addRules } from "../policy/edits";
import type { ClaudePolicy } from "../policy/policy";

export interface Suggestion {
  readonly rule: string;
  readonly source: Source;
  /** The prompts that this rule alone saves, counted by judging them again with it. */
  readonly count: number;
}

export function withSuggestion(
  policy: ClaudePolicy,
  { rule, source }: Omit<Suggestion, "count">,
): ClaudePolicy {
  return addRules(policy, { source, list: "allow" }, [rule]);
}
