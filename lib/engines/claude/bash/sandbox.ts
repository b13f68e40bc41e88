import type { Call } from "../../../trace/call";
import type { Outcome } from "../../../trace/trace";
import { because, isCritical } from "../causes";
import { matchesCommand, parseCommandPattern } from "../rules/command-pattern";
import type { Line } from "./part";

function runsUnsandboxed({ compiled, commands }: Line, call: Call): boolean {
  if (call.input.dangerouslyDisableSandbox === true && compiled.switches.sandboxAllowsUnsandboxed !== false)
    return true;
  const excluded = compiled.files
    .flatMap((file) => (file.status === "loaded" ? file.sandboxExcludedCommands : []))
    .map(parseCommandPattern);
  return commands.every(({ argv }) => excluded.some((pattern) => matchesCommand(pattern, argv.join(" "))));
}

/** With `autoAllowBashIfSandboxed`, a sandboxed command runs unasked. This follows the documentation alone. */
export function applySandbox(line: Line, call: Call, outcome: Outcome): Outcome {
  const { switches, mode } = line.compiled;
  if (!switches.sandbox || !switches.sandboxAutoAllow || outcome.decision !== "ask") return outcome;
  if (mode.mode === "plan" || call.tool !== "Bash" || runsUnsandboxed(line, call)) return outcome;
  const isScopedAsk = outcome.rule !== undefined && outcome.rule.tier !== "tool";
  const takesNormalRoute = line.commands.some(
    ({ part, program, args }) =>
      part.assignments.length > 0 ||
      program === "eval" ||
      (program === "make" && args.some((arg) => arg.includes("="))),
  );
  return isScopedAsk || takesNormalRoute || isCritical(outcome)
    ? outcome
    : because("sandboxed", undefined, outcome);
}
