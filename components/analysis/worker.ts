import { expose } from "comlink";
import type { PolicyPair } from "@/lib/analysis/compare/compare";
import type { Goal } from "@/lib/analysis/fixes/proposal";
import { loadAnalysis } from "@/lib/engines/analysers";
import type { Policy } from "@/lib/policy/policy";
import type { Call } from "@/lib/trace/call";

const loading = loadAnalysis();

const api = {
  findings: async (policy: Policy) => (await loading).findingsOf(policy),
  compare: async (pairs: readonly PolicyPair[]) => (await loading).compareInModes(pairs),
  fixes: async (policy: Policy, call: Call, goal: Goal) => (await loading).fixesFor(policy, call, goal),
  testEffect: async (before: Policy, after: Policy) => (await loading).testEffect(before, after),
};

export type Analyst = typeof api;

expose(api);
