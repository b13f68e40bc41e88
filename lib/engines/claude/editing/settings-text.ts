import { checkRuleCount, MAX_RULES } from "../../../trace/limits";
import { SOURCES, type Source } from "../context";
import type { ClaudePolicy } from "../policy";
import { settingsFileOf } from "../read-policy";

/** Replaces a source's whole text, valid or not. `undefined` removes it. Its families come back with their rules. */
export function setSettingsText(
  policy: ClaudePolicy,
  source: Source,
  text: string | undefined,
): ClaudePolicy {
  if (text === policy.settings[source]) return policy;
  const { [source]: replaced, ...others } = policy.settings;
  if (text === undefined) return { ...policy, settings: others };
  const edited = { ...policy, settings: { ...others, [source]: text } };
  // A rule takes two quotes and a comma at least, so short texts need not be read.
  if (Object.values(edited.settings).join("").length > 3 * MAX_RULES)
    checkRuleCount(SOURCES.reduce((count, other) => count + settingsFileOf(edited, other).rules.length, 0));
  return edited;
}
