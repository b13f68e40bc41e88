import { homedir } from "node:os";
import { text } from "node:stream/consumers";
import * as z from "zod/mini";
import { INTERACTIVE_TOOLS, isClaudePolicy, MODES, type ClaudePolicy } from "../engines/claude";
import type { HookEvent } from "../engines/engine";
import { isHarnessPolicy, type HarnessConfig } from "../engines/harness";
import { gateForOneCall } from "../engines/harness/node";
import { engineOf } from "../engines/registry";
import type { Policy } from "../policy/policy";
import { validate } from "../policy/validate";
import type { Call } from "../trace/call";
import { explainTrace } from "../trace/explain";
import { InputError } from "../trace/input-error";
import { plainText } from "../trace/sentence";
import { realPathOf } from "../workspace/disk";
import { readInForce } from "../workspace/in-force";
import { oneOf, readFlags, required } from "./arguments";
import { EXIT } from "./exit-codes";
import { readPolicyAt } from "./read-policy";
import { gapWarning } from "./not-covered";
import { oneLine, printError, printJson } from "./output";

export const help = `Answer a Claude Code hook event, read as JSON from standard input.

Usage: whyask hook --policy FILE [--unattended]

  --unattended  the guardian answers an ask, instead of Claude Code's prompt

PreToolUse needs a harness policy, and prints allow, ask or deny. An error exits 2, which
blocks the call.

PermissionRequest needs a Claude Code policy. It approves a prompt whose only reason is an
ask rule with an exception for this call. Otherwise, and on an error, the prompt stands.

whyask apply installs either hook, and whyask export prints the settings that do.`;

const eventSchema = z.object({
  hook_event_name: z._default(z.enum(["PreToolUse", "PermissionRequest"]), "PreToolUse"),
  tool_name: z.string(),
  tool_input: z.record(z.string(), z.unknown()),
  cwd: z._default(z.string(), () => process.cwd()),
  permission_mode: z.optional(z.string()),
});
type Event = z.infer<typeof eventSchema>;

function readEvent(input: string): Event {
  try {
    return validate(eventSchema, JSON.parse(input), "The hook's event");
  } catch (error) {
    throw error instanceof SyntaxError
      ? new InputError("Standard input does not hold a hook event as JSON.")
      : error;
  }
}

function callIn({ tool_name: tool, tool_input: input }: Event): Call {
  return { tool, input };
}

function answer(hookEventName: HookEvent, fields: object): Promise<void> {
  return printJson({ hookSpecificOutput: { hookEventName, ...fields } });
}

async function gateCall(event: Event, policy: HarnessConfig, unattended: boolean): Promise<void> {
  const decide = (permissionDecision: string, reason: string): Promise<void> =>
    answer("PreToolUse", { permissionDecision, permissionDecisionReason: oneLine(reason) });
  const gate = gateForOneCall(policy, { cwd: event.cwd, unattended });
  const trace = gate.classify(callIn(event));
  // Such a tool is a question to the person already. Ours would be a second one, and an allow is not ours to give.
  if (INTERACTIVE_TOOLS.has(event.tool_name)) return;
  if (trace.outcome.decision === "ask" && !unattended) return decide("ask", plainText(explainTrace(trace)));
  const admission = await gate.admit(trace.call);
  if (!admission.isApproved) return decide("deny", admission.stderr);
  const { reason, notCovered } = admission;
  return decide("allow", notCovered ? `${reason} ${gapWarning(notCovered)}` : reason);
}

function wrongEvent(policyPath: string, policy: Policy): InputError {
  const start = `${policyPath} is a ${engineOf(policy).noun}.`;
  if (isHarnessPolicy(policy)) return new InputError(`${start} Its hook event is PreToolUse.`);
  if (isClaudePolicy(policy)) return new InputError(`${start} Its hook event is PermissionRequest.`);
  return new InputError(`${start} It has no hook.`);
}

/** The settings of the folder in which the session began, in its mode, with the shell where it is now. */
async function policyOfSession({ cwd, permission_mode = "default" }: Event): Promise<ClaudePolicy> {
  const mode = oneOf("permission_mode", permission_mode, MODES);
  const { policy } = await readInForce({ home: homedir(), cwd: process.env.CLAUDE_PROJECT_DIR ?? cwd });
  return { ...policy, context: { ...policy.context, mode, movedTo: realPathOf(cwd) } };
}

async function answerPrompt(event: Event, policyPath: string): Promise<void> {
  const policy = await readPolicyAt(policyPath);
  if (!isClaudePolicy(policy)) throw wrongEvent(policyPath, policy);
  const { isExcepted } = await import("./hook-exceptions");
  if (isExcepted(policy, await policyOfSession(event), callIn(event)))
    await answer("PermissionRequest", { decision: { behavior: "allow" } });
}

export async function run(args: string[]): Promise<number> {
  const { values } = readFlags(args, { policy: { type: "string" }, unattended: { type: "boolean" } });
  const policyPath = required("--policy FILE", values.policy);
  const event = readEvent(await text(process.stdin));
  if (event.hook_event_name === "PermissionRequest")
    return answerPrompt(event, policyPath).then(
      () => EXIT.ok,
      (error: Error) => {
        printError(`${error.message} The prompt stands.`);
        return EXIT.failed;
      },
    );
  const policy = await readPolicyAt(policyPath);
  if (!isHarnessPolicy(policy)) throw wrongEvent(policyPath, policy);
  await gateCall(event, policy.harness, values.unattended ?? false);
  return EXIT.ok;
}
