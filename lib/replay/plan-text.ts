// The sentences of a plan, for the command line and the page alike.
import type { Outline, Plan, PlanItem, Route } from "../analysis/plan";
import { explainWorstCase } from "../effects/worst-case";
import { expandTemplate } from "../policy/template";
import { describeCall } from "../trace/call";
import { count } from "../trace/sentence";
import { isTicked, type Basis, type Harm, type Saving, type Ticks } from "./tuning";

export const ROUTE_TITLES: Record<Route, string> = {
  rules: "Rules only",
  sandbox: "Rules and the sandbox",
  auto: "Auto mode",
};

export function headlineOf({ before, after, classifier }: Saving, { isHeldOut, recounted }: Basis): string {
  if (before === 0) return "Nothing in this history prompts.";
  if (after >= before) return `This would have saved none of ${count(before, "prompt")}.`;
  const share = Math.floor((100 * (before - after)) / before);
  const where = recounted > 0 ? " in default mode" : "";
  const price = classifier > 0 ? `, with ${count(classifier, "call")} left to the classifier` : where;
  return isHeldOut
    ? `${share || "Under 1"}% fewer prompts${price}.`
    : `Too little history to promise a saving. Of these ${count(before, "prompt")}${where}, ${before - after} would go.`;
}

export function describeBasis({ isHeldOut, sessions, laterSessions, recounted }: Basis): string {
  const measured = isHeldOut
    ? `Learned from your ${count(sessions - laterSessions, "earlier session")}, and measured on the last ${laterSessions.toLocaleString("en")}, which it had not seen. The plan below then learned from them all.`
    : "It is measured on the very calls that it learned from, so expect less.";
  return recounted > 0
    ? `${measured} ${count(recounted, "call")} made in auto or bypassPermissions mode count as in default mode.`
    : measured;
}

export function priceOf({ route, whyNot, price, items }: Outline, ticks: Ticks = {}): string[] {
  if (whyNot) return [whyNot];
  if (route !== "rules") return [...price];
  const edits = items.filter((item) => isTicked(item, ticks)).flatMap((item) => item.edits);
  const added = (list: string): number =>
    new Set(
      edits.flatMap(({ edit }) =>
        edit.kind === "add" && edit.list === list ? expandTemplate(edit.template) : [],
      ),
    ).size;
  const removed = edits.filter(({ edit }) => edit.kind === "remove").length;
  if (edits.length === 0) return ["There is nothing to change."];
  return [
    `${count(added("allow"), "allow rule")} and ${count(added("ask"), "ask rule")} in, ${removed} out. Nothing else changes.`,
  ];
}

export function describeWorstCase({ kind, worstCase, effects }: PlanItem): string | undefined {
  if (kind === "withheld" && !worstCase?.isRisky && effects.includes("unknown"))
    return "whyask does not know what this can do.";
  if (kind === "withheld" && worstCase?.isRisky)
    return explainWorstCase(worstCase).replace("It also lets", "Ticked, it lets");
  if (kind === "family" && worstCase?.effects.includes("unknown"))
    return `Nothing risky was found. whyask cannot tell for an odd argument, as in “${describeCall(worstCase.call)}”.`;
  return worstCase && explainWorstCase(worstCase);
}

export function isHarmless({ brokenTests, opened, leftToClassifier }: Harm): boolean {
  return brokenTests.length + opened.length + leftToClassifier.length === 0;
}

export function describeHarm({ tests, brokenTests, opened, leftToClassifier }: Harm): string {
  const lost = [
    ...(opened.length > 0 ? [`This opens guarantees that held: ${opened.join(", ")}.`] : []),
    ...(leftToClassifier.length > 0
      ? [`This leaves to the classifier guarantees that held: ${leftToClassifier.join(", ")}.`]
      : []),
  ];
  const broken = brokenTests.map(({ call }) => describeCall(call)).join(", ");
  const ofTests =
    brokenTests.length > 0
      ? `It breaks ${count(brokenTests.length, "test")}: ${broken}.`
      : `None of ${count(tests, "test")} breaks.`;
  return [
    ...(lost.length > 0 ? lost : ["Every guarantee that held still holds."]),
    ...(tests > 0 ? [ofTests] : []),
  ].join(" ");
}

/** For the agent's instructions. */
export function adviceOf({ habits }: Plan): string {
  return ["## Shell commands", "", ...habits.map(({ advice }) => `- ${advice}`), ""].join("\n");
}
