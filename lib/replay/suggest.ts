import { editsOfGrant, type Grant } from "../analysis/plan";
import type { PolicyAnalysis } from "../engines/analysers";
import { applyEdits } from "../engines/writers";
import { subjectOf } from "../trace/call";
import type { LoggedCall } from "./log";
import { pastCallsIn } from "./past-calls";
import { byCount, Ranking } from "./ranking";
import type { JudgedLog } from "./summary";
import { judgeFor, policyFor } from "./trial";

/** One rule of the plan, for a program that adds them one at a time. */
export interface Suggestion extends Grant {
  /** The file that gets it. */
  readonly source: string;
  /** The prompts that it saves by itself, counted by judging them again with it. */
  readonly count: number;
}

const SUGGESTIONS_SHOWN = 5;
const MOST_LOOKED_AT = 2_000;

/** The few allow rules of the plan that save the most prompts alone. With its asks, none lets anything risky run. */
export function suggestRules({ log, trial, reasons }: JudgedLog, analysis: PolicyAnalysis): Suggestion[] {
  const prompts = new Ranking<LoggedCall>(MOST_LOOKED_AT);
  log.forEach((logged, position) => void (reasons[position]?.decision === "ask" && prompts.add(logged)));
  // Of several projects, the one that prompts most.
  const policy = policyFor(trial, prompts.top()[0]?.circumstances.project);
  const isOwn = ({ circumstances }: LoggedCall): boolean =>
    policyFor(trial, circumstances.project) === policy;
  const plannerFor = analysis.planner([{ policy, files: { project: "project", local: "local" } }]);
  const best = plannerFor?.(
    prompts
      .top()
      .filter(isOwn)
      .map(pastCallsIn(trial, [policy])),
  ).bestRules(SUGGESTIONS_SHOWN * 2);

  const tried = (best ?? []).map(({ program, ...suggestion }) => {
    const edits = editsOfGrant(suggestion, suggestion.source);
    return {
      suggestion: { ...suggestion, count: 0 },
      program,
      judge: judgeFor({ policy: applyEdits(policy, edits), mode: trial.mode }),
    };
  });
  log.forEach((logged, position) => {
    if (reasons[position]?.decision !== "ask" || !isOwn(logged)) return;
    for (const { suggestion, program, judge } of tried)
      if (subjectOf(logged.call).includes(program) && judge(logged)?.outcome.decision === "allow")
        suggestion.count += logged.count;
  });
  return tried
    .map(({ suggestion }) => suggestion)
    .filter(({ count }) => count > 0)
    .sort(byCount)
    .slice(0, SUGGESTIONS_SHOWN);
}
