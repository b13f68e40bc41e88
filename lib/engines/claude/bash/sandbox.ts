import type { Outcome } from "../../../trace/trace";
import { because, isCritical, type StageOutcome } from "../causes";
import { matchesCommand, parseCommandPattern } from "../rules/command-pattern";
import type { BashFacts } from "./facts";

function runsUnsandboxed({ compiled, call, line: { commands } }: BashFacts): boolean {
  if (call.input.dangerouslyDisableSandbox === true && compiled.switches.sandboxAllowsUnsandboxed !== false)
    return true;
  const excluded = compiled.files
    .flatMap((file) => (file.status === "loaded" ? file.sandboxExcludedCommands : []))
    .map(parseCommandPattern);
  return commands.every(({ argv }) => excluded.some((pattern) => matchesCommand(pattern, argv.join(" "))));
}

/** With `autoAllowBashIfSandboxed`, a sandboxed command runs unasked. This follows the documentation alone. */
export function allowInSandbox(outcome: Outcome, facts: BashFacts): StageOutcome | undefined {
  const { compiled, call, line } = facts;
  if (outcome.decision !== "ask" || compiled.mode.mode === "plan") return undefined;
  if (call.tool !== "Bash" || runsUnsandboxed(facts)) return undefined;
  const isScopedAsk = outcome.rule !== undefined && outcome.rule.tier !== "tool";
  const takesNormalRoute = line.commands.some(
    ({ part, program, args }) =>
      part.assignments.length > 0 ||
      program === "eval" ||
      (program === "make" && args.some((arg) => arg.includes("="))),
  );
  return isScopedAsk || takesNormalRoute || isCritical(outcome)
    ? undefined
    : because("sandboxed", undefined, outcome);
}
