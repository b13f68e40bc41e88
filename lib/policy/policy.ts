import type { OwnPrograms } from "../effects/effect";
import type { Setting } from "../effects/run-actions";
import type { Place } from "../shell/paths";
import type { Call } from "../trace/call";
import type { Decision } from "../trace/decision";
import type { Guarantee } from "./guarantee";

export interface PolicyTest {
  readonly call: Call;
  readonly expect: Decision;
  readonly note?: string;
}

/** A finding that the policy's owner has looked at, and lets stand. */
export interface Acceptance {
  readonly code: string;
  /** The text of the rule that the finding is about, if it is about one. */
  readonly rule?: string;
  readonly reason: string;
}

/** What every policy has. Each engine adds the fields that hold its own rules. */
export interface Policy {
  /** The id of the engine that judges by it. */
  readonly kind: string;
  readonly name: string;
  readonly context: Place;
  readonly tests: readonly PolicyTest[];
  readonly guarantees?: readonly Guarantee[];
  /** What the owner's own programs and MCP tools do. */
  readonly programs?: OwnPrograms;
  readonly accepted?: readonly Acceptance[];
}

/** Where a policy judges until it is told otherwise. */
export const DEFAULT_PLACE: Place = { home: "/home/dev", cwd: "/home/dev/project" };

/** What the catalogue needs to know in order to say what a call does. */
export function settingOf({ context: { home, cwd }, programs }: Policy): Setting {
  return { home, cwd, programs };
}

/** The fields that the policy's engine has added. */
export function engineFieldsOf({
  kind,
  name,
  context,
  tests,
  guarantees,
  programs,
  accepted,
  ...fields
}: Policy): object {
  return fields;
}
