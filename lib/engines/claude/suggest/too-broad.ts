import { commandOverreach, HIDDEN_COMMAND, type Overreach } from "../../../analysis/findings/overreach";
import { globOf } from "../../../analysis/patterns/glob";
import { bashCall, callOf } from "../../../trace/call";
import type { Sentence } from "../../../trace/sentence";
import { parseRule, type ParsedRule } from "../rules/rule";

function pathOverreach({ tool, content }: ParsedRule, home: string): Overreach[] {
  if (!/^(\/\/|~\/)(\*\*?)?(\/\*\*?)?$/.test(content)) return [];
  const why = [`It also lets the agent ${tool === "Read" ? "read" : "overwrite"} your keys and logins.`];
  return [{ call: callOf(tool, `${home}/.ssh/id_ed25519`), why }];
}

/** By the rule's pattern alone. Whether the rest of the policy stops these calls is for a trace to say. */
export function overreachOf(rule: ParsedRule, home: string): Overreach[] {
  if (rule.kind === "path") return pathOverreach(rule, home);
  if (rule.tool !== "Bash") return [];
  if (rule.kind === "tool") {
    const why = ["It allows every command, and no ask or deny rule looks inside ", { code: "bash -c" }, "."];
    return [{ call: bashCall(HIDDEN_COMMAND), why }];
  }
  if (rule.kind !== "command") return [];
  return rule.pattern.alternatives.map(globOf).toReversed().flatMap(commandOverreach);
}

/** Why an allow rule with this text would be broader than it looks, if it would. */
export function whyTooBroad(text: string): Sentence | undefined {
  return overreachOf(parseRule(text, "allow"), "~")[0]?.why;
}
