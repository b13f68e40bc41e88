import { strictest } from "../../trace/decision";
import { InputError } from "../../trace/input-error";
import { remembered } from "../../trace/remembered";
import type { Check, Judgement, Note, Outcome } from "../../trace/trace";
import { commandsOf, parseLine, type Command } from "../rule-file/commands";
import { matchesOf, outcomeOfRule, partTrace, RULES_CHECK, strictestOf } from "../rule-file/judging";
import type { JudgedLine } from "../rule-file/model";
import type { RuleFilePolicy } from "../rule-file/policy";
import { CAUSES } from "./causes";
import { forcesRemoval, isForcedRemovalOf, obstacleIn } from "./plain-line";
import { rulesFor, type CodexRule } from "./rules";

export const ORDER = "the strictest match wins";

export const CHECKS: readonly Check[] = [
  { id: RULES_CHECK, label: "Prefix rules, of which the strictest wins" },
  { id: "removal", label: "Forced removal" },
  { id: "unmatched", label: "The approval policy and the sandbox" },
  { id: "never", label: "Whether Codex may ask", revises: true },
];

const LEAVES_SANDBOX: Note = {
  kind: "mode",
  text: "An allow rule matches every command of the line, so it runs outside the sandbox.",
};

function unmatchedOutcome({ mode, options }: RuleFilePolicy): Outcome {
  const check = "unmatched";
  if (mode === "untrusted") return { decision: "ask", check, cause: CAUSES.untrusted };
  if (options.sandbox === "danger-full-access") return { decision: "allow", check, cause: CAUSES.unconfined };
  if (options.escalated) return { decision: "ask", check, cause: CAUSES.escalated };
  return { decision: "allow", check, cause: CAUSES.sandboxed, isSandboxed: true };
}

export function judge(rules: readonly CodexRule[], policy: RuleFilePolicy): (line: string) => JudgedLine {
  if (policy.mode === "never" && policy.options.escalated)
    throw new InputError("Under never, Codex gives no verdict on a request to leave the sandbox.");
  const valuesOf = ({ words }: Command): string[] => words.map(({ value }) => value);
  const byProgram = new Map<string, CodexRule[]>();
  for (const rule of rules)
    for (const program of new Set(rule.pattern[0])) remembered(byProgram, program, () => []).push(rule);
  const rulesMatching = (words: readonly string[]): CodexRule[] =>
    rulesFor((program) => byProgram.get(program) ?? [], words, policy.context);

  function judgeWords(words: readonly string[], isRemoval: boolean): Judgement {
    const matching = rulesMatching(words);
    const winner = strictest(matching, ({ ref }) => ref.list);
    const found: Outcome = winner
      ? outcomeOfRule(winner)
      : isRemoval
        ? { decision: "ask", check: "removal", cause: CAUSES.forcedRemoval }
        : unmatchedOutcome(policy);
    const outcome: Outcome =
      found.decision === "ask" && policy.mode === "never"
        ? { decision: "deny", check: "never", cause: CAUSES.never, overrode: found }
        : found;
    return { outcome, matches: matchesOf(matching, ORDER) };
  }

  return (typed) => {
    // To Codex's parser a carriage return ends a word, though to the shell it does not.
    const line = typed.replaceAll("\r", " ");
    const script = parseLine(line);
    const obstacle = obstacleIn(script, line);
    const commands = commandsOf(script, line);
    if (obstacle !== undefined) {
      // The rules see one command: the shell, with the line as its argument.
      const { outcome, matches } = judgeWords(["/bin/bash", "-lc", line], forcesRemoval(line));
      const blind = new Set(commands.flatMap((command) => rulesMatching(valuesOf(command))));
      const inactive = "Codex does not split this line";
      const sentence = `${CAUSES.notSplit.sentence} ${outcome.cause.sentence}`;
      return {
        outcome:
          outcome.check === "unmatched"
            ? { ...outcome, cause: { ...CAUSES.notSplit, sentence }, detail: obstacle.slice(0, 80) }
            : outcome,
        matches: [...matches, ...matchesOf([...blind], ORDER).map((match) => ({ ...match, inactive }))],
        parts: [],
      };
    }
    const parts = commands.map((command) =>
      partTrace(
        command,
        valuesOf(command).join(" "),
        judgeWords(valuesOf(command), isForcedRemovalOf(command.words)),
      ),
    );
    // One unmatched command keeps the whole line in the sandbox, so it is the one to show.
    const first = parts.find(({ outcome }) => outcome.decision === "allow" && !outcome.rule) ?? parts[0];
    const { outcome, matches } = strictestOf(first as Judgement, ...parts);
    const leaves = outcome.decision === "allow" && outcome.rule !== undefined;
    return { outcome, matches, parts, notes: leaves ? [LEAVES_SANDBOX] : [] };
  };
}
