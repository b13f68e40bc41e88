import { aboutRule, aboutSetting, type Difference, type Fate } from "../../../analysis/compare/difference";
import type { PlacedRule } from "../../../policy/edit";
import { bashCall } from "../../../trace/call";
import type { HarnessMode } from "../config";
import type { HarnessPolicy } from "../policy";
import { harnessRules } from "../rows";
import { harnessCommand } from "./example-command";

const REGEXES = "regexes are not compared with each other";

function isNoLooser(mode: HarnessMode, than: HarnessMode): boolean {
  return mode === than || (mode === "default" && than !== "plan");
}

function difference(rule: PlacedRule, fate: Fate): Difference {
  const command = harnessCommand(rule);
  const calls = [command, `${command} example`, `${command} --verbose`, `echo ${command}`].map(bashCall);
  return {
    ...aboutRule(rule, fate),
    calls: () => calls,
    unknown: rule.source === "safeCommands" ? undefined : REGEXES,
  };
}

export function harnessDifferences(before: HarnessPolicy, after: HarnessPolicy): Difference[] {
  const [old, now] = [before.harness, after.harness];
  if (now.mode === "plan") return [];
  const wordsOf = (command: string): string[] => command.trim().split(/\s+/);
  const [dangerous, allowlist] = [new Set(now.dangerousPatterns), new Set(old.allowlist)];
  const safe = new Set(old.safeCommands.map((command) => wordsOf(command).join(" ")));
  const wasSafe = (command: string): boolean =>
    wordsOf(command).some((_, index, words) => safe.has(words.slice(0, index + 1).join(" ")));
  const isNew = ({ source, text }: PlacedRule): boolean =>
    source === "allowlist" ? !allowlist.has(text) : source === "safeCommands" && !wasSafe(text);
  return [
    ...harnessRules(old)
      .filter(({ list, text }) => list === "deny" && !dangerous.has(text))
      .map((rule) => difference(rule, "is gone")),
    ...harnessRules(now)
      .filter(isNew)
      .map((rule) => difference(rule, "is new")),
    ...(isNoLooser(now.mode, old.mode) ? [] : [aboutSetting(["The mode"], "a mode bears on every call")]),
    ...(JSON.stringify(old.guardian) === JSON.stringify(now.guardian)
      ? []
      : [aboutSetting(["The guardian"], "its answers are not compared")]),
    ...(before.context.cwd === after.context.cwd && before.context.home === after.context.home
      ? []
      : [aboutSetting(["The home or working directory"], "it bears on every path")]),
  ];
}
