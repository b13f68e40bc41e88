import { classify } from "../../effects/classify";
import { isRiskyAction } from "../../effects/effect";
import type { Change } from "../../policy/edit";
import type { Policy } from "../../policy/policy";
import { callOf, commandLanguageOf, subjectOf, type Call } from "../../trace/call";
import type { Analyser } from "../analyser";
import { close } from "./close";
import { concernFor, sensitiveFileCalls, settingOf } from "./concern";
import { callsThrough, distinctCalls, riskyCalls, USUAL_PROBES } from "./through";
import { worstCaseOf, type WorstCase } from "./worst-case";

// The one test that all advice has to pass: it may not let a risky effect run that did not run before, other
// than the very thing that was asked for.

/** The call, and each of its commands by itself. */
function withItsParts(call: Call, policy: Policy): Call[] {
  if (!commandLanguageOf(call.tool)) return [call];
  const parts = classify(call, settingOf(policy)).flatMap(({ range, runs }) => [
    subjectOf(call).slice(range.start, range.end),
    ...runs.map(({ run }) => [run.name, ...run.args].map(({ text }) => text).join(" ")),
  ]);
  return [call, ...parts.map((text) => callOf(call.tool, text))];
}

/** The risky calls that run under `after` and not under `before`, besides those that were asked for. */
export function newRisks(
  analyser: Analyser,
  before: Policy,
  after: Policy,
  asked: readonly Call[] = [],
): Call[] {
  const setting = settingOf(after);
  const wanted = asked.flatMap((call) => withItsParts(call, before));
  const reach = analyser.reach?.(after, before);
  // Behind a wrapper, the likeliest to get through is more of what was asked for.
  const commands = wanted.flatMap((call) => (call.tool === "Bash" ? `${subjectOf(call)} example` : []));
  const probes =
    commands.length === 0
      ? USUAL_PROBES
      : { ...USUAL_PROBES, commands: [...USUAL_PROBES.commands, ...commands.slice(0, 3)] };
  const candidates = reach
    ? [
        ...reach.patterns.flatMap((pattern) => callsThrough(pattern, probes)),
        ...reach.calls,
        ...(reach.bearsOnFiles ? sensitiveFileCalls(setting) : []),
      ]
    : [...riskyCalls(), ...sensitiveFileCalls(setting)];
  const [was, is] = [analyser.deciderFor(before), analyser.deciderFor(after)];
  const isWanted = (call: Call): boolean => wanted.some((one) => subjectOf(one).trim() === subjectOf(call));
  return distinctCalls(candidates).filter(
    (call) =>
      is(call).outcome.decision === "allow" &&
      was(call).outcome.decision !== "allow" &&
      !isWanted(call) &&
      classify(call, setting).some(({ actions }) => actions.some(isRiskyAction)),
  );
}

/** A change that has been through the gate. */
export interface Gated {
  /** How many ask rules were added to keep it safe. */
  readonly companions?: number;
  /** Set when it is not safe: what else it lets the agent do. */
  readonly worstCase?: WorstCase;
}

/** The change as it is if it is safe, or with the ask rules that make it safe, or else with its worst case. */
export function passGate<C extends Change>(
  analyser: Analyser,
  policy: Policy,
  change: C,
  asked: readonly Call[],
): C & Gated {
  const after = analyser.applyEdits(policy, change.edits);
  const setting = settingOf(policy);
  const risks = newRisks(analyser, policy, after, asked);
  if (risks.length === 0) return change;
  const tested = policy.tests.flatMap(({ call, expect }) => (expect === "allow" ? call : []));
  const keep = [...asked, ...tested].flatMap((call) => withItsParts(call, policy));
  const { edits, guards, left } = close(analyser, after, {
    concern: concernFor(isRiskyAction, setting),
    list: "ask",
    leaksIn: (guarded) => (guarded === after ? risks : newRisks(analyser, policy, guarded, asked)),
    keep,
    // An ask that guards an allow belongs in the same file, or one could be used without the other.
    source: change.edits.find((edit) => edit.kind === "add")?.source,
  });
  const [unguarded, guarded] = [
    analyser.deciderFor(after),
    analyser.deciderFor(analyser.applyEdits(after, edits)),
  ];
  const isKept = keep.every((call) => guarded(call).outcome.decision === unguarded(call).outcome.decision);
  return left.length === 0 && isKept
    ? { ...change, edits: [...change.edits, ...edits], companions: guards.length }
    : { ...change, worstCase: worstCaseOf(risks, setting) };
}
