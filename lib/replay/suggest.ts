import { applyEdits } from "../engines/registry";
import { adding } from "../policy/edit";
import type { Policy } from "../policy/policy";
import { byCount } from "./ranking";
import type { JudgedLog } from "./summary";
import { judgeFor } from "./trial";

export interface Suggestion {
  readonly rule: string;
  /** The file that gets it. */
  readonly source: string;
  /** The prompts that this rule alone saves, counted by judging them again with it. */
  readonly count: number;
}

export function withSuggestions<P extends Policy>(policy: P, source: string, rules: readonly string[]): P {
  return applyEdits(
    policy,
    rules.map((rule) => adding(source, "allow", rule)),
  );
}

const SUGGESTIONS_SHOWN = 5;
const MAX_TRIED = 40;

/** The few allow rules that save the most prompts. None is too broad, or matches any part of a call that was refused or denied. */
export function suggestRules({ log, trial, reasons, candidateRules, saver }: JudgedLog): Suggestion[] {
  if (!saver) return [];
  const { policy } = trial;
  const { source } = saver;
  const tried = candidateRules.slice(0, MAX_TRIED).filter((rule) => !saver.isTooBroad(rule));

  const judgeWithAll = judgeFor({ ...trial, policy: withSuggestions(policy, source, tried) });
  const refusedRules = new Set<string>();
  log.forEach((logged) => {
    if (!logged.circumstances.refused && logged.circumstances.recorded !== "deny") return;
    for (const { rule } of judgeWithAll(logged)?.matches ?? []) refusedRules.add(rule.text);
  });

  const candidates = tried
    .filter((rule) => !refusedRules.has(rule))
    .slice(0, SUGGESTIONS_SHOWN * 2)
    .map((rule) => ({
      rule,
      count: 0,
      concerns: saver.mayConcern(rule),
      judge: judgeFor({ ...trial, policy: withSuggestions(policy, source, [rule]) }),
    }));
  log.forEach((logged, position) => {
    if (reasons[position]?.decision !== "ask") return;
    for (const candidate of candidates)
      if (candidate.concerns(logged.call) && candidate.judge(logged)?.outcome.decision === "allow")
        candidate.count += logged.count;
  });
  return candidates
    .filter(({ count }) => count > 0)
    .sort(byCount)
    .slice(0, SUGGESTIONS_SHOWN)
    .map(({ rule, count }) => ({ rule, source, count }));
}
