import { judgePowerShell } from "#powershell";
import { subjectOf, type Call } from "../../trace/call";
import { checkCommandSize } from "../../trace/limits";
import type { Check, Match, Note, Trace } from "../../trace/trace";
import { judgeBash } from "./bash/judge";
import { BASH_STAGES } from "./bash/stages";
import { caveatsFor } from "./caveats";
import type { CallKind, CompiledClaude, Setup } from "./compiled";
import { conclude, type Conclusion } from "./conclude";
import { FILE_STAGES, fileFactsOf } from "./file-tools";
import { OTHER_STAGES, otherFactsOf } from "./other-tools";
import { matchCallRules } from "./rules/call-rules";
import { checksOf, lookWith, type CallFacts, type Stage } from "./stages";
import { canonicalTool, COMMAND_TOOLS, EDITING_TOOLS, READING_TOOLS } from "./tools";

type Judge = (
  compiled: CompiledClaude,
  call: Call,
  matches: readonly Match[],
) => Conclusion & { notes?: Note[]; checks?: readonly Check[] };

function judgeBy<Facts extends CallFacts>(
  stages: readonly Stage<Facts>[],
  factsOf: (...given: Parameters<Judge>) => Facts,
): Judge {
  return (compiled, call, matches) => {
    const facts = factsOf(compiled, call, matches);
    return conclude(stages, facts, lookWith(stages, facts));
  };
}

const JUDGES: Record<CallKind, Judge> = {
  command: judgeBash,
  powershell: judgePowerShell,
  file: judgeBy(FILE_STAGES, fileFactsOf),
  other: judgeBy(OTHER_STAGES, otherFactsOf),
};

/** The order of checks for each kind of call, as a trace shows it. */
export function checksFor(setup: Setup): Record<CallKind, readonly Check[]> {
  return {
    command: checksOf(BASH_STAGES, setup),
    // Its stages load on demand, so its judge gives them.
    powershell: [],
    file: checksOf(FILE_STAGES, setup),
    other: checksOf(OTHER_STAGES, setup),
  };
}

function kindOf(tool: string): CallKind {
  if (COMMAND_TOOLS.has(tool)) return tool === "PowerShell" ? "powershell" : "command";
  return READING_TOOLS.has(tool) || EDITING_TOOLS.has(tool) ? "file" : "other";
}

/** The verdict without its notes, for a call whose tool has its usual name. */
export function judgeCall(compiled: CompiledClaude, call: Call): ReturnType<Judge> {
  const kind = kindOf(call.tool);
  const isCommand = kind === "command" || kind === "powershell";
  if (isCommand) checkCommandSize(subjectOf(call));
  return JUDGES[kind](compiled, call, matchCallRules(compiled, call, isCommand));
}

/** What Claude Code decides for a call, and why. Throws an `InputError` for a command past the size limit. */
export function decideClaude(compiled: CompiledClaude, given: Call): Trace {
  const tool = canonicalTool(given.tool);
  const call = tool === given.tool ? given : { ...given, tool };
  const kind = kindOf(tool);
  const judged = judgeCall(compiled, call);
  const { outcome, notes = [] } = judged;
  return {
    engine: "claude",
    call: given,
    mode: compiled.mode.mode,
    outcome,
    matches: judged.matches,
    checks: judged.checks ?? compiled.checks[kind],
    parts: judged.parts,
    decidingPart: judged.decidingPart,
    notes: [...notes, ...compiled.notes, ...caveatsFor(compiled, call, kind, outcome)],
    results: judged.results,
    objections: judged.objections,
  };
}
