// What Claude Code hands to a hook, and the form of an answer.
import * as z from "zod/mini";
import type { HookEvent } from "../engines/engine";
import { validate } from "../policy/validate";
import type { Call } from "../trace/call";
import { InputError } from "../trace/input-error";
import { visibleJson } from "../trace/visible";

const eventSchema = z.object({
  hook_event_name: z._default(z.enum(["PreToolUse", "PermissionRequest"]), "PreToolUse"),
  tool_name: z.string(),
  tool_input: z.record(z.string(), z.unknown()),
  cwd: z._default(z.string(), () => process.cwd()),
  permission_mode: z.optional(z.string()),
});

export interface Event {
  readonly name: HookEvent;
  readonly call: Call;
  /** Where the shell is now. */
  readonly cwd: string;
  readonly mode?: string;
}

/** The fields of `hookSpecificOutput`. Absent: the hook has nothing to say. */
export type Answer = object | undefined;

export function readEvent(input: string): Event {
  try {
    const event = validate(eventSchema, JSON.parse(input), "The hook's event");
    const call = { tool: event.tool_name, input: event.tool_input };
    return { name: event.hook_event_name, call, cwd: event.cwd, mode: event.permission_mode };
  } catch (error) {
    throw error instanceof SyntaxError
      ? new InputError("Standard input does not hold a hook event as JSON.")
      : error;
  }
}

/** What the hook prints. */
export function replyTo({ name }: Event, answer: Answer): string {
  return answer ? `${visibleJson({ hookSpecificOutput: { hookEventName: name, ...answer } })}\n` : "";
}
