import { headOf, headsMeet } from "../../../analysis/patterns/glob";
import type { CommandPattern, Reach } from "../../../analysis/risks/through";
import { programNamed } from "../../../effects/catalogue";
import { callOf, subjectOf, type Call } from "../../../trace/call";
import type { CompiledClaude, Rule } from "../compiled";
import type { Exception } from "../exceptions";
import type { ClaudePolicy } from "../policy";
import { compiledFor } from "../read-policy";
import { parseRule, type ParsedRule } from "../rules/rule";
import { commandPatternsOf, samplesOfRule } from "../suggest/worst-case";
import { programOfGlob } from "./command-shape";

/** What a rule for a path or another tool names, and for a read a secret in the same folder. */
function callsNamedBy({ ref, source, parsed }: Rule, { context }: CompiledClaude): Call[] {
  if (commandPatternsOf(parsed).length > 0) return [];
  return samplesOfRule(ref.text, { list: ref.list, source, context }).flatMap((call) =>
    call.tool === "Read" ? [call, callOf(call.tool, subjectOf(call).replace(/[^/]*$/, ".env"))] : call,
  );
}

/** The exception's own patterns, and each followed by what its ask rule needs: `gh api -X GET * -f *`. */
function patternsOfException({ ask, except }: Exception): CommandPattern[] {
  const ends = commandPatternsOf(parseRule(ask, "ask")).map(({ glob }) =>
    glob.slice(headOf(glob).length + 1),
  );
  return commandPatternsOf(parseRule(except, "allow")).flatMap(({ tool, glob }) =>
    [...new Set(["", ...ends])].map((end) => ({ tool, glob: glob + end })),
  );
}

function reachOf(rules: readonly Rule[], exceptions: readonly Exception[], compiled: CompiledClaude): Reach {
  const parsed = rules.map((rule) => rule.parsed);
  return {
    patterns: [...parsed.flatMap(commandPatternsOf), ...exceptions.flatMap(patternsOfException)],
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
  if (!before) return reachOf(allows, policy.exceptions, compiled);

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
  const reach = reachOf([...lost, ...freed], gained, compiled);
  // A reader such as `grep` needs no allow rule, so without its ask it reaches every secret file.
  return { ...reach, bearsOnFiles: reach.bearsOnFiles || lostPatterns.length > 0 };
}
