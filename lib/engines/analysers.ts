import type { Analyser, RuleWorstCase } from "../analysis/analyser";
import { comparePolicies, type Comparison, type PolicyPair } from "../analysis/compare/compare";
import { groupFindings, type FindingGroup } from "../analysis/findings/finding";
import { fixesFor, testEffect, type Fixes, type FixOptions, type TestEffect } from "../analysis/fixes/fixes";
import type { Goal } from "../analysis/fixes/proposal";
import { satisfy, type Requirement, type SatisfyOptions, type Solution } from "../analysis/fixes/satisfy";
import { audit, type Audit, type GuaranteeStatus } from "../analysis/guarantees/audit";
import { closeGuarantee, type Closure } from "../analysis/guarantees/close-guarantee";
import { statusesOf } from "../analysis/guarantees/status";
import type { PlannerFor, Target } from "../analysis/plan";
import { passGate, type Gated } from "../analysis/risks/gate";
import { Translating, type TranslationOptions } from "../analysis/translation/translate";
import type { Change } from "../policy/edit";
import type { Guarantee } from "../policy/guarantee";
import type { Policy } from "../policy/policy";
import type { Call } from "../trace/call";
import { InputError } from "../trace/input-error";
import type { Engine } from "./engine";
import { asEditOf, deciderFor, loadPolicy } from "./load";
import { engineNamed, engineOf, ENGINES, inContext } from "./registry";
import { applyEdits } from "./writers";

/** What another agent decides under a policy's translation. */
export interface VerdictElsewhere extends ReturnType<Translating["verdictOn"]> {
  readonly agent: string;
  readonly release?: string;
}

/** Findings, comparison and fixes, for a policy of any engine. */
export interface PolicyAnalysis {
  /** What is wrong with a policy, ranked and grouped. Throws an `InputError` if its engine has no such checks. */
  findingsOf(policy: Policy): FindingGroup[];
  worstCasesOf(policy: Policy): RuleWorstCase[];
  /** In the mode that is in force. */
  comparePolicies(before: Policy, after: Policy): Comparison;
  /** The same two policies in several modes, as one answer. */
  compareInModes(pairs: readonly PolicyPair[]): Comparison;
  fixesFor(policy: Policy, call: Call, goal: Goal, options?: FixOptions): Fixes;
  /** By default, of the policy's own guarantees and the built-in ones. */
  audit(policy: Policy, guarantees?: readonly Guarantee[]): Audit;
  /** As the audit would find them, but sooner. */
  statusesOf(policy: Policy, guarantees: readonly Guarantee[]): GuaranteeStatus[];
  closeGuarantee(policy: Policy, guarantee: Guarantee): Closure;
  /** The change with the ask rules that keep it safe, or else with its worst case. */
  passGate<C extends Change>(policy: Policy, change: C, asked: readonly Call[]): C & Gated;
  testEffect(before: Policy, after: Policy): TestEffect;
  /** The targets are of one engine. Absent if that has no planner. */
  planner(targets: readonly [Target, ...Target[]]): PlannerFor | undefined;
  /** Throws an `InputError` if there is no translating the policy for the engine with this id. */
  translating(policy: Policy, target: string, options?: TranslationOptions): Translating;
  /** None for a policy that cannot be translated, or a call of another tool than Bash. */
  verdictsElsewhere(policy: Policy, call: Call): VerdictElsewhere[];
  satisfy<P extends Policy>(
    policy: P,
    requirements: readonly Requirement[],
    options?: SatisfyOptions,
  ): Solution<P>;
}

async function loadAnalyser(engine: Engine): Promise<Analyser> {
  const [analysis, blank] = await Promise.all([engine.loadAnalysis?.(), loadPolicy(engine.create())]);
  return {
    ...analysis,
    noun: engine.noun,
    isShellOnly: engine.isShellOnly,
    applyEdits,
    inDefaultMode: (policy) => inContext(analysis?.onAnyDay?.(policy) ?? policy, { mode: "default" }),
    deciderFor: (policy) => deciderFor(asEditOf(blank, policy)),
  };
}

/** Fetches every engine's analysis, which is too large to come with the page. */
export async function loadAnalysis(): Promise<PolicyAnalysis> {
  const analysers = new Map(
    await Promise.all(ENGINES.map(async (engine) => [engine, await loadAnalyser(engine)] as const)),
  );
  const analyserOf = (policy: Policy): Analyser => analysers.get(engineOf(policy)) as Analyser;
  const samples = [...analysers.values()].flatMap(({ sampleTests = [] }) => sampleTests);
  const onAnyDay = (policy: Policy): Policy => analyserOf(policy).onAnyDay?.(policy) ?? policy;
  const compareInModes = (pairs: readonly PolicyPair[]): Comparison =>
    comparePolicies(
      analyserOf,
      pairs.map(([before, after]) => [onAnyDay(before), onAnyDay(after)]),
      samples,
    );
  const translating: PolicyAnalysis["translating"] = (policy, kind, options) =>
    new Translating(analyserOf(policy), analysers.get(engineNamed(kind)) as Analyser, policy, options);
  // Each keystroke in the playground asks again, with a fresh copy of the same policy.
  let latest: { readonly json: string; readonly translations: Map<Engine, Translating> } | undefined;
  return {
    translating,
    verdictsElsewhere(policy, call) {
      if (call.tool !== "Bash" || !analyserOf(policy).portable) return [];
      const json = JSON.stringify(policy);
      if (latest?.json !== json) {
        const targets = ENGINES.filter((engine) => analysers.get(engine)?.target);
        latest = { json, translations: new Map(targets.map((one) => [one, translating(policy, one.id)])) };
      }
      return [...latest.translations].map(([{ name, release }, one]) => ({
        agent: name,
        release,
        ...one.verdictOn(call),
      }));
    },
    findingsOf(policy) {
      const analyser = analyserOf(policy);
      if (!analyser.findings)
        throw new InputError(`Not checked: whyask has no checks for this ${analyser.noun}.`);
      return groupFindings(analyser.findings(policy));
    },
    worstCasesOf: (policy) => analyserOf(policy).worstCases?.(policy) ?? [],
    comparePolicies: (before, after) => compareInModes([[before, after]]),
    compareInModes,
    fixesFor: (policy, call, goal, options) =>
      fixesFor(analyserOf(policy), policy, call, goal, samples, options),
    audit: (policy, guarantees) => audit(analyserOf(policy), onAnyDay(policy), guarantees),
    statusesOf: (policy, guarantees) => statusesOf(analyserOf(policy), onAnyDay(policy), guarantees),
    closeGuarantee: (policy, guarantee) => closeGuarantee(analyserOf(policy), onAnyDay(policy), guarantee),
    passGate: (policy, change, asked) => passGate(analyserOf(policy), policy, change, asked),
    testEffect: (before, after) => testEffect(analyserOf(before), before, after),
    planner(targets) {
      const analyser = analyserOf(targets[0].policy);
      return analyser.planner?.(analyser, targets);
    },
    satisfy: (policy, requirements, options) => satisfy(analyserOf(policy), policy, requirements, options),
  };
}
