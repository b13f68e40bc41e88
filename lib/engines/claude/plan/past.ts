import { editsFor, type PastCall, type PlanItem, type Target } from "../../../analysis/plan";
import type { PartActions } from "../../../effects/bash-parts";
import { classify } from "../../../effects/classify";
import type { Setting } from "../../../effects/run-actions";
import { runTests, type TestResult } from "../../../policy/run-tests";
import { InputError } from "../../../trace/input-error";
import { remembered } from "../../../trace/remembered";
import type { Decide, Trace } from "../../../trace/trace";
import type { Mode } from "../context";
import { applyClaudeEdits } from "../editing/apply-edits";
import type { ClaudePolicy } from "../policy";
import { claudeDecider } from "../read-policy";

export type Targets = readonly Target<ClaudePolicy>[];

export interface Judged {
  readonly past: PastCall;
  readonly trace: Trace;
}

export function withItems(targets: Targets, items: readonly Pick<PlanItem, "edits">[]): Targets {
  return targets.map((target) => {
    const edits = editsFor(target, items);
    return edits.length === 0 ? target : { ...target, policy: applyClaudeEdits(target.policy, edits) };
  });
}

/** Each call's trace where it was made, in its own mode or in `mode`. A command past the size limit is left out. */
export function judgeAll(targets: Targets, calls: readonly PastCall[], mode?: Mode): Judged[] {
  const deciders = new Map<PastCall["context"], Decide>();
  return calls.flatMap((past) => {
    const decide = remembered(deciders, past.context, () => {
      const { policy } = targets[past.target] as Target<ClaudePolicy>;
      return claudeDecider({
        ...policy,
        context: { ...policy.context, ...past.context, mode: mode ?? (past.context.mode as Mode) },
      });
    });
    try {
      return { past, trace: decide(past.call) };
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
  });
}

/** The same calls, with a new trace for those that may differ under these settings. */
export function judgeAgain(
  targets: Targets,
  judged: readonly Judged[],
  mayDiffer: (one: Judged) => boolean,
): Judged[] {
  const calls = judged.flatMap((one) => (mayDiffer(one) ? one.past : []));
  const again = new Map(judgeAll(targets, calls).map((one) => [one.past, one]));
  return judged.map((one) => again.get(one.past) ?? one);
}

export function hasTests(targets: Targets): boolean {
  return targets.some(({ policy }) => policy.tests.length > 0);
}

export function newlyFailing(before: ClaudePolicy, after: ClaudePolicy): TestResult[] {
  return runTests(before.tests, claudeDecider(after)).filter(
    ({ passed, test }) => !passed && runTests([test], claudeDecider(before))[0]?.passed,
  );
}

export function asks({ trace }: Judged): boolean {
  return trace.outcome.decision === "ask";
}

export function runs({ trace }: Judged): boolean {
  return trace.outcome.decision === "allow";
}

export function promptsIn(calls: Iterable<PastCall>): number {
  let prompts = 0;
  for (const { times } of calls) prompts += times.length;
  return prompts;
}

export function sessionsIn(calls: Iterable<PastCall>): number {
  return new Set([...calls].flatMap(({ times }) => times)).size;
}

export function settingOfCall(targets: Targets, { target, context }: PastCall): Setting {
  return { home: context.home, cwd: context.cwd, programs: targets[target]?.policy.programs };
}

/** What the call does. */
export function partsOfCall(targets: Targets, past: PastCall): PartActions[] {
  return classify(past.call, settingOfCall(targets, past));
}
