import { fill } from "../../../../analysis/examples/fill";
import { respell, type Respelling } from "../../../../analysis/examples/respell";
import { MAX_EXAMPLE_LENGTH } from "../../../../analysis/examples/samples";
import { firstTrace, matched } from "../../../../analysis/examples/traces";
import { exampleOf, removalOf, type Finding } from "../../../../analysis/findings/finding";
import { ANY, type Glob } from "../../../../analysis/patterns/glob";
import { adding } from "../../../../policy/edit";
import { bashCall } from "../../../../trace/call";
import { sentence } from "../../../../trace/sentence";
import type { Decide, Trace } from "../../../../trace/trace";
import { ruleTextOf } from "../../builder/spell";
import { isSuspendedInAuto } from "../../rules/auto-suspension";
import { overreachOf } from "../../suggest/too-broad";
import { callsFor } from "../example-calls";
import type { IndexedPolicy, IndexedRule } from "../indexed-policy";

export function findTooBroad(rule: IndexedRule, indexed: IndexedPolicy): Finding | undefined {
  if (rule.list !== "allow" || rule.text.length > MAX_EXAMPLE_LENGTH) return undefined;
  for (const { call, why } of overreachOf(rule.parsed, indexed.compiled.context.home)) {
    const trace = indexed.decide(call);
    if (trace.outcome.decision !== "allow" || !matched(trace, rule)) continue;
    const heading = ["Allow rules that are broader than they look"];
    const example = exampleOf(trace);
    return {
      code: "too-broad",
      severity: "warning",
      heading,
      rule,
      message: why,
      example,
      fix: removalOf(rule),
    };
  }
  return undefined;
}

/** `inAuto` decides as the policy does in auto mode. */
export function findSuspended(
  rule: IndexedRule,
  indexed: IndexedPolicy,
  inAuto: Decide,
): Finding | undefined {
  if (rule.list !== "allow" || !isSuspendedInAuto(rule.parsed)) return undefined;
  const trace = firstTrace(
    inAuto,
    callsFor(rule, indexed),
    ({ outcome }) => outcome.decision === "classifier",
  );
  return (
    trace && {
      code: "auto-suspended",
      severity: "info",
      heading: ["Allow rules that auto mode suspends"],
      rule,
      message: ["Auto mode sets it aside as too broad, and sends these calls to its classifier."],
      example: { call: trace.call, decision: trace.outcome.decision, mode: "auto" },
    }
  );
}

function allowIn({ outcome, matches }: Trace): string | undefined {
  if (outcome.decision !== "allow" || matches.some(({ rule }) => rule.list !== "allow")) return undefined;
  return matches.find(({ inactive }) => !inactive)?.rule.text;
}

/** Rules for the glob with and without further arguments. */
function guardsFor(glob: Glob): string[] {
  const bare = glob.endsWith(` ${ANY}`) ? glob.slice(0, -2) : glob;
  const globs = bare.endsWith(ANY)
    ? [bare]
    : bare.includes(ANY)
      ? [bare, `${bare} ${ANY}`]
      : [`${bare} ${ANY}`];
  return globs.map((one) => ruleTextOf("Bash", one));
}

const MAX_COMMANDS_RESPELT = 4;

function respellingsOf(rule: IndexedRule, { samples }: IndexedPolicy): Respelling[] {
  const globs = rule.patterns.map(({ glob }) => glob).toReversed();
  const written = globs.flatMap((glob) =>
    samples
      .matching(glob, true)
      .slice(0, MAX_COMMANDS_RESPELT)
      .map((command) => ({ command, glob })),
  );
  const built = globs.flatMap((glob) =>
    fill(glob)
      .slice(0, 1)
      .map((command) => ({ command, glob })),
  );
  const longer = rule.tier === "exact" ? globs.map((glob) => `${glob} ${ANY}`) : [];
  return [
    ...(written.length > 0 ? written : built).flatMap(({ command, glob }) => respell(command, glob)),
    ...longer.flatMap((glob) =>
      samples
        .matching(glob, true)
        .slice(0, 1)
        .map((command) => ({ command, how: "with an argument", glob })),
    ),
  ];
}

export function findBypassable(rule: IndexedRule, indexed: IndexedPolicy): Finding | undefined {
  if (rule.list === "allow" || rule.parsed.kind !== "command" || rule.parsed.tool !== "Bash")
    return undefined;
  if (rule.text.length > MAX_EXAMPLE_LENGTH) return undefined;
  const passing = respellingsOf(rule, indexed).flatMap((respelling) => {
    const trace = indexed.decide(bashCall(respelling.command));
    const allow = allowIn(trace);
    return allow === undefined ? [] : { ...respelling, trace, allow };
  });
  const [first] = passing;
  if (!first) return undefined;
  const ways = new Intl.ListFormat("en", { type: "disjunction" }).format(
    new Set(passing.map(({ how }) => how)),
  );
  const added = new Set(passing.flatMap(({ glob }) => guardsFor(glob)));
  return {
    code: "bypassable",
    severity: "warning",
    heading: ["Ask and deny rules that a respelling gets past, while ", { code: first.allow }, " allows it"],
    rule,
    message: sentence(`The same command runs unasked ${ways}.`),
    example: exampleOf(first.trace),
    fix: {
      title: "Cover these spellings too",
      edits: [...added].map((text) => adding(rule.source, rule.list, text)),
    },
  };
}
