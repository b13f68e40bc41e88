import type { Policy } from "../../policy/policy";

export type OptionValue = string | boolean;

/** The policy of an agent of which whyask models the shell commands, and the files that hold the rules for them. */
export interface RuleFilePolicy extends Policy {
  /** The text of each file, by its source. */
  readonly files: Readonly<Partial<Record<string, string>>>;
  readonly mode: string;
  /** An option that is absent has the first of its values. */
  readonly options: Readonly<Partial<Record<string, OptionValue>>>;
}

export interface About {
  readonly id: string;
  readonly name: string;
  /** Where the file of each source belongs. The first is the usual one. */
  readonly paths: Readonly<Record<string, string>>;
}

export function isRuleFilePolicy(policy: Policy): policy is RuleFilePolicy {
  return "files" in policy;
}
