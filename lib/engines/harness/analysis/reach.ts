import { RE2JS } from "re2js";
import { ANY } from "../../../analysis/patterns/glob";
import { callsThrough, riskyCalls, type Reach } from "../../../analysis/risks/through";
import { actionsOf, weightOf, worstOf } from "../../../effects/classify";
import { isRiskyAction, type Action } from "../../../effects/effect";
import type { Setting } from "../../../effects/run-actions";
import type { PlacedRule } from "../../../policy/edit";
import { subjectOf, type Call } from "../../../trace/call";
import type { HarnessPolicy } from "../policy";
import { harnessRules } from "../rows";
import { harnessCommands } from "./example-command";

/** With any of these, a part's text differs from the line's, so only deciding tells whether a row matches. */
const NOT_PLAIN = /["'`$\\|;&]/;

function patternsOf(rules: readonly PlacedRule[]): Reach["patterns"] {
  return rules.flatMap(harnessCommands).map((command) => ({ tool: "Bash", glob: command + ANY }));
}

/** The risky calls that begin like the commands of this row, the worst first. The row may still not match them. */
export function risksThrough(rule: PlacedRule, setting: Setting): (Action & { readonly call: Call })[] {
  return patternsOf([rule])
    .flatMap((pattern) => callsThrough(pattern))
    .flatMap((call) => {
      const worst = worstOf(actionsOf(call, setting));
      return worst && isRiskyAction(worst) ? { ...worst, call } : [];
    })
    .sort((one, other) => weightOf(other) - weightOf(one));
}

/** A regex can match far more than the few commands that we make up for it, so it is tried on the stock spellings. */
function stockCallsFor(rules: readonly PlacedRule[]): Call[] {
  const regexes = rules.flatMap(({ source, text }) => (source === "allowlist" ? RE2JS.compile(text) : []));
  const mayMatch = (command: string): boolean =>
    regexes.some((regex) => NOT_PLAIN.test(command) || regex.test(command));
  return riskyCalls().filter((call) => mayMatch(subjectOf(call)));
}

export function harnessReach({ harness }: HarnessPolicy, before?: HarnessPolicy): Reach {
  const rules = harnessRules(harness);
  const allows = rules.filter(({ list }) => list === "allow");
  if (!before) return { patterns: patternsOf(allows), calls: [] };

  const old = harnessRules(before.harness);
  const lost = old.filter(({ list, text }) => list === "deny" && !harness.dangerousPatterns.includes(text));
  if (lost.length > 0 || harness.mode !== before.harness.mode)
    return { patterns: patternsOf([...lost, ...allows]), calls: riskyCalls(), bearsOnFiles: true };
  const gained = allows.filter((rule) =>
    old.every(({ source, text }) => source !== rule.source || text !== rule.text),
  );
  return { patterns: patternsOf(gained), calls: stockCallsFor(gained), bearsOnFiles: gained.length > 0 };
}
