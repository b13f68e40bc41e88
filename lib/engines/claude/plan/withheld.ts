// What a plan leaves asking although a rule could stop it. A person may tick one, after seeing its worst case.
import type { PastCall, PlanItem } from "../../../analysis/plan";
import { worstOf } from "../../../effects/classify";
import { isRisky, type Effect } from "../../../effects/effect";
import { adding } from "../../../policy/edit";
import { quoteTemplate } from "../../../policy/template";
import { commandLanguageOf } from "../../../trace/call";
import { remembered } from "../../../trace/remembered";
import { forRulesAlone } from "../context";
import { usualCommandRule } from "../suggest/rules";
import { worstCaseOfRule } from "../suggest/worst-case";
import type { Choice } from "./learn";
import { partsOfCall, promptsIn, settingOfCall, type Judged, type Targets } from "./past";
import { distinctSpots, spotIn } from "./placement";
import { isHarmless, toolWish } from "./wishes";

const MOST_LISTED = 12;
const OFTEN_REFUSED = "You often refuse it.";

interface Withheld {
  readonly rule: string;
  readonly title: string;
  readonly effects: readonly Effect[];
  readonly note?: string;
  readonly calls: PastCall[];
}

function needsSaySo(effects: readonly Effect[]): boolean {
  return !isHarmless(effects) || effects.includes("installs");
}

/** The rule for the worst part of a prompt, if that part is risky, unknown or an install, and lacks only a rule. */
function withheldIn({ past, trace }: Judged, targets: Targets): Omit<Withheld, "calls"> | undefined {
  const { call } = past;
  if (trace.outcome.rule) return undefined;
  if (!commandLanguageOf(call.tool)) {
    const [{ rule, stem, effects } = { effects: [] }] = toolWish(call, settingOfCall(targets, past));
    return rule && needsSaySo(effects)
      ? { rule, title: call.tool === "Skill" ? `The skill ${stem}` : rule, effects }
      : undefined;
  }
  const parts = partsOfCall(targets, past);
  const worst = worstOf(parts.flatMap(({ actions }) => actions));
  const { end } = parts.findLast(({ actions }) => worst && actions.includes(worst))?.range ?? {};
  const part = trace.parts.findLast(
    ({ range }) => end !== undefined && range.start < end && end <= range.end,
  );
  const lacksRule = part?.outcome.cause.remedy === "allow-rule";
  const rule =
    worst &&
    needsSaySo(worst.effects) &&
    lacksRule &&
    usualCommandRule(call.tool === "PowerShell" ? call.tool : "Bash", part.seenAs);
  return rule
    ? { rule, title: rule.slice(rule.indexOf("(") + 1, -" *)".length), effects: worst.effects }
    : undefined;
}

export function withheldItems(
  left: readonly Judged[],
  refused: readonly Choice[],
  targets: Targets,
): PlanItem[] {
  const all = new Map<string, Withheld>(
    refused.map(({ candidate: { rule, stem, effects }, saves }) => [
      rule,
      { rule, title: stem, effects, note: OFTEN_REFUSED, calls: [...saves] },
    ]),
  );
  for (const judged of left) {
    const found = withheldIn(judged, targets);
    if (found) remembered(all, found.rule, () => ({ ...found, calls: [] })).calls.push(judged.past);
  }
  return [...all.values()]
    .sort((one, other) => promptsIn(other.calls) - promptsIn(one.calls))
    .slice(0, MOST_LISTED)
    .map(({ rule, title, effects, note, calls }): PlanItem => {
      const users = [...new Set(calls.map(({ target }) => target))].flatMap((index) => targets[index] ?? []);
      const { context, programs } = (users[0] ?? targets[0])?.policy as Targets[number]["policy"];
      // Taking a risk is one person's choice, for the projects where they have met it.
      const spots = distinctSpots(users.flatMap((target) => spotIn(target, ["local"])));
      const worstCase = worstCaseOfRule(
        rule,
        { list: "allow", source: "local", context: forRulesAlone(context) },
        { programs },
      );
      return {
        id: rule,
        kind: "withheld",
        title,
        note,
        lines: [quoteTemplate(rule)],
        asks: [],
        effects: effects.some(isRisky) ? effects.filter(isRisky) : effects,
        worstCase,
        prompts: promptsIn(calls),
        isTicked: false,
        edits: spots.map(({ file, source }) => ({ file, edit: adding(source, "allow", rule) })),
      };
    });
}
