import { INTERACTIVE_TOOLS } from "../engines/claude";
import type { HarnessConfig } from "../engines/harness";
import { gateForOneCall } from "../engines/harness/node";
import { explainTrace } from "../trace/explain";
import { plainText } from "../trace/sentence";
import type { Answer, Event } from "./hook-event";
import { gapWarning } from "./not-covered";
import { oneLine } from "./output";

function decide(permissionDecision: string, reason: string): Answer {
  return { permissionDecision, permissionDecisionReason: oneLine(reason) };
}

/** Puts a call through the gate of a harness policy. */
export async function gateCall(
  { call, cwd }: Event,
  policy: HarnessConfig,
  unattended: boolean,
): Promise<Answer> {
  const gate = gateForOneCall(policy, { cwd, unattended });
  const trace = gate.classify(call);
  // Such a tool is a question to the person already. Ours would be a second one, and an allow is not ours to give.
  if (INTERACTIVE_TOOLS.has(call.tool)) return undefined;
  if (trace.outcome.decision === "ask" && !unattended) return decide("ask", plainText(explainTrace(trace)));
  const admission = await gate.admit(trace.call);
  if (!admission.isApproved) return decide("deny", admission.stderr);
  const { reason, notCovered } = admission;
  return decide("allow", notCovered ? `${reason} ${gapWarning(notCovered)}` : reason);
}
