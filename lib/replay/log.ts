import type { CallContext } from "../engines/engine";
import { subjectFieldOf, subjectOf, type Call } from "../trace/call";
import type { Decision } from "../trace/decision";

/** When a call was made, beside the last change of the settings. */
export type Era = "before-change" | "during-reload" | "current";

/** What a transcript says about a call. A list of commands says nothing. */
export interface Circumstances {
  /** Where the session began. */
  readonly project?: string;
  /** Where its shell stood, which follows `cd`. */
  readonly cwd?: string;
  readonly mode?: string;
  readonly session?: CallContext["session"];
  readonly release?: string;
  readonly era?: Era;
  /** What Claude Code really decided. */
  readonly recorded?: Decision;
  /** The person said no. */
  readonly refused?: boolean;
}

/** Identical calls, counted once. */
export interface CountedCall {
  readonly call: Call;
  readonly circumstances: Circumstances;
  readonly count: number;
}

export interface LoggedCall extends CountedCall {
  /** For each time that it was made, when its session began. A list of commands has only their order, from 0. */
  readonly times: readonly number[];
}

/** Calls that differ only in their command, path or URL, so that each costs little more than that text. */
interface Batch {
  readonly call: Call;
  readonly circumstances: Circumstances;
  readonly times: Map<string, number[]>;
}

/** Inputs that are the work itself, or prose about it. No useful rule looks at them. */
const PAYLOAD_FIELDS = new Set([
  "description",
  "content",
  "old_string",
  "new_string",
  "new_source",
  "prompt",
]);
const MAX_PARAMETER_LENGTH = 200;

/** The inputs besides the main one that a `Tool(name:value)` rule could look at. */
export function parametersOf({ tool, input }: Call): Call["input"] {
  const parameters: Record<string, unknown> = {};
  for (const name in input) {
    const value = input[name];
    if (name === subjectFieldOf(tool) || PAYLOAD_FIELDS.has(name) || typeof value === "object") continue;
    if (String(value).length <= MAX_PARAMETER_LENGTH) parameters[name] = value;
  }
  return parameters;
}

/** The distinct calls of a history. Those made in the same directory and mode come out together. */
export class CallLog {
  readonly #places = new Map<string, Map<string, Batch>>();
  readonly #projects = new Set<string>();
  #size = 0;
  #untimed = 0;

  get size(): number {
    return this.#size;
  }

  /** Each folder in which a session with a call began. */
  get projects(): string[] {
    return [...this.#projects];
  }

  add(call: Call, circumstances: Circumstances = {}, mark?: { readonly sessionStart?: number }): void {
    this.addMany({ call, circumstances, times: [mark?.sessionStart ?? this.#untimed++] });
  }

  addMany({ call, circumstances, times }: Omit<LoggedCall, "count">): void {
    const { project, cwd, mode, session, release, era, recorded, refused } = circumstances;
    if (project !== undefined) this.#projects.add(project);
    const input = parametersOf(call);
    const place = `${mode} ${session} ${project} ${cwd}`;
    const key = JSON.stringify([call.tool, input, release, era, recorded, refused]);
    let batches = this.#places.get(place);
    if (!batches) this.#places.set(place, (batches = new Map()));
    let batch = batches.get(key);
    if (!batch)
      batches.set(key, (batch = { call: { tool: call.tool, input }, circumstances, times: new Map() }));
    const subject = subjectOf(call);
    const earlier = batch.times.get(subject);
    if (earlier) return times.forEach((time) => earlier.push(time));
    batch.times.set(subject, [...times]);
    this.#size++;
  }

  /** Each distinct call with its position, always in the same order. */
  forEach(visit: (logged: LoggedCall, position: number) => void): void {
    let position = 0;
    for (const batches of this.#places.values())
      for (const { call, circumstances, times: bySubject } of batches.values()) {
        const { tool, input } = call;
        const field = subjectFieldOf(tool);
        for (const [subject, times] of bySubject) {
          const whole =
            field === undefined || subject === "" ? call : { tool, input: { [field]: subject, ...input } };
          visit({ call: whole, circumstances, count: times.length, times }, position++);
        }
      }
  }
}
