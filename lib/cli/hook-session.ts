import { homedir } from "node:os";
import { MODES, type ClaudePolicy } from "../engines/claude";
import { realPathOf } from "../workspace/disk";
import { readInForce } from "../workspace/in-force";
import { oneOf } from "./arguments";
import type { Event } from "./hook-event";

/** The settings of the folder in which the event's session began, in its mode, with the shell where it is now. */
export async function policyOfSession({ cwd, mode: given = "default" }: Event): Promise<ClaudePolicy> {
  const mode = oneOf("permission_mode", given, MODES);
  const { policy } = await readInForce({ home: homedir(), cwd: process.env.CLAUDE_PROJECT_DIR ?? cwd });
  return { ...policy, context: { ...policy.context, mode, movedTo: realPathOf(cwd) } };
}
