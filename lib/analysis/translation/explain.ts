// The words for a translation, the same on the command line and on the screen.
import { count, type Sentence } from "../../trace/sentence";
import type { Loss } from "./losses";
import type { Translation } from "./translate";
import type { RuleChange } from "./translator";

/** It never says "the same": all that is known is what was tried. */
export function translationHeadline({ losses, tried }: Translation, agent: string): string {
  const looser = losses.filter(({ isLooser }) => isLooser);
  const risky = looser.filter(({ risk }) => risk).length;
  return looser.length === 0
    ? `Nothing looser in ${agent} was found among ${count(tried, "shell command")}.`
    : `${agent} would be looser in ${count(looser.length, "way")}, ${risky} of them risky.`;
}

export function lossSections({ losses }: Translation): { title: string; losses: Loss[] }[] {
  const having = (isLooser: boolean, runs: boolean): Loss[] =>
    losses.filter((loss) => loss.isLooser === isLooser && (loss.after === "allow") === runs);
  return [
    { title: "Now runs unasked", losses: having(true, true) },
    { title: "Now asks, and was denied", losses: having(true, false) },
    { title: "Now prompts, or is denied", losses: having(false, false) },
  ].filter((section) => section.losses.length > 0);
}

export function explainLoss({ risk, rule, formerCause, cause, isSandboxed, count: alike }: Loss): Sentence {
  return [
    risk ? `It would ${risk}. ` : "",
    ...(rule ? [`Before: the ${rule.list} rule `, { code: rule.text }, ". "] : [`Before: ${formerCause}. `]),
    `Now: ${cause}${isSandboxed && !cause.includes("sandbox") ? ", in the sandbox" : ""}.`,
    alike > 1 ? ` ${(alike - 1).toLocaleString("en")} more like it.` : "",
  ];
}

export function explainChange({ rule, kind, why }: RuleChange): Sentence {
  return [`The ${rule.list} rule `, { code: rule.text }, ` is ${kind}: ${why}.`];
}
