import { claudeEngine } from "../../engines/claude";
import { readEvent, replyTo } from "../hook-event";
import { answerPrompt } from "../hook-exceptions";
import type { HookRequest } from "./program";
import { readPolicyFor } from "./read-policy";

export async function answer({ input, policy }: HookRequest): Promise<string> {
  const event = readEvent(input);
  return replyTo(event, await answerPrompt(event, await readPolicyFor(claudeEngine, policy)));
}
