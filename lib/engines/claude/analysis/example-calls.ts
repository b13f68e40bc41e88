import { MAX_EXAMPLE_LENGTH } from "../../../analysis/examples/samples";
import { globOf, intersect, type Glob } from "../../../analysis/patterns/glob";
import { callOf, type Call } from "../../../trace/call";
import { samplesOf } from "../builder/samples";
import { powerShellPattern } from "../powershell/names";
import { parseRule } from "../rules/rule";
import type { IndexedPolicy, IndexedRule } from "./indexed-policy";
import { hasShellParameter } from "./rule-patterns";

/** Calls that the rule is likely to match, the most natural first. Only a trace can confirm one. */
export function callsFor(
  { text, list, source }: Pick<IndexedRule, "text" | "list" | "source">,
  indexed: IndexedPolicy,
): Call[] {
  if (text.length > MAX_EXAMPLE_LENGTH) return [];
  const rule = parseRule(text, list);
  if (rule.kind === "command" && !hasShellParameter(rule)) {
    // A PowerShell rule for an alias matches its cmdlet too.
    const patterns = [rule.pattern, ...(rule.tool === "PowerShell" ? [powerShellPattern(rule.content)] : [])];
    return patterns
      .flatMap(({ alternatives }) => indexed.samples.commandsFor(alternatives.map(globOf), list !== "allow"))
      .map((command) => callOf(rule.tool, command));
  }
  return samplesOf([text], { list, source, context: indexed.compiled.context }).matching.map(
    ({ call }) => call,
  );
}

const MAX_SHARED_GLOBS = 4;

/** Commands that both globs match. */
export function sharedCommands(one: Glob, other: Glob, { samples, budget }: IndexedPolicy): string[] {
  const shared: Glob[] = [];
  for (const glob of intersect(one, other, budget)) if (shared.push(glob) === MAX_SHARED_GLOBS) break;
  return samples.commandsFor(shared);
}

/** Calls that both an ask rule and its exception are likely to match. */
export function exceptionCalls(ask: IndexedRule, except: string, indexed: IndexedPolicy): Call[] {
  const parsed = parseRule(except, "allow");
  const globs = parsed.kind === "command" ? parsed.pattern.alternatives.map(globOf) : [];
  const shared = ask.patterns.flatMap(({ glob }) =>
    globs.flatMap((own) => sharedCommands(glob, own, indexed)),
  );
  return ask.tier === "tool" || parsed.kind !== "command"
    ? [...callsFor({ ...ask, text: except }, indexed), ...callsFor(ask, indexed)]
    : shared.map((command) => callOf(parsed.tool, command));
}
