import { compileFiles, type CompiledClaude } from "../engines/claude/compile";
import { SOURCES } from "../engines/claude/context";
import { withExceptions } from "../engines/claude/exceptions";
import type { compileHarness } from "../engines/harness/decide";
import type { Decide } from "../trace/trace";
import type { ClaudePolicy, Policy } from "./policy";
import { settingsFileOf } from "./rule-lists";

const compiledPolicies = new WeakMap<ClaudePolicy, CompiledClaude>();
const deciders = new WeakMap<Policy, Decide>();
let harnessEngine: typeof compileHarness | undefined;

/** Await this once before `deciderFor`. The harness engine brings a regex engine, so it loads on demand. */
export async function loadEngine({ kind }: Pick<Policy, "kind">): Promise<void> {
  if (kind === "harness") harnessEngine ??= (await import("../engines/harness/decide")).compileHarness;
}

/** The policy's files, rules and mode in force. */
export function compiledFor(policy: ClaudePolicy): CompiledClaude {
  let compiled = compiledPolicies.get(policy);
  if (!compiled) {
    const sources = SOURCES.filter((source) => policy.settings[source] !== undefined);
    compiled = compileFiles(
      sources.map((source) => settingsFileOf(policy, source)),
      policy.context,
    );
    compiledPolicies.set(policy, compiled);
  }
  return compiled;
}

function compile(policy: Policy): Decide {
  if (policy.kind === "claude") return withExceptions(compiledFor(policy), policy.exceptions);
  if (!harnessEngine) throw new Error("A harness policy was judged before loadEngine had finished.");
  return harnessEngine(policy.harness, policy.context);
}

/** Judges calls by a policy of either kind. Throws an `InputError` for a policy that is past a limit or invalid. */
export function deciderFor(policy: Policy): Decide {
  const decide = deciders.get(policy) ?? compile(policy);
  deciders.set(policy, decide);
  return decide;
}
