import { ANY, headOf, type Glob } from "../../../../analysis/patterns/glob";
import { bashCall, subjectOf, type Call } from "../../../../trace/call";
import { callsFor, sharedCommands } from "../example-calls";
import type { IndexedPolicy, IndexedRule } from "../indexed-policy";
import type { Pattern } from "../rule-patterns";

/**
 * Commands that match both the glob and one of the other rules. For `git push *` and an allow of `timeout
 * *`, one is `timeout git push …`.
 */
function* overlapsWith(glob: Glob, others: IndexedPolicy["allows"], indexed: IndexedPolicy): Generator<Call> {
  for (const other of others.near("Bash", headOf(glob)))
    yield* sharedCommands(glob, other.glob, indexed).map(bashCall);
  const [command] = indexed.samples.commandsFor([glob]);
  if (command === undefined) return;
  for (const other of others.near("Bash", "")) {
    const isOpen = other.glob.endsWith(ANY);
    const spellings = [`${ANY} ${command}`, `${ANY}/${command}`, `${command} # ${ANY}`].slice(isOpen ? 0 : 2);
    if (isOpen) yield bashCall(headOf(other.glob) + command);
    if (!other.glob.includes(ANY)) yield bashCall(other.glob);
    else
      yield* spellings
        .flatMap((spelling) => sharedCommands(spelling, other.glob, indexed).slice(0, 2))
        .map(bashCall);
  }
}

/**
 * Calls that may be decided differently once these patterns of a rule come or go. For an ask or deny rule,
 * `others` are the rules that lost to it.
 */
export function* callsThrough(
  rule: IndexedRule,
  patterns: readonly Pattern[],
  others: IndexedPolicy["allows"],
  indexed: IndexedPolicy,
): Generator<Call> {
  const calls = callsFor(rule, indexed);
  yield* calls;
  // `ls` runs with or without a rule for it, but not beside a line break. So the command is also tried on
  // two lines.
  if (rule.parsed.tool === "Bash")
    yield* calls.slice(0, 1).map((call) => bashCall(`${subjectOf(call)}\n${subjectOf(call)}`));
  if (rule.list === "allow") return;
  for (const { space, glob } of patterns) if (space === "Bash") yield* overlapsWith(glob, others, indexed);
}
