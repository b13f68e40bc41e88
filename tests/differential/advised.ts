import { advise } from "@/lib/engines/claude/advice/advise";
import { claudeEngine } from "@/lib/engines/claude/engine";
import { applyEdits } from "@/lib/engines/writers";
import { claudeDecider } from "@/lib/engines/claude/read-policy";
import { adding } from "@/lib/policy/edit";
import { bashCall } from "@/lib/trace/call";
import { drawScenarios } from "./scenarios";

/** Generated calls, each with its trace and advice, and the policy with the advised rules written into its files. */
export function* drawAdvised(seed: number, calls: number) {
  for (const scenario of drawScenarios(seed, calls)) {
    const policy = claudeEngine.fromScenario(scenario);
    const decide = claudeDecider(policy);
    for (const call of scenario.calls.map((given) => (typeof given === "string" ? bashCall(given) : given))) {
      const trace = decide(call);
      const advice = advise(policy, trace);
      const { source, rules } = advice.add ?? { source: "local", rules: [] };
      const withAllows = (added: readonly string[]) =>
        applyEdits(
          policy,
          added.map((rule) => adding(source, "allow", rule)),
        );
      yield { scenario, call, trace, advice, withAllows, advised: withAllows(rules) };
    }
  }
}
