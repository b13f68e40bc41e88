import { ROUTES, sourcesOf, type PlanItem } from "../analysis/plan";
import { expandTemplate } from "../policy/template";
import {
  describeBasis,
  describeHarm,
  describeWorstCase,
  headlineOf,
  priceOf,
  ROUTE_TITLES,
} from "../replay/plan-text";
import { isTicked, type PlanReport, type Ticks } from "../replay/tuning";
import { count } from "../trace/sentence";
import { oneLine, paint } from "./output";
import { brief, row, some } from "./print-replay";
import { section } from "./print-trace";

const INDENT = " ".repeat(13);

function itemLines(item: PlanItem, ticks: Ticks): string[] {
  const { id, kind, title, lines, asks, effects, note, prompts } = item;
  const about = [effects.join(", "), sourcesOf(item).join(", ")].filter(Boolean).join("; ");
  const askCount = new Set(asks.flatMap(expandTemplate)).size;
  const remarks = [askCount > 0 && `With ${count(askCount, "ask rule")}.`, describeWorstCase(item), note];
  const heading = `[${isTicked(item, ticks) ? "x" : " "}] ${oneLine(title)} ${paint("dim", `(${about}) [${oneLine(id)}]`)}`;
  return [
    prompts === 0 ? " ".repeat(9) + heading : row(prompts, heading),
    ...(kind === "withheld"
      ? []
      : some(lines, (line) => (kind === "family" ? oneLine(line) : brief(line)))
    ).map((line) => INDENT + line),
    ...(remarks.some(Boolean) ? [INDENT + paint("dim", oneLine(remarks.filter(Boolean).join(" ")))] : []),
  ];
}

export function planLines({ plan, ticks, basis, routes, harm }: PlanReport): string[] {
  const { route } = plan;
  const { saving } = routes[route];
  const itemsOf = (...kinds: PlanItem["kind"][]): string[] =>
    plan.items.filter(({ kind }) => kinds.includes(kind)).flatMap((item) => itemLines(item, ticks));
  const routeLines = ROUTES.flatMap((one) => {
    const { outline, saving } = routes[one];
    const title = `${ROUTE_TITLES[one]}${one === route ? ", shown below" : ` (--route ${one})`}`;
    const decided = saving.classifier > 0 ? [`The classifier gets ${count(saving.classifier, "call")}.`] : [];
    return [
      outline.whyNot ? " ".repeat(9) + title : row(saving.after, title),
      ...[...decided, ...(one === route ? priceOf(plan, ticks) : priceOf(outline))].map(
        (line) => " ".repeat(9) + paint("dim", line),
      ),
    ];
  });
  return [
    paint("bold", headlineOf(saving, basis)),
    describeBasis(basis),
    ...section(`Prompts left, of ${saving.before.toLocaleString("en")}`, routeLines),
    ...section("The plan, with the prompts that it saves in the whole history", itemsOf("setting", "family")),
    ...section("Pruning", itemsOf("prune")),
    ...section("Still asks, on purpose", itemsOf("withheld")),
    ...section(
      "No rule can help, so tell the agent in CLAUDE.md",
      plan.habits.map(({ advice, prompts }) => row(prompts, `- ${advice}`)),
    ),
    "",
    oneLine(describeHarm(harm)),
  ];
}
