import { subjectOf, type Call } from "../../trace/call";
import { strictest } from "../../trace/decision";
import { checkCommandSize } from "../../trace/limits";
import type { Match, Trace } from "../../trace/trace";
import { judgeBash, type LineJudgement } from "./bash/line";
import { matchCallRules, ruleOutcome, winnerAt } from "./rules/call-rules";
import { because } from "./causes";
import { caveatsFor } from "./caveats";
import type { CallKind } from "./checks";
import type { CompiledClaude } from "./compile";
import { judgeFileTool } from "./file-tools";
import { judgeOtherTool } from "./other-tools";
import { judgePowerShell } from "./powershell";
import { settle } from "./settle";
import { canonicalTool, COMMAND_TOOLS, EDITING_TOOLS, READING_TOOLS } from "./tools";

function kindOf(tool: string): CallKind {
  if (COMMAND_TOOLS.has(tool)) return "command";
  return READING_TOOLS.has(tool) || EDITING_TOOLS.has(tool) ? "file" : "other";
}

function judge(
  compiled: CompiledClaude,
  call: Call,
  kind: CallKind,
  callMatches: readonly Match[],
): LineJudgement {
  if (kind !== "command")
    return {
      ...(kind === "file" ? judgeFileTool : judgeOtherTool)(compiled, call, callMatches),
      parts: [],
      notes: [],
    };
  const command = subjectOf(call);
  checkCommandSize(command);
  if (call.tool !== "PowerShell") return judgeBash(compiled, call, callMatches);
  const parts = judgePowerShell(compiled, command, callMatches);
  const deciding = strictest(parts, ({ outcome }) => outcome.decision);
  return {
    outcome:
      deciding?.outcome ?? ruleOutcome(callMatches, "deny-exact", "ask-prefix") ?? because("runs-nothing"),
    matches: parts.flatMap(({ matches }) => matches),
    parts,
    decidingPart: deciding && parts.indexOf(deciding),
    notes: [],
  };
}

function withoutRepeats(matches: readonly Match[]): readonly Match[] {
  return matches.length < 2 ? matches : [...new Map(matches.map((match) => [match.rule, match])).values()];
}

/** What Claude Code decides for a call, and why. Throws an `InputError` for a command past the size limit. */
export function decideClaude(compiled: CompiledClaude, given: Call): Trace {
  const tool = canonicalTool(given.tool);
  const call = tool === given.tool ? given : { ...given, tool };
  const kind = kindOf(tool);
  const callMatches = matchCallRules(compiled, call, kind === "command");
  const judged = judge(compiled, call, kind, callMatches);

  const traits = {
    toolAllow: winnerAt(callMatches, "allow-tool"),
    onlyReads: judged.onlyReads ?? (READING_TOOLS.has(tool) || /^(Web|Agent$|SendMessage$)/.test(tool)),
  };
  const outcome = settle(compiled, judged.outcome, traits);
  return {
    engine: "claude",
    call: given,
    mode: compiled.mode.mode,
    outcome,
    matches: withoutRepeats(judged.matches),
    checks: compiled.checks[kind],
    parts: judged.parts.map((part) => {
      const settled = settle(compiled, part.outcome, traits);
      return settled === part.outcome ? part : { ...part, outcome: settled };
    }),
    decidingPart: judged.decidingPart,
    notes: [...judged.notes, ...compiled.notes, ...caveatsFor(compiled, call, kind, outcome)],
  };
}
