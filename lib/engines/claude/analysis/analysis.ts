import type { Analysis, PolicyDifferences } from "../../../analysis/analyser";
import type { Side } from "../../../analysis/compare/search";
import { isSimple, MAX_EXAMPLE_LENGTH } from "../../../analysis/examples/samples";
import type { Goal } from "../../../analysis/fixes/proposal";
import { callOf, type Call } from "../../../trace/call";
import type { Sentence } from "../../../trace/sentence";
import type { Trace } from "../../../trace/trace";
import { withOnlyRules } from "../compile";
import type { Rule } from "../compiled";
import { decideClaude } from "../decide";
import { PACK_TESTS } from "../packs/packs";
import { claudePlanner } from "../plan/planner";
import type { ClaudePolicy } from "../policy";
import { mayChange } from "../suggest/file";
import { contextDifferences } from "./compare/context-differences";
import { ruleDifferences } from "./compare/rule-differences";
import { claudeScope } from "./compare/scope";
import { findInClaude } from "./findings/findings";
import { claudeWorstCases } from "./findings/too-broad";
import { claudeProposals } from "./fixes/proposals";
import { claudeGuardEdits } from "./guard-edits";
import { claudePortable } from "./portable";
import { claudeReach } from "./reach";
import { sharingJudge } from "./shared-verdicts";
import { indexPolicy, type IndexedPolicy } from "./indexed-policy";

function rulesOnlyIn({ compiled, policy }: IndexedPolicy, other: IndexedPolicy): Rule[] {
  const excepted = new Set(policy.exceptions.map(({ ask }) => ask));
  return compiled.rules.filter(
    ({ ref, inactive }) =>
      excepted.has(ref.text) || !other.lookUp(ref).some(({ isInForce }) => isInForce === !inactive),
  );
}

/**
 * The lines that exact allows name, such as `make && make test`. A rule for any part can change their verdict,
 * so each is tried that a changed rule matches.
 */
function exactLinesOf(old: IndexedPolicy, now: IndexedPolicy): Call[] {
  const changed = new Set([...rulesOnlyIn(old, now), ...rulesOnlyIn(now, old)]);
  const onlyChanged = [old, now].map(({ compiled }) => withOnlyRules(compiled, (rule) => changed.has(rule)));
  return now.compiled.rules
    .flatMap(({ ref: { list, tier }, parsed: { tool, content } }) =>
      list === "allow" && tier === "exact" && !isSimple(content) && content.length <= MAX_EXAMPLE_LENGTH
        ? callOf(tool, content)
        : [],
    )
    .filter((call) => onlyChanged.some((compiled) => decideClaude(compiled, call).matches.length > 0));
}

function side(from: IndexedPolicy, to: IndexedPolicy): Side {
  return {
    decide: to.decide,
    differences: [...ruleDifferences(from, to), ...contextDifferences(from, to)],
  };
}

function differences(before: ClaudePolicy, after: ClaudePolicy): PolicyDifferences {
  const [old, now] = [indexPolicy(before), indexPolicy(after)];
  return {
    now: side(old, now),
    old: side(now, old),
    budgets: [old.budget, now.budget],
    extraCalls: exactLinesOf(old, now),
    mode: now.compiled.mode.mode,
    scope: (modes) => claudeScope(old, now, modes),
  };
}

function whyLocked({ context }: ClaudePolicy, { matches }: Trace, goal: Goal): Sentence | undefined {
  const locked = matches.find(
    ({ rule, inactive }) => !mayChange(rule, context) && rule.list !== "allow" && !inactive,
  );
  if (!locked || goal === "deny") return undefined;
  const { list, text, source, file } = locked.rule;
  return [
    `The ${list} rule `,
    { code: text },
    source === "managed"
      ? " is in managed settings, which only an administrator can change."
      : file
        ? ` is in ${file}, which whyask does not edit.`
        : ` is in the ${source} settings, which are not the file being changed.`,
  ];
}

/** A folder gets trusted, a missing directory made and a link removed, all without a change to the settings. */
function onAnyDay(policy: ClaudePolicy): ClaudePolicy {
  if (!policy.context.machine && !policy.context.movedTo) return policy;
  const { machine, untrusted, movedTo, ...context } = policy.context;
  return { ...policy, context };
}

export const claudeAnalysis: Analysis<ClaudePolicy> = {
  findings: findInClaude,
  differences,
  proposals: claudeProposals,
  whyLocked,
  reach: claudeReach,
  judgeFor: sharingJudge,
  worstCases: claudeWorstCases,
  planner: claudePlanner,
  guardEdits: claudeGuardEdits,
  onAnyDay,
  portable: claudePortable,
  sampleTests: PACK_TESTS,
};
