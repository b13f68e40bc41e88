import { engineOf } from "../../engines/registry";
import type { Policy } from "../../policy/policy";
import { subjectFieldOf, type Call } from "../../trace/call";

/** The name in a rule such as `Agent(model:opus)`. */
const PARAMETER = /^[^(]+\(\s*(\w+)\s*:/;

/** Each call with only what a decision depends on. Its other inputs are prose: a plan, a question, a message. */
export function callsForPage<Made extends { readonly call: Call }>(
  all: readonly Made[],
  policy: Policy,
): Made[] {
  const rules = engineOf(policy).rules(policy);
  const named = new Set(rules.map(({ text }) => PARAMETER.exec(text)?.[1]));
  return all.map((made) => {
    const { tool, input } = made.call;
    const kept = Object.entries(input).filter(
      ([name, value]) =>
        typeof value === "boolean" ||
        typeof value === "number" ||
        (typeof value === "string" && (name === subjectFieldOf(tool) || named.has(name))),
    );
    return { ...made, call: { tool, input: Object.fromEntries(kept) } };
  });
}
