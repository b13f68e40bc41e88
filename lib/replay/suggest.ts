import { isSafe } from "../analysis/risks/gate";
import type { PolicyAnalysis } from "../engines/analysers";
import { applyEdits } from "../engines/writers";
import { adding } from "../policy/edit";
import { byCount } from "./ranking";
import { editsOf, type Suggestion } from "./suggestion";
import type { JudgedLog } from "./summary";
import { judgeFor } from "./trial";

const SUGGESTIONS_SHOWN = 5;
const MAX_TRIED = 60;

/** The rules that match no part of a call that was refused or denied. */
function withoutRefused({ log, trial }: JudgedLog, source: string, rules: readonly string[]): string[] {
  const edits = rules.map((rule) => adding(source, "allow", rule));
  const judgeWithAll = judgeFor({ ...trial, policy: applyEdits(trial.policy, edits) });
  const refused = new Set<string>();
  log.forEach((logged) => {
    if (!logged.circumstances.refused && logged.circumstances.recorded !== "deny") return;
    for (const { rule } of judgeWithAll(logged)?.matches ?? []) refused.add(rule.text);
  });
  return rules.filter((rule) => !refused.has(rule));
}

/** The few allow rules that save the most prompts. With its asks, none lets anything risky run. */
export function suggestRules(judged: JudgedLog, { passGate }: PolicyAnalysis): Suggestion[] {
  const { log, trial, reasons, candidateRules, saver } = judged;
  if (!saver) return [];
  const { policy } = trial;
  const { source } = saver;

  const safe: Suggestion[] = [];
  for (const rule of withoutRefused(judged, source, candidateRules.slice(0, MAX_TRIED))) {
    if (safe.length === SUGGESTIONS_SHOWN * 2) break;
    const gated = passGate(policy, { title: rule, edits: [adding(source, "allow", rule)] }, []);
    const asks = gated.companions.flatMap((edit) => (edit.kind === "add" ? edit.template : []));
    if (isSafe(gated)) safe.push({ rule, source, count: 0, asks, worstCase: gated.worstCase });
  }

  const candidates = safe.map((suggestion) => ({
    suggestion,
    count: 0,
    concerns: saver.mayConcern(suggestion.rule),
    judge: judgeFor({ ...trial, policy: applyEdits(policy, editsOf(suggestion)) }),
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
    .map(({ suggestion, count }) => ({ ...suggestion, count }));
}
