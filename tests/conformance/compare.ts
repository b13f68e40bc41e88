import { compileClaude } from "@/lib/engines/claude/compile";
import { decideClaude } from "@/lib/engines/claude/decide";
import { scenarioSchema, setUpScenario } from "@/lib/engines/claude/scenario";
import type { Recording } from "@/lib/engines/claude/node/recorder/recording";

/** Each call that the program judged, with its decision and the engine's trace. */
export function compare(recording: Recording) {
  const { settings, context } = setUpScenario(scenarioSchema.parse(recording));
  const compiled = compileClaude(settings, context);
  return recording.calls
    .filter(({ observed }) => observed.decision !== "not-judged")
    .map(({ observed, ...call }) => {
      const trace = decideClaude(compiled, call);
      return { call, observed, trace, agrees: trace.outcome.decision === observed.decision };
    });
}
