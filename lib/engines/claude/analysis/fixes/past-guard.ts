import { isSimple } from "../../../../analysis/examples/samples";
import { matched } from "../../../../analysis/examples/traces";
import { ANY, covers, headOf } from "../../../../analysis/patterns/glob";
import { stockSpellings } from "../../../../analysis/risks/concern";
import { classify, effectsOf } from "../../../../effects/classify";
import type { Setting } from "../../../../effects/run-actions";
import { removing, type Edit } from "../../../../policy/edit";
import { settingOf } from "../../../../policy/policy";
import { readArguments } from "../../../../shell/bash/arguments";
import { callOf, subjectOf, type Call } from "../../../../trace/call";
import type { Trace } from "../../../../trace/trace";
import { ruleTextOf } from "../../builder/spell";
import { exceptionEdit } from "../../editing/apply-edits";
import { rulesFor } from "../../suggest/rules";
import type { IndexedPolicy, IndexedRule } from "../indexed-policy";
import { narrow } from "./narrow";

/** Gets the traced call past an ask or deny rule. */
export type WayPast = (guard: IndexedRule, trace: Trace, indexed: IndexedPolicy) => Edit[];

/** The texts of a call that a guard's patterns are held against. */
function textsOf({ call, parts }: Trace): string[] {
  return parts.flatMap(({ range, seenAs }) => [subjectOf(call).slice(range.start, range.end), seenAs]);
}

/**
 * Narrows the rule so that it no longer matches this call or the tests that should run, and still matches
 * the other tests.
 */
export const narrowing: WayPast = (guard, trace, indexed) => {
  if (guard.parsed.kind !== "command") return [removing(guard)];
  const testsThatRun = (should: boolean): Trace[] =>
    indexed.policy.tests
      .filter(({ expect }) => (expect === "allow") === should)
      .map(({ call }) => indexed.decide(call))
      .filter((test) => matched(test, guard) && subjectOf(test.call) !== subjectOf(trace.call));
  const setting = settingOf(indexed.policy);
  const isRead = (call: Call): boolean => effectsOf(call, setting).join() === "reads";
  return narrow(guard, {
    release: [trace, ...testsThatRun(true)].flatMap(textsOf),
    // Whoever wants one search to run wants it in its other spellings too.
    alike: isRead(trace.call)
      ? stockSpellings().flatMap(({ call, use }) =>
          use.effects.join() === "reads" && guard.patterns.some(({ glob }) => covers(glob, subjectOf(call)))
            ? subjectOf(call)
            : [],
        )
      : [],
    keep: testsThatRun(false).flatMap(({ parts }) => parts.map(({ seenAs }) => seenAs)),
    known: indexed.samples.all
      .flatMap(({ call, expect }) => (call.tool === "Bash" && expect !== "allow" ? subjectOf(call) : []))
      .filter((command) => isSimple(command) && !/['"]/.test(command)),
  });
};

/**
 * The command's first words, up to the first folder or subcommands past the guard's own: `gh api -X GET search/`.
 * The catalogue tells an operand from an option's value, so the stem never ends inside a header.
 */
function stemOf({ tool }: Call, command: string, guard: IndexedRule, setting: Setting): string | undefined {
  const start = Math.max(...guard.patterns.map(({ glob }) => headOf(glob).length));
  const [first] = classify(callOf(tool, command), setting)[0]?.runs ?? [];
  const { operands = [] } = first ? (first.reading ?? readArguments(first.run.args)) : {};
  const at = operands.find((word) => word.start >= start)?.start;
  const [rest] = /^(?:\/?[\w.]+\/|(?:[a-z][\w-]* ){1,2})/.exec(command.slice(at ?? command.length)) ?? [];
  return rest && command.slice(0, at) + rest;
}

/**
 * An exception for calls that begin like this one. If that would also approve a test that expects ask or
 * deny, it is for this call alone.
 */
export const excepting: WayPast = (guard, trace, indexed) => {
  const stem = trace.parts[0] && stemOf(trace.call, trace.parts[0].seenAs, guard, settingOf(indexed.policy));
  const takesInTest = indexed.samples.all.some(
    ({ call, expect }) => (expect === "ask" || expect === "deny") && covers(stem + ANY, subjectOf(call)),
  );
  const except =
    stem && !takesInTest
      ? ruleTextOf(trace.call.tool, stem + ANY)
      : rulesFor(trace.call, { list: "allow", source: "project", context: indexed.compiled.context })[0];
  return except === undefined ? [] : [exceptionEdit("add-exception", { ask: guard.text, except })];
};
