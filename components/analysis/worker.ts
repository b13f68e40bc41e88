import { expose } from "comlink";
import { comparePolicies } from "@/lib/analysis/compare/compare";
import { findingsOf } from "@/lib/analysis/findings/findings";
import { fixesFor, testEffect } from "@/lib/analysis/fixes/fixes";
import { loadEngine } from "@/lib/policy/judge";

function withEngines<Args extends unknown[], Result>(work: (...args: Args) => Result) {
  return async (...args: Args): Promise<Result> => {
    await loadEngine({ kind: "harness" });
    return work(...args);
  };
}

const api = {
  findings: withEngines(findingsOf),
  compare: withEngines(comparePolicies),
  fixes: withEngines(fixesFor),
  testEffect: withEngines(testEffect),
};

export type Analyst = typeof api;

expose(api);
