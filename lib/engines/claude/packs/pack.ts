import type { PolicyTest } from "../../../policy/policy";
import { bashCall, callOf } from "../../../trace/call";
import type { Decision } from "../../../trace/decision";
import type { RuleList } from "../../../trace/trace";

export interface Pack {
  readonly id: string;
  readonly name: string;
  readonly summary: string;
  /** Templates: each is a family, or one plain rule. */
  readonly rules: Partial<Record<RuleList, readonly string[]>>;
  /** Each holds in default and in auto mode, with the pack alone and with all the others. */
  readonly tests: readonly PolicyTest[];
}

export function commandTests(expect: Decision, commands: readonly string[]): PolicyTest[] {
  return commands.map((command) => ({ call: bashCall(command), expect }));
}

export function fileTests(expect: Decision, tool: string, paths: readonly string[]): PolicyTest[] {
  return paths.map((path) => ({ call: callOf(tool, path), expect }));
}
