import * as z from "zod/mini";
import { callSchema } from "../policy/schema";
import { usePlayground } from "./playground";
import { useOpenPolicy } from "./policy";

const KEY = "whyask-tab";

const memorySchema = z.object({ policyId: z.optional(z.string()), call: callSchema });
type TabMemory = z.infer<typeof memorySchema>;

/** The policy and the call that this tab showed before it was reloaded. */
export function recallTab(): TabMemory | undefined {
  try {
    return memorySchema.parse(JSON.parse(sessionStorage.getItem(KEY) ?? ""));
  } catch {
    return undefined;
  }
}

export function rememberTabOnLeaving(): void {
  addEventListener("pagehide", () => {
    const { call, context } = usePlayground.getState();
    try {
      // A call with a context of its own comes from a transcript, and transcripts are never stored.
      const memory = { policyId: useOpenPolicy.getState().id, call: context ? { ...call, input: {} } : call };
      sessionStorage.setItem(KEY, JSON.stringify(memory satisfies TabMemory));
    } catch {
      // With storage blocked, a reload opens on the example.
    }
  });
}
