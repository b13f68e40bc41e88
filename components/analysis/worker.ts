import { expose } from "comlink";
import type { PolicyPair } from "@/lib/analysis/compare/compare";
import { sortByAcceptance, type Sorted } from "@/lib/analysis/findings/accepted";
import { groupFindings } from "@/lib/analysis/findings/finding";
import type { FixOptions } from "@/lib/analysis/fixes/fixes";
import type { Goal } from "@/lib/analysis/fixes/proposal";
import type { TranslationOptions } from "@/lib/analysis/translation/translate";
import { loadAnalysis } from "@/lib/engines/analysers";
import type { Change } from "@/lib/policy/edit";
import type { Guarantee } from "@/lib/policy/guarantee";
import type { Policy } from "@/lib/policy/policy";
import type { Call } from "@/lib/trace/call";

const loading = loadAnalysis();

async function sortedFindings(policy: Policy): Promise<Sorted> {
  return sortByAcceptance(
    policy,
    (await loading).findingsOf(policy).flatMap(({ findings }) => findings),
  );
}

const api = {
  findings: async (policy: Policy) => groupFindings((await sortedFindings(policy)).standing),
  acceptedFindings: async (policy: Policy) => (await sortedFindings(policy)).accepted,
  compare: async (pairs: readonly PolicyPair[]) => (await loading).compareInModes(pairs),
  fixes: async (policy: Policy, call: Call, goal: Goal, options: FixOptions) =>
    (await loading).fixesFor(policy, call, goal, options),
  worstCases: async (policy: Policy) => (await loading).worstCasesOf(policy),
  audit: async (policy: Policy) => (await loading).audit(policy),
  closeGuarantee: async (policy: Policy, guarantee: Guarantee) =>
    (await loading).closeGuarantee(policy, guarantee),
  passGate: async (policy: Policy, change: Change) => (await loading).passGate(policy, change, []),
  translate: async (policy: Policy, target: string, options: TranslationOptions) =>
    (await loading).translating(policy, target, options).report(),
  verdictsElsewhere: async (policy: Policy, call: Call) => (await loading).verdictsElsewhere(policy, call),
  testEffect: async (before: Policy, after: Policy) => (await loading).testEffect(before, after),
};

export type Analyst = typeof api;

expose(api);
