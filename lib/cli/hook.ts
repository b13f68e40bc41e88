import { isClaudePolicy } from "../engines/claude";
import { isHarnessPolicy } from "../engines/harness";
import { engineOf } from "../engines/registry";
import type { Policy } from "../policy/policy";
import { InputError } from "../trace/input-error";
import { readFlags, required } from "./arguments";
import { EXIT } from "./exit-codes";
import { readEvent, replyTo, type Answer, type Event } from "./hook-event";
import { answerPrompt } from "./hook-exceptions";
import { explainPrompt } from "./hook-explain";
import { gateCall } from "./hook-gate";
import { printError, write } from "./output";
import { readPolicyAt } from "./read-policy";
import { report } from "./report";
import { readInputNow } from "./stdio-now";

export const help = `Answer a Claude Code hook event, read as JSON from standard input.

Usage: whyask hook --policy FILE [--unattended]
       whyask hook --explain

  --unattended  the guardian answers an ask, instead of Claude Code's prompt
  --explain     put the reason for a command's prompt into that prompt, and decide nothing

PreToolUse needs a harness policy, and prints allow, ask or deny. An error exits 2, which
blocks the call.

PermissionRequest needs a Claude Code policy. It approves a prompt whose only reason is an
ask rule with an exception for this call. Otherwise, and on an error, the prompt stands.

--explain is for PreToolUse, and reads the settings in force. An error exits 1, which
blocks nothing.

whyask apply installs each of them, and whyask export prints the settings for the first two.`;

const OPTIONS = { policy: { type: "string" }, unattended: { type: "boolean" } } as const;

function wrongEvent(policyPath: string, policy: Policy): InputError {
  const start = `${policyPath} is a ${engineOf(policy).noun}.`;
  if (isHarnessPolicy(policy)) return new InputError(`${start} Its hook event is PreToolUse.`);
  if (isClaudePolicy(policy)) return new InputError(`${start} Its hook event is PermissionRequest.`);
  return new InputError(`${start} It has no hook.`);
}

async function reply(event: Event, answer: Promise<Answer>): Promise<number> {
  await write(replyTo(event, await answer));
  return EXIT.ok;
}

/** Claude Code takes exit code 2 to mean "block the call", so only the gate may fail with it. */
function failHarmlessly(consequence: string): (error: Error) => number {
  return ({ message }) => {
    printError(`${message} ${consequence}`);
    return EXIT.failed;
  };
}

type ReadInput = () => Promise<string>;

async function explain(args: string[], readInput: ReadInput): Promise<number> {
  readFlags(args, { explain: { type: "boolean" } });
  const event = readEvent(await readInput());
  return reply(event, explainPrompt(event));
}

async function answerByPolicy(event: Event, path: string, unattended: boolean): Promise<Answer> {
  const policy = await readPolicyAt(path);
  if (event.name === "PermissionRequest" && isClaudePolicy(policy)) return answerPrompt(event, policy);
  if (event.name === "PreToolUse" && isHarnessPolicy(policy))
    return gateCall(event, policy.harness, unattended);
  throw wrongEvent(path, policy);
}

export async function run(args: string[], readInput: ReadInput = readInputNow): Promise<number> {
  if (args.includes("--explain"))
    return explain(args, readInput).catch(failHarmlessly("The call is not explained."));
  const { values } = readFlags(args, OPTIONS);
  const path = required("--policy FILE", values.policy);
  const event = readEvent(await readInput());
  const replied = reply(event, answerByPolicy(event, path, values.unattended ?? false));
  return event.name === "PreToolUse" ? replied : replied.catch(failHarmlessly("The prompt stands."));
}

/** For the package's launcher, which has read the event already. Resolves to the exit code. */
export function answerEvent(args: string[], input: string): Promise<number> {
  return run(args, async () => input).catch(report);
}
