import { whyTooBroad } from "../analysis/findings/broad";
import type { Source } from "../engines/claude/context";
import { addRules } from "../policy/edits";
import type { ClaudePolicy } from "../policy/policy";
import { settingsFileOf } from "../policy/rule-lists";
import { subjectOf } from "../trace/call";
import type { LoggedCall } from "./log";
import { byCount } from "./ranking";
import { judgeFor } from "./situate";
import { withSuggestion, type Suggestion } from "./suggestion";
import type { Judged } from "./summary";

const SUGGESTIONS_SHOWN = 5;
const MAX_TRIED = 40;

/** The user's own file that is in use and sound, and never the managed one. */
function sourceToEdit(policy: ClaudePolicy): Source | undefined {
  const sound = (["project", "local", "user"] as const).filter(
    (source) => settingsFileOf(policy, source).status === "loaded",
  );
  return sound.find((source) => policy.settings[source] !== undefined) ?? sound[0];
}

/** Spares the engine the prompts that lack a Bash rule's first two words. */
function mayConcern(rule: string): (logged: LoggedCall) => boolean {
  const words = /^Bash\(([\w./-]+)(?: ([\w-]+))?/.exec(rule)?.slice(1).filter(Boolean);
  return ({ call }) =>
    words
      ? words.every((word) => subjectOf(call).includes(word))
      : call.tool !== "Bash" || rule.startsWith("Edit");
}

/** The few allow rules that save the most prompts. None is too broad, or matches any part of a call that was refused or denied. */
export function suggestRules({ log, trial, reasons, wishes }: Judged): Suggestion[] {
  const { policy } = trial;
  const source = policy.kind === "claude" ? sourceToEdit(policy) : undefined;
  if (policy.kind !== "claude" || !source) return [];
  const tried = wishes.slice(0, MAX_TRIED).filter((rule) => whyTooBroad(rule) === undefined);

  const judgeWithAll = judgeFor({ ...trial, policy: addRules(policy, { source, list: "allow" }, tried) });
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
      concerns: mayConcern(rule),
      judge: judgeFor({ ...trial, policy: withSuggestion(policy, { rule, source }) }),
    }));
  log.forEach((logged, position) => {
    if (reasons[position]?.decision !== "ask") return;
    for (const candidate of candidates)
      if (candidate.concerns(logged) && candidate.judge(logged)?.outcome.decision === "allow")
        candidate.count += logged.count;
  });
  return candidates
    .filter(({ count }) => count > 0)
    .sort(byCount)
    .slice(0, SUGGESTIONS_SHOWN)
    .map(({ rule, count }) => ({ rule, source, count }));
}
