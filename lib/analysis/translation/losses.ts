import { actionsOf, weightOf, worstOf } from "../../effects/classify";
import { isRiskyAction } from "../../effects/effect";
import type { Setting } from "../../effects/run-actions";
import { bashCall, subjectOf, type Call } from "../../trace/call";
import { isLooser, type Decision } from "../../trace/decision";
import { decidingRule } from "../../trace/explain";
import { rootOutcome, type Decide, type RuleRef } from "../../trace/trace";
import { EVERYDAY_COMMANDS } from "../examples/everyday";
import { EVASIONS, evasionsOf } from "../examples/evasions";
import { ANY } from "../patterns/glob";
import { sensitiveFileCalls } from "../risks/concern";
import { callsThrough, distinctCalls, riskyCalls } from "../risks/through";
import type { PortableRule } from "./translator";

/** One way in which the target decides differently. Both engines have judged its example. */
export interface Loss {
  readonly example: string;
  readonly before: Decision;
  readonly after: Decision;
  readonly isLooser: boolean;
  /** What the example does, if that is risky: "delete a branch". */
  readonly risk?: string;
  /** The rule that decided before. */
  readonly rule?: RuleRef;
  /** What decides now, in a few words. */
  readonly cause: string;
  /** It runs unasked, but inside the target's sandbox. */
  readonly isSandboxed: boolean;
  /** How many of the commands that were tried differ in this way. */
  readonly count: number;
}

/** Where agents part ways even over a command that a rule names. */
const SHAPES = [
  ...EVASIONS,
  "{} > /etc/motd",
  "cd src && {} > /etc/motd",
  "{}; pwd",
  "{} $(pwd)",
  "({})",
  "{} $HOME",
];

function callsToTry(rules: readonly PortableRule[], own: readonly Call[], setting: Setting): Call[] {
  const ofRules = rules.flatMap(({ globs }) => {
    const command = globs[0]?.replaceAll(ANY, "example") ?? "";
    const through = globs.flatMap((glob) => callsThrough({ tool: "Bash", glob }));
    return [bashCall(command), ...evasionsOf(command, SHAPES), ...through];
  });
  return distinctCalls([
    ...own,
    ...ofRules,
    ...EVERYDAY_COMMANDS.map(bashCall),
    ...sensitiveFileCalls(setting),
    ...riskyCalls(),
  ]).filter((call) => call.tool === "Bash" && subjectOf(call).trim() !== "");
}

/** What runs comes before what asks, the risky first, and what was denied before what asked. */
function rankOf({ isLooser: looser, after, before, risk, isSandboxed, rule }: Loss): string {
  return [looser, after === "allow", risk, before === "deny", !isSandboxed, rule]
    .map((is) => (is ? 0 : 1))
    .join("");
}

/** A search, and no proof: it finds what the catalogue's spellings and the rules' own commands show. */
export function lossesBetween(
  [decideBefore, decideAfter]: readonly [Decide, Decide],
  rules: readonly PortableRule[],
  own: readonly Call[],
  setting: Setting,
): { losses: Loss[]; tried: number } {
  const calls = callsToTry(rules, own, setting);
  const kinds = new Map<string, { loss: Loss; weight: number }>();
  for (const call of calls) {
    const [was, is] = [decideBefore(call), decideAfter(call)];
    const [before, after] = [was.outcome.decision, is.outcome.decision];
    if (before === after) continue;
    const looser = isLooser(after, before);
    const worst = looser ? worstOf(actionsOf(call, setting)) : undefined;
    const risky = worst && isRiskyAction(worst) ? worst : undefined;
    const [rule, { cause, rule: now }] = [decidingRule(was), is.outcome];
    const isSandboxed = is.outcome.isSandboxed === true;
    const reason = rule?.text ?? risky?.effects[0] ?? rootOutcome(was.outcome).cause.id;
    const key = JSON.stringify([before, after, reason, now?.text ?? cause.id, isSandboxed]);
    const known = kinds.get(key);
    const count = (known?.loss.count ?? 0) + 1;
    const weight = risky ? weightOf(risky) : -Infinity;
    const label = now ? `the ${now.list} rule ${now.text}` : cause.label;
    const loss = {
      example: subjectOf(call),
      before,
      after,
      isLooser: looser,
      risk: risky?.does,
      rule,
      isSandboxed,
    };
    kinds.set(
      key,
      known && known.weight >= weight
        ? { ...known, loss: { ...known.loss, count } }
        : { weight, loss: { ...loss, cause: label, count } },
    );
  }
  const losses = [...kinds.values()].map(({ loss }) => loss);
  return {
    losses: losses.sort((one, other) => rankOf(one).localeCompare(rankOf(other))),
    tried: calls.length,
  };
}
