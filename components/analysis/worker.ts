import { expose } from "comlink";
import type { Goal } from "@/lib/analysis/fixes/proposal";
import { loadAnalysis } from "@/lib/engines/analysers";
import type { Policy } from "@/lib/policy/policy";
import type { Call } from "@/lib/trace/call";

const loading = loadAnalysis();

const api = {
  findings: async (policy: Policy) => (await loading).findingsOf(policy),
  compare: async (before: Policy, after: Policy) => (await loading).comparePolicies(before, after),
  fixes: async (policy: Policy, call: Call, goal: Goal) => (await loading).fixesFor(policy, call, goal),
  testEffect: async (before: Policy, after: Policy) => (await loading).testEffect(before, after),
};

export type Analyst = typeof api;

expose(api);
