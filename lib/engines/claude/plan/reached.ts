// Which calls of a history new rules bear on, told from the calls' traces. That is much quicker than judging all again.
import type { Grant, PastCall } from "../../../analysis/plan";
import { expandTemplate } from "../../../policy/template";
import { subjectOf } from "../../../trace/call";
import { objectionsOf } from "../../../trace/objections";
import { remembered } from "../../../trace/remembered";
import { rootOutcome } from "../../../trace/trace";
import { CommandIndex } from "../rules/command-index";
import { collapseBlanks, matchesCommand, type CommandPattern } from "../rules/command-pattern";
import { parseRule } from "../rules/rule";
import type { Candidate } from "./candidate";
import type { Judged } from "./past";

interface Granted {
  readonly candidate: Candidate;
  readonly grant: Grant;
}

/** False only for a prompt to which none of these allow rules can make a difference. */
export function mayBeHelpedBy(rules: readonly Granted[]): (prompt: Judged) => boolean {
  const stems = rules.flatMap(({ candidate: { tool, stem } }) => (tool === "Bash" ? stem : []));
  const hasOthers = stems.length < rules.length;
  return ({ past, trace }) => {
    if (past.call.tool !== "Bash") return hasOthers || trace.parts.length > 0;
    const isNamed = (command: string): boolean => stems.some((stem) => command.includes(stem));
    return (
      trace.parts.some(
        ({ outcome, seenAs }) => outcome.rule?.list !== "allow" && isNamed(collapseBlanks(seenAs)),
      ) ||
      (hasOthers &&
        objectionsOf(trace).some(({ outcome }) => rootOutcome(outcome).cause.remedy === "path-rule"))
    );
  };
}

/** For each ask of these rules that matches a command of the call, the rules that need it. */
function asksAmong(rules: readonly Granted[]): (judged: Judged) => (readonly string[])[] {
  const owners = new Map<string, Set<string>>();
  for (const { grant } of rules)
    for (const ask of grant.asks.flatMap(expandTemplate))
      remembered(owners, ask, () => new Set()).add(grant.rule);
  const index = new CommandIndex<{ tool: string; pattern: CommandPattern; needers: string[] }>();
  for (const [ask, needers] of owners) {
    const parsed = parseRule(ask, "ask");
    if (parsed.kind === "command") index.add(parsed.pattern, { ...parsed, needers: [...needers] });
  }
  return ({ past, trace }) => {
    const found: string[][] = [];
    for (const { seenAs } of trace.parts)
      index.forCandidates(collapseBlanks(seenAs), ({ tool, pattern, needers }) => {
        if (tool === past.call.tool && matchesCommand(pattern, seenAs)) found.push(needers);
      });
    return found;
  };
}

/** Whether the asks of these rules may stop a call. Any ask for a file makes a reader behind xargs prompt. */
export function mayBeStoppedBy(rules: readonly Granted[]): (judged: Judged) => boolean {
  const asksOn = asksAmong(rules);
  const guardsFiles = rules.some(({ grant }) => grant.asks.some((ask) => ask.startsWith("Read(")));
  return (judged) =>
    asksOn(judged).length > 0 || (guardsFiles && subjectOf(judged.past.call).includes("xargs"));
}

/** By rule, the calls that run now and would prompt because of an ask that only this rule needs. */
export function costsOf(rules: readonly Granted[], running: readonly Judged[]): Map<string, PastCall[]> {
  const asksOn = asksAmong(rules);
  const costs = new Map<string, PastCall[]>();
  for (const judged of running) {
    const [rule, ...others] = new Set(asksOn(judged).flat());
    if (rule !== undefined && others.length === 0) remembered(costs, rule, () => []).push(judged.past);
  }
  return costs;
}
