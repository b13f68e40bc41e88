import type { Analysis } from "../../../analysis/analyser";
import type { Side } from "../../../analysis/compare/search";
import type { Sentence } from "../../../trace/sentence";
import { compileHarness } from "../decide";
import type { HarnessPolicy } from "../policy";
import { harnessDifferences } from "./differences";
import { findInHarness } from "./findings";
import { harnessGuardEdits } from "./guard-edits";
import { harnessProposals } from "./proposals";
import { harnessReach } from "./reach";

const SCOPE: Sentence = [
  "The proof covers every call, up to the verdict. It does not cover what a person or the guardian then answers.",
];

function side(from: HarnessPolicy, to: HarnessPolicy): Side {
  return { decide: compileHarness(to.harness, to.context), differences: harnessDifferences(from, to) };
}

export const harnessAnalysis: Analysis<HarnessPolicy> = {
  findings: findInHarness,
  differences: (before, after) => ({
    now: side(before, after),
    old: side(after, before),
    scope: () => SCOPE,
  }),
  proposals: harnessProposals,
  reach: harnessReach,
  guardEdits: (_policy, guards) => harnessGuardEdits(guards),
};
