import { readEvent, replyTo } from "../hook-event";
import { explainPrompt } from "../hook-explain";
import type { HookRequest } from "./program";

export async function answer({ input }: HookRequest): Promise<string> {
  const event = readEvent(input);
  return replyTo(event, await explainPrompt(event));
}
