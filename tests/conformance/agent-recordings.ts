import { deciderFor, loadPolicy } from "@/lib/engines/load";
import { engineNamed } from "@/lib/engines/registry";
import type { Call } from "@/lib/trace/call";

/** What Codex, Gemini CLI or OpenCode decided for the calls of one scenario. */
export interface AgentRecording {
  readonly name: string;
  readonly agent: string;
  readonly version: string;
  readonly policy: string;
  readonly warnings?: string;
  readonly calls: readonly (Call & { observed: { decision: string; sandboxed?: boolean } })[];
}

export function isOfAgent(recording: object): recording is AgentRecording {
  return "agent" in recording;
}

export function policyOf(recording: AgentRecording) {
  return loadPolicy(engineNamed(recording.agent).fromScenario(recording));
}

export async function compareAgent(recording: AgentRecording) {
  const policy = await policyOf(recording);
  return recording.calls
    .filter(({ observed }) => observed.decision !== "not-judged")
    .map(({ observed, ...call }) => {
      const trace = deciderFor(policy)(call);
      const { decision, isSandboxed = false } = trace.outcome;
      const agrees = decision === observed.decision && isSandboxed === (observed.sandboxed ?? false);
      return { call, observed, trace, agrees };
    });
}
