import { Samples } from "../../../analysis/examples/samples";
import { Budget } from "../../../analysis/patterns/budget";
import type { PlacedRule } from "../../../policy/edit";
import { subjectOf, type Call } from "../../../trace/call";
import type { Decide, RuleRef } from "../../../trace/trace";
import type { CompiledClaude, Rule } from "../compiled";
import { forRulesAlone, type Source } from "../context";
import { PACK_TESTS } from "../packs/packs";
import type { ClaudePolicy } from "../policy";
import { claudeDecider, compiledFor } from "../read-policy";
import { parseRule, type ParsedRule } from "../rules/rule";
import { RuleIndex } from "./rule-index";
import { patternsOf, type Pattern } from "./rule-patterns";

export interface IndexedRule extends PlacedRule {
  readonly source: Source;
  readonly parsed: ParsedRule;
  readonly patterns: readonly Pattern[];
  readonly isInForce: boolean;
}

/** A Claude Code policy with its rules indexed by what they match. */
export interface IndexedPolicy {
  readonly policy: ClaudePolicy;
  readonly compiled: CompiledClaude;
  /** Spent by every search and every decision. */
  readonly budget: Budget;
  readonly decide: Decide;
  readonly samples: Samples;
  /** Every rule of every file, in force or not. */
  readonly rules: readonly IndexedRule[];
  /** The allow rules in force. */
  readonly allows: RuleIndex<IndexedRule>;
  /** The ask and deny rules in force. */
  readonly guards: RuleIndex<IndexedRule>;
  /** What the exceptions of an ask rule match. */
  exceptionsTo(rule: IndexedRule): readonly Pattern[];
  /** Each copy of a rule in its source and list, in force or not. With no source, in any. */
  lookUp(rule: Pick<RuleRef, "list" | "text"> & { readonly source?: string }): readonly IndexedRule[];
}

/** A step is about one comparison of two globs. These are a few seconds' worth. */
const SEARCH_STEPS = 12_000_000;
const STEPS_PER_DECISION = 100;

function costOf(call: Call, { bashRules, pathRules, callRules }: CompiledClaude): number {
  const paths = call.tool === "Bash" ? 0 : pathRules.Read.length + pathRules.Edit.length;
  return STEPS_PER_DECISION + callRules.length / 20 + paths + bashRules.countNear(subjectOf(call));
}

/** With a `!` among them, a list's path rules mean something only together and in their order. */
function negatedLists(rules: readonly Rule[]): (rule: Rule) => string | undefined {
  const keyOf = ({ ref, parsed }: Rule): string => `${ref.source} ${ref.list} ${parsed.tool}`;
  const paths = rules.filter(({ parsed }) => parsed.kind === "path");
  const negated = new Set(paths.filter(({ parsed }) => parsed.content.startsWith("!")).map(keyOf));
  const spaces = new Map(
    [...negated].map((key) => [
      key,
      key + paths.flatMap((rule) => (keyOf(rule) === key ? rule.ref.text : [])),
    ]),
  );
  return (rule) => (rule.parsed.kind === "path" ? spaces.get(keyOf(rule)) : undefined);
}

export function indexPolicy(policy: ClaudePolicy): IndexedPolicy {
  const compiled = compiledFor(policy);
  const negatedListOf = negatedLists(compiled.rules);
  const rules = compiled.rules.map((rule): IndexedRule => {
    const { ref, source, entry, parsed, inactive } = rule;
    const space = negatedListOf(rule);
    // The sandbox skips an ask for all of Bash, and a retry outside it an allow, so neither stands for a command's rule.
    const isWeak = compiled.sandbox.isOn && parsed.kind === "tool" && ref.list !== "deny";
    const patterns = space
      ? [{ space, glob: `${ref.file ?? ""}${entry.index}` }]
      : patternsOf(parsed, ref.list, source, compiled.context).filter(
          (one) => !isWeak || one.space !== "Bash",
        );
    return {
      ...ref,
      source,
      index: entry.index,
      parsed,
      patterns,
      isInForce: !inactive && patterns.length > 0,
    };
  });
  const byText = new Map<string, IndexedRule[]>();
  for (const rule of rules) {
    if (!byText.has(rule.text)) byText.set(rule.text, []);
    byText.get(rule.text)?.push(rule);
  }
  const excepted = new Map<string, Pattern[]>();
  for (const { ask, except } of policy.exceptions) {
    const patterns = patternsOf(parseRule(except, "allow"), "allow", "project", compiled.context);
    excepted.set(ask, [...(excepted.get(ask) ?? []), ...patterns]);
  }
  const budget = new Budget(SEARCH_STEPS);
  const decide = claudeDecider(policy);
  return {
    policy,
    compiled,
    budget,
    decide: (call) => {
      budget.spend(costOf(call, compiled));
      return decide(call);
    },
    samples: new Samples([...policy.tests, ...PACK_TESTS]),
    rules,
    allows: new RuleIndex(
      rules.filter(({ isInForce, list }) => isInForce && list === "allow"),
      budget,
    ),
    guards: new RuleIndex(
      rules.filter(({ isInForce, list }) => isInForce && list !== "allow"),
      budget,
    ),
    lookUp: ({ source, list, text }) =>
      byText.get(text)?.filter((rule) => rule.list === list && (source ?? rule.source) === rule.source) ?? [],
    exceptionsTo: ({ list, text }) => (list === "ask" ? (excepted.get(text) ?? []) : []),
  };
}

export function indexRulesAlone(policy: ClaudePolicy): IndexedPolicy {
  return indexPolicy({ ...policy, context: forRulesAlone(policy.context) });
}
