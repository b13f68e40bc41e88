import { classify } from "../../effects/classify";
import { isRiskyAction } from "../../effects/effect";
import type { WorstCase } from "../../effects/worst-case";
import { removing, type Change, type Edit } from "../../policy/edit";
import { isBuiltIn } from "../../policy/guarantee";
import { settingOf, type Policy } from "../../policy/policy";
import { bashCall, callOf, commandLanguageOf, subjectOf, type Call } from "../../trace/call";
import { isLooser } from "../../trace/decision";
import type { Analyser } from "../analyser";
import { concernOf } from "../guarantees/concerns";
import { ANY } from "../patterns/glob";
import { close } from "./close";
import { concernFor, sensitiveFileCalls, type Concern } from "./concern";
import { callsThrough, distinctCalls, riskyCalls, USUAL_PROBES } from "./through";
import { worstCaseOf } from "./worst-case";

// The one test that all advice has to pass: it may not let a risky effect run that did not run before, other
// than the very thing that was asked for.

/** A change that has been through the gate. */
export interface Gated {
  /** The ask rules that were added to keep it safe. They are the last of its edits too. */
  readonly companions: readonly Edit[];
  /** The worst of what else runs with it. If that is risky, the change is not safe. */
  readonly worstCase?: WorstCase;
}

export function isSafe({ worstCase }: Gated): boolean {
  return !worstCase?.isRisky;
}

/** An allow that needs more ask rules than these is no narrow allow, and spellings that we lack would get past. */
const MOST_COMPANIONS = 16;

/** The call, and each of its commands by itself. */
function withItsParts(call: Call, policy: Policy): Call[] {
  if (!commandLanguageOf(call.tool)) return [call];
  const parts = classify(call, settingOf(policy)).flatMap(({ range, runs }) => [
    subjectOf(call).slice(range.start, range.end),
    ...runs.map(({ run }) => [run.name, ...run.args].map(({ text }) => text).join(" ")),
  ]);
  return [call, ...parts.map((text) => callOf(call.tool, text))];
}

/** What a person's own guarantees name counts as risky too. */
function ownConcerns(policy: Policy): Concern[] {
  return (policy.guarantees ?? []).flatMap((one) =>
    isBuiltIn(one.id) ? [] : concernOf(one, settingOf(policy)),
  );
}

function anyRisk(policy: Policy): Concern {
  const stock = concernFor(isRiskyAction, settingOf(policy));
  const all = [stock, ...ownConcerns(policy)];
  return {
    ...stock,
    isMet: (parts) => all.some((concern) => concern.isMet(parts)),
    offences: (parts) => all.flatMap((concern) => (concern.isMet(parts) ? concern.offences(parts) : [])),
  };
}

/** Calls that may be decided more loosely after the change, other than those wanted. */
function candidatesFor(analyser: Analyser, before: Policy, after: Policy, wanted: readonly Call[]): Call[] {
  const setting = settingOf(after);
  const reach = analyser.reach?.(analyser.inDefaultMode(after), analyser.inDefaultMode(before));
  // Behind a wrapper, the likeliest to get through is more of what was asked for.
  const more = wanted.flatMap((call) => (call.tool === "Bash" ? `${subjectOf(call)} example` : []));
  const own = ownConcerns(after);
  const commands = [...more.slice(0, 3), ...own.flatMap(({ probes }) => probes.commands)];
  const probes =
    commands.length === 0
      ? USUAL_PROBES
      : { ...USUAL_PROBES, commands: [...USUAL_PROBES.commands, ...commands] };
  // A whole line is left out: what continues it is its last command's doing, which is tried by itself.
  const continuing = wanted
    .filter((call) => commandLanguageOf(call.tool) && classify(call, setting).length === 1)
    .map((call) => ({ tool: call.tool, glob: `${subjectOf(call).trim()} ${ANY}` }));
  const found = reach
    ? [
        ...[...reach.patterns, ...continuing].flatMap((pattern) => callsThrough(pattern, probes)),
        ...reach.calls,
        ...(reach.bearsOnFiles ? sensitiveFileCalls(setting) : []),
      ]
    : [...more.map(bashCall), ...riskyCalls(), ...sensitiveFileCalls(setting)];
  const texts = new Set(wanted.map((call) => `${call.tool} ${subjectOf(call).trim()}`));
  return distinctCalls([...found, ...own.flatMap((concern) => concern.calls())]).filter(
    (call) => !texts.has(`${call.tool} ${subjectOf(call)}`),
  );
}

/** Whether a call may now run with no prompt, in the mode in force or in default mode, where it could not before. */
function newlyRuns(analyser: Analyser, before: Policy, after: Policy): (call: Call) => boolean {
  const pairs = [[before, after], [before, after].map(analyser.inDefaultMode)].map((pair) =>
    pair.map(analyser.deciderFor),
  );
  const modes = pairs.map(([was]) => was?.(bashCall("true")).mode);
  return (call) =>
    pairs.slice(0, new Set(modes).size).some(([was, is]) => {
      const decision = is?.(call).outcome.decision ?? "ask";
      return isLooser(decision, "ask") && isLooser(decision, was?.(call).outcome.decision ?? decision);
    });
}

/** Without a call that was asked for, it is the plain use of each new rule that the companions have to leave. */
function plainUses(analyser: Analyser, before: Policy, after: Policy): Call[] {
  const { patterns = [] } = analyser.reach?.(after, before) ?? {};
  return patterns
    .flatMap((pattern) => callsThrough(pattern).slice(0, 1))
    .filter(newlyRuns(analyser, before, after));
}

/** The change as it is if it is safe, or with the ask rules that make it safe, or else with a risky worst case. */
export function passGate<C extends Change>(
  analyser: Analyser,
  given: Policy,
  change: C,
  asked: readonly Call[],
): C & Gated {
  const after = analyser.applyEdits(given, change.edits);
  const policy = change.keeps ? analyser.applyEdits(given, change.keeps.map(removing)) : given;
  const [setting, concern] = [settingOf(policy), anyRisk(policy)];
  const wanted = asked.flatMap((call) => withItsParts(call, policy));
  const opened = candidatesFor(analyser, policy, after, wanted).filter(newlyRuns(analyser, policy, after));
  const risks = new Set(opened.filter((call) => concern.isMet(classify(call, setting))));
  const others = opened.filter((call) => !risks.has(call));
  const [first] = risks;
  if (!first) return { ...change, companions: [], worstCase: worstCaseOf(others, setting) };

  const tested = policy.tests.flatMap(({ call, expect }) =>
    expect === "allow" ? withItsParts(call, policy) : [],
  );
  const keep = [...(asked.length > 0 ? wanted : plainUses(analyser, policy, after)), ...tested];
  // A repaired file is the person's own text, to which nothing is added.
  const isRepair = change.edits.some((edit) => edit.kind === "setting" && edit.replacesFile);
  const closed = isRepair
    ? undefined
    : close(analyser, after, {
        concern,
        list: "ask",
        leaksIn: (guarded) => [...risks].filter(newlyRuns(analyser, policy, guarded)),
        keep,
        // An ask that guards an allow belongs in the same file, or one could be used without the other.
        source: (change.keeps?.[0] ?? change.edits.find((edit) => edit.kind === "add"))?.source,
      });
  // Asks that stand in for a removed guard, or for what an exception takes out of one, may be many.
  const replacesGuard = change.edits.some((edit) =>
    edit.kind === "remove" ? edit.rule.list !== "allow" : edit.kind === "setting" && edit.needsHook,
  );
  if (closed?.left.length === 0 && (replacesGuard || closed.guards.length <= MOST_COMPANIONS)) {
    const guarded = analyser.applyEdits(after, closed.edits);
    const [was, is] = [analyser.deciderFor(after), analyser.deciderFor(guarded)];
    if (keep.every((call) => is(call).outcome.decision === was(call).outcome.decision))
      return {
        ...change,
        edits: [...change.edits, ...closed.edits],
        companions: closed.edits,
        worstCase: worstCaseOf(others, setting, newlyRuns(analyser, policy, guarded)),
      };
  }
  const worst = worstCaseOf([...risks], setting);
  const pastOwn = { effects: [], does: ["get past a guarantee of your own"], call: first, isRisky: true };
  return { ...change, companions: [], worstCase: worst?.isRisky ? worst : pastOwn };
}
