import { ANY, globOf, headOf, headsMeet } from "../../../analysis/patterns/glob";
import type { CommandPattern, Reach } from "../../../analysis/risks/through";
import { callOf, subjectOf, type Call } from "../../../trace/call";
import { samplesOf } from "../builder/samples";
import type { CompiledClaude, Rule } from "../compiled";
import type { ClaudePolicy } from "../policy";
import { compiledFor } from "../read-policy";
import { parseRule, type ParsedRule } from "../rules/rule";
import { programOfGlob } from "./command-shape";
import { programNamed } from "../../../effects/catalogue";

/** The commands that a rule matches, with a whole tool as one wildcard. */
export function commandPatternsOf(rule: ParsedRule): CommandPattern[] {
  const { tool } = rule;
  if (rule.kind === "command")
    return rule.pattern.alternatives.map((segments) => ({ tool, glob: globOf(segments) })).toReversed();
  return rule.kind === "tool" && ["Bash", "PowerShell"].includes(tool) ? [{ tool, glob: ANY }] : [];
}

/** What a rule for a path or another tool names, and a secret in the same folder. */
export function callsNamedBy({ ref, source, parsed }: Rule, { context }: CompiledClaude): Call[] {
  if (parsed.kind === "dead" || commandPatternsOf(parsed).length > 0) return [];
  if (parsed.kind !== "path")
    return parsed.tool.startsWith("mcp__") && !parsed.tool.includes("*") ? [callOf(parsed.tool, "")] : [];
  const calls = samplesOf([ref.text], { list: ref.list, source, context }).matching.map(({ call }) => call);
  return calls
    .slice(0, 2)
    .flatMap((call) => [call, callOf(call.tool, subjectOf(call).replace(/[^/]*$/, ".env"))]);
}

function reachOf(rules: readonly Rule[], exceptions: readonly string[], compiled: CompiledClaude): Reach {
  const parsed = [...rules.map((rule) => rule.parsed), ...exceptions.map((text) => parseRule(text, "allow"))];
  return {
    patterns: parsed.flatMap(commandPatternsOf),
    calls: rules.flatMap((rule) => callsNamedBy(rule, compiled)),
    bearsOnFiles: parsed.some(({ kind }) => kind === "path" || kind === "tool"),
  };
}

/** Whether a command that this allow matches could be one that the ask or deny rule matched, perhaps wrapped. */
function mayHaveLostTo(allow: ParsedRule, guards: readonly CommandPattern[]): boolean {
  return commandPatternsOf(allow).some(({ glob }) => {
    const program = programOfGlob(glob);
    if (program === undefined || programNamed(program)?.uses.some(({ starts }) => starts)) return true;
    return guards.some(
      (guard) => programOfGlob(guard.glob) === program || headsMeet(headOf(guard.glob), headOf(glob)),
    );
  });
}

export function claudeReach(policy: ClaudePolicy, before?: ClaudePolicy): Reach {
  const compiled = compiledFor(policy);
  const inForce = ({ rules }: CompiledClaude): Rule[] =>
    rules.filter(({ inactive }) => inactive === undefined);
  const allows = inForce(compiled).filter(({ ref }) => ref.list === "allow");
  const exceptionsOf = ({ exceptions }: ClaudePolicy): string[] => exceptions.map(({ except }) => except);
  if (!before) return reachOf(allows, exceptionsOf(policy), compiled);

  const keyOf = ({ ref }: Rule): string => `${ref.source} ${ref.list} ${ref.text}`;
  const old = inForce(compiledFor(before));
  const [was, is] = [new Set(old.map(keyOf)), new Set(inForce(compiled).map(keyOf))];
  const gained = policy.exceptions.filter(
    (one) => !before.exceptions.some(({ ask, except }) => ask === one.ask && except === one.except),
  );
  const lost = old.filter(
    (rule) =>
      rule.ref.list !== "allow" && (!is.has(keyOf(rule)) || gained.some(({ ask }) => ask === rule.ref.text)),
  );
  const lostPatterns = lost.flatMap(({ parsed }) => commandPatternsOf(parsed));
  const freed = allows.filter(
    (rule) => !was.has(keyOf(rule)) || (lostPatterns.length > 0 && mayHaveLostTo(rule.parsed, lostPatterns)),
  );
  return reachOf(
    [...lost, ...freed],
    gained.map(({ except }) => except),
    compiled,
  );
}
