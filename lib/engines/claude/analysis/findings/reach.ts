import { fill } from "../../../../analysis/examples/fill";
import { respell, type Respelling } from "../../../../analysis/examples/respell";
import { MAX_EXAMPLE_LENGTH } from "../../../../analysis/examples/samples";
import { firstTrace } from "../../../../analysis/examples/traces";
import { exampleOf, type Finding } from "../../../../analysis/findings/finding";
import { ANY, covers, globOf, type Glob } from "../../../../analysis/patterns/glob";
import { adding, removing } from "../../../../policy/edit";
import { callOf } from "../../../../trace/call";
import { sentence } from "../../../../trace/sentence";
import type { Decide, Trace } from "../../../../trace/trace";
import { ruleTextOf } from "../../builder/spell";
import { isSuspendedInAuto } from "../../rules/auto-suspension";
import { parseRule } from "../../rules/rule";
import { callsFor } from "../example-calls";
import type { IndexedPolicy, IndexedRule } from "../indexed-policy";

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
function guardsFor(tool: string, glob: Glob): string[] {
  const bare = glob.endsWith(` ${ANY}`) ? glob.slice(0, -2) : glob;
  const globs = bare.endsWith(ANY)
    ? [bare]
    : bare.includes(ANY)
      ? [bare, `${bare} ${ANY}`]
      : [`${bare} ${ANY}`];
  return globs.map((one) => ruleTextOf(tool, one));
}

const MAX_COMMANDS_RESPELT = 4;

function respellingsOf(globs: readonly Glob[], { samples }: IndexedPolicy): Respelling[] {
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
  const isExact = globs.every((glob) => !glob.includes(ANY));
  const longer = isExact ? globs.map((glob) => `${glob} ${ANY}`) : [];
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

interface Passing extends Respelling {
  readonly trace: Trace;
  /** The rule that lets it run. */
  readonly allow: string;
}

function passingSpellings(rule: string, indexed: IndexedPolicy): Passing[] {
  const { tool } = parseRule(rule, "ask");
  return respellingsOf(globsOfRule(rule), indexed).flatMap((respelling) => {
    const trace = indexed.decide(callOf(tool, respelling.command));
    const allow = allowIn(trace);
    return allow === undefined ? [] : { ...respelling, trace, allow };
  });
}

function globsOfRule(text: string): Glob[] {
  const rule = parseRule(text, "ask");
  return rule.kind === "command" ? rule.pattern.alternatives.map(globOf).toReversed() : [];
}

const MAX_RULES_ADDED = 60;

/** The rules that stop these spellings, and the respellings of those rules in turn. None of them is spare. */
function rulesToCover(passing: readonly Passing[], indexed: IndexedPolicy): string[] {
  const added = new Map<string, Glob[]>();
  const isCovered = (text: string, except?: string): boolean =>
    [...added].some(([other, globs]) => other !== except && globs.some((glob) => covers(glob, text)));
  const pending = [...passing];
  for (let next = pending.shift(); next && added.size < MAX_RULES_ADDED; next = pending.shift())
    for (const text of isCovered(next.command) ? [] : guardsFor(next.trace.call.tool, next.glob)) {
      if (added.has(text)) continue;
      added.set(text, globsOfRule(text));
      pending.push(...passingSpellings(text, indexed));
    }
  for (const [text, globs] of added) if (globs.every((glob) => isCovered(glob, text))) added.delete(text);
  return [...added.keys()];
}

export function findBypassable(rule: IndexedRule, indexed: IndexedPolicy): Finding | undefined {
  if (rule.list === "allow" || rule.parsed.kind !== "command") return undefined;
  if (rule.text.length > MAX_EXAMPLE_LENGTH) return undefined;
  const passing = passingSpellings(rule.text, indexed);
  const [first] = passing;
  if (!first) return undefined;
  const ways = new Intl.ListFormat("en", { type: "disjunction" }).format(
    new Set(passing.map(({ how }) => how)),
  );
  const added = rulesToCover(passing, indexed);
  const isReplaced =
    indexed.exceptionsTo(rule).length === 0 &&
    rule.patterns.every(({ glob }) => added.flatMap(globsOfRule).some((wider) => covers(wider, glob)));
  return {
    code: "bypassable",
    severity: "warning",
    heading: ["Ask and deny rules that a respelling gets past, while ", { code: first.allow }, " allows it"],
    rule,
    message: sentence(`The same command runs unasked ${ways}.`),
    example: exampleOf(first.trace),
    fix: {
      title: "Cover these spellings too",
      edits: [
        ...(isReplaced ? [removing(rule)] : []),
        ...added.map((text) => adding(rule.source, rule.list, text)),
      ],
    },
  };
}
