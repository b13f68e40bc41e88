import { parseRule } from "../../engines/claude/rules/rule";
import { samplesOf } from "../../policy/builder/samples";
import { callOf, type Call } from "../../trace/call";
import { globOf, intersect, type Glob } from "../patterns/glob";
import { hasShellParameter } from "../patterns/rule-patterns";
import type { Rule, Survey } from "../survey";
import { MAX_EXAMPLE_LENGTH } from "./samples";

/** Calls that the rule is likely to match, the most natural first. Only a trace can confirm one. */
export function callsFor(
  { text, list, source }: Pick<Rule, "text" | "list" | "source">,
  survey: Survey,
): Call[] {
  if (text.length > MAX_EXAMPLE_LENGTH) return [];
  const rule = parseRule(text, list);
  if (rule.kind === "command" && !hasShellParameter(rule))
    return survey.samples
      .commandsFor(rule.pattern.alternatives.map(globOf), list !== "allow")
      .map((command) => callOf(rule.tool, command));
  return samplesOf([text], { list, source, context: survey.compiled.context }).matching.map(
    ({ call }) => call,
  );
}

const MAX_SHARED_GLOBS = 4;

/** Commands that both globs match. */
export function sharedCommands(one: Glob, other: Glob, { samples, budget }: Survey): string[] {
  const shared: Glob[] = [];
  for (const glob of intersect(one, other, budget)) if (shared.push(glob) === MAX_SHARED_GLOBS) break;
  return samples.commandsFor(shared);
}

/** Calls that both an ask rule and its exception are likely to match. */
export function exceptionCalls(ask: Rule, except: string, survey: Survey): Call[] {
  const parsed = parseRule(except, "allow");
  const globs = parsed.kind === "command" ? parsed.pattern.alternatives.map(globOf) : [];
  const shared = ask.patterns.flatMap(({ glob }) =>
    globs.flatMap((own) => sharedCommands(glob, own, survey)),
  );
  return ask.tier === "tool" || parsed.kind !== "command"
    ? [...callsFor({ ...ask, text: except }, survey), ...callsFor(ask, survey)]
    : shared.map((command) => callOf(parsed.tool, command));
}
