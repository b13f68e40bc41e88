import type { Observed } from "../recording";

/** Our answer to every prompt. It comes back as the call's result only if nothing else answered first. */
export const REFUSAL = "Refused by the recorder.";

interface Reasons {
  decision_reason_type?: string;
  decision_reason?: string;
}

/** What the program's stream said about one call. */
export interface Evidence {
  prompt?: Reasons & {
    blocked_path?: string;
    matched_ask_rule?: { tool_name: string; rule_content?: string };
  };
  denial?: Reasons;
  wasClassified?: boolean;
  /** The tool started and then failed, so it was allowed. */
  failedAfterStart?: boolean;
  result?: { is_error?: boolean; content: unknown };
}

/** Refusals that show only in the result's text. */
const REFUSAL_TEXTS: [RegExp, string][] = [
  [/No such tool available/, "toolRemoved"],
  [/^(Hook )?PreToolUse:|^Permission denied by .*hook/, "hook"],
  [/^Permission to .* denied|^<tool_use_error>File is .*(deny rule|denied by your permission)/s, "rule"],
];

function reasonsOf({
  decision_reason_type,
  decision_reason,
}: Reasons): Pick<Observed, "reasonType" | "reason"> {
  return { reasonType: decision_reason_type, reason: decision_reason };
}

/** Nothing counts as allowed without proof that the tool started. */
export function conclude({ prompt, denial, wasClassified, failedAfterStart, result }: Evidence): Observed {
  if (wasClassified || denial?.decision_reason_type === "classifier") return { decision: "classifier" };
  const said = typeof result?.content === "string" ? result.content : JSON.stringify(result?.content ?? "");
  if (prompt && said === REFUSAL) {
    const rule = prompt.matched_ask_rule;
    const askRule = rule && rule.tool_name + (rule.rule_content ? `(${rule.rule_content})` : "");
    return { decision: "ask", ...reasonsOf(prompt), askRule, blockedPath: prompt.blocked_path };
  }
  if (denial) return { decision: "deny", ...reasonsOf(denial) };
  if (result?.is_error && said.includes("denied by permission rule"))
    return { decision: "deny", reasonType: "rule" };
  if (failedAfterStart || (result && !result.is_error)) return { decision: "allow" };
  const refusal = REFUSAL_TEXTS.find(([pattern]) => pattern.test(said));
  return refusal
    ? { decision: "deny", reasonType: refusal[1] }
    : { decision: "not-judged", reason: said.slice(0, 200) };
}
