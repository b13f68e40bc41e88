import { DEFAULT_CONTEXT } from "../engines/claude/context";
import { DEFAULT_HARNESS } from "../engines/harness/config";
import type { ClaudePolicy, HarnessPolicy } from "./policy";

export function newClaudePolicy(name = "Untitled policy"): ClaudePolicy {
  return {
    kind: "claude",
    name,
    context: DEFAULT_CONTEXT,
    settings: {},
    families: [],
    exceptions: [],
    tests: [],
  };
}

export function newHarnessPolicy(name = "Untitled harness policy"): HarnessPolicy {
  const { home, cwd } = DEFAULT_CONTEXT;
  return { kind: "harness", name, context: { home, cwd }, harness: DEFAULT_HARNESS, tests: [] };
}
