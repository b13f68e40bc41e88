import type { RuleWorstCase } from "../../../../analysis/analyser";
import { removalOf, type Finding } from "../../../../analysis/findings/finding";
import { effectsOf } from "../../../../effects/classify";
import { explainWorstCase, type WorstCase } from "../../../../effects/worst-case";
import { placed } from "../../../../policy/edit";
import { settingOf } from "../../../../policy/policy";
import { subjectOf, type Call } from "../../../../trace/call";
import { remembered } from "../../../../trace/remembered";
import type { Decide } from "../../../../trace/trace";
import { withOnlyRules } from "../../compile";
import { decideClaude } from "../../decide";
import type { ClaudePolicy } from "../../policy";
import { worstCaseOfRule } from "../../suggest/worst-case";
import { indexRulesAlone, type IndexedPolicy, type IndexedRule } from "../indexed-policy";

function worstCaseIn(
  { text, list, source }: IndexedRule,
  { compiled, decide, policy }: IndexedPolicy,
  skips?: (call: Call) => boolean,
): WorstCase | undefined {
  if (list !== "allow") return undefined;
  return worstCaseOfRule(
    text,
    { list, source, context: compiled.context },
    { decide, programs: policy.programs, skips },
  );
}

export function claudeWorstCases(policy: ClaudePolicy): RuleWorstCase[] {
  const indexed = indexRulesAlone(policy);
  return indexed.rules.flatMap((rule) => {
    const worstCase = rule.isInForce && !indexed.budget.isSpent && worstCaseIn(rule, indexed);
    return worstCase ? { rule: placed(rule), worstCase } : [];
  });
}

const withoutAllows = new WeakMap<IndexedPolicy, Decide>();

/**
 * A risk counts if it needs an allow rule to run, and is more than what an exact rule spells out. Even an exact
 * `whyask open` is more, since with it the agent can allow itself anything.
 */
export function findTooBroad(rule: IndexedRule, indexed: IndexedPolicy): Finding | undefined {
  const unaided = remembered(withoutAllows, indexed, () => {
    const compiled = withOnlyRules(indexed.compiled, ({ ref }) => ref.list !== "allow");
    return (call) => decideClaude(compiled, call);
  });
  const isSpeltOut = (call: Call): boolean =>
    rule.parsed.kind === "command"
      ? !rule.text.includes("*") && subjectOf(call) === rule.parsed.content
      : !rule.text.includes("*") && rule.parsed.kind !== "tool";
  const worstCase = worstCaseIn(
    rule,
    indexed,
    (call) =>
      (isSpeltOut(call) && !effectsOf(call, settingOf(indexed.policy)).includes("permissions")) ||
      unaided(call).outcome.decision === "allow",
  );
  if (!worstCase?.isRisky) return undefined;
  return {
    code: "too-broad",
    severity: "warning",
    heading: ["Allow rules that let something risky run"],
    rule,
    message: [explainWorstCase(worstCase)],
    example: { call: worstCase.call, decision: "allow" },
    fix: removalOf(rule),
    otherFix: { title: "Ask for its risky uses", edits: [], keeps: [placed(rule)] },
  };
}
