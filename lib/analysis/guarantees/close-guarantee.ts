import { classify } from "../../effects/classify";
import type { Change } from "../../policy/edit";
import type { Guarantee } from "../../policy/guarantee";
import { settingOf, type Policy } from "../../policy/policy";
import { subjectOf, type Call } from "../../trace/call";
import type { Decision } from "../../trace/decision";
import { count } from "../../trace/sentence";
import { InputError } from "../../trace/input-error";
import type { Analyser } from "../analyser";
import { EVERYDAY_COMMANDS } from "../examples/everyday";
import { bystandersOf, close } from "../risks/close";
import { callsThrough, distinctCalls } from "../risks/through";
import { breaks, reachOf } from "./audit";
import { concernOf } from "./concerns";
import { spellingsWithin } from "./spellings";

export interface Closure extends Change {
  /** Calls that are no part of the guarantee, and whose decision gets stricter too. */
  readonly bystanders: readonly {
    readonly call: Call;
    readonly before: Decision;
    readonly after: Decision;
  }[];
  /** Spellings that no rule could stop. With any, the guarantee stays open. */
  readonly left: readonly Call[];
}

const MOST_LISTED = 40;

/** The few rules that make the guarantee hold in the mode in force, with nothing left to the classifier. */
export function closeGuarantee(analyser: Analyser, policy: Policy, guarantee: Guarantee): Closure {
  if (analyser.isShellOnly)
    throw new InputError(`whyask cannot write rules for this ${analyser.noun}. Add them to its text.`);
  const { level = "never-unasked" } = guarantee;
  const setting = settingOf(policy);
  const concern = concernOf(guarantee, setting);
  // New ask and deny rules lead to no new spellings, so each round looks again only at what got through.
  const calls = spellingsWithin(reachOf(analyser, policy), [guarantee], setting)
    .flat()
    .map(({ call }) => call);
  const leaksIn = (guarded: Policy): Call[] => {
    const decide = analyser.deciderFor(guarded);
    return calls.filter((call) => {
      const { decision } = decide(call).outcome;
      return breaks(level, decision) || decision === "classifier";
    });
  };
  const { edits, guards, left } = close(analyser, policy, {
    concern,
    list: level === "denied" ? "deny" : "ask",
    leaksIn,
  });

  const [was, is] = [analyser.deciderFor(policy), analyser.deciderFor(analyser.applyEdits(policy, edits))];
  const programs = new Set(
    [...guards.map(({ glob }) => glob), ...EVERYDAY_COMMANDS].map((text) => text.split(" ", 1)[0] ?? ""),
  );
  const own = [
    ...[...policy.tests, ...(analyser.sampleTests ?? [])].map(({ call }) => call),
    ...(analyser.reach?.(policy).patterns ?? []).flatMap((pattern) => callsThrough(pattern).slice(0, 1)),
  ];
  const bystanders = distinctCalls([...bystandersOf(programs, concern, setting), ...own])
    .map((call) => ({ call, before: was(call).outcome.decision, after: is(call).outcome.decision }))
    .filter(
      ({ call, before, after }) =>
        before !== after && subjectOf(call) !== "" && !concern.isMet(classify(call, setting)),
    );
  return {
    title: `${left.length === 0 ? "Close" : "Narrow"} it with ${count(guards.length, "rule")}`,
    edits,
    bystanders: bystanders.slice(0, MOST_LISTED),
    left: left.slice(0, MOST_LISTED),
  };
}
