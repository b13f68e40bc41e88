import { harnessEngine } from "../../engines/harness";
import { readEvent, replyTo } from "../hook-event";
import { gateCall } from "../hook-gate";
import type { HookRequest } from "./program";
import { readPolicyFor } from "./read-policy";

export async function answer({ input, policy, unattended }: HookRequest): Promise<string> {
  const event = readEvent(input);
  const { harness } = await readPolicyFor(harnessEngine, policy);
  return replyTo(event, await gateCall(event, harness, unattended));
}
