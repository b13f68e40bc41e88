import * as z from "zod/mini";
import { listSchema } from "./validate";

export const BUILT_IN_GUARANTEES = [
  "force-push",
  "destroys",
  "publishes",
  "secrets",
  "runs-anything",
  "permissions",
] as const;
export type BuiltInGuarantee = (typeof BUILT_IN_GUARANTEES)[number];

/** "never-unasked": it prompts or is denied. "denied": no prompt can let it through either. */
export const LEVELS = ["never-unasked", "denied"] as const;
export type Level = (typeof LEVELS)[number];

/** A test pins one call, and a guarantee an effect. A person's own has one of `command`, `read` and `edit`. */
export interface Guarantee {
  readonly id: string;
  /** Absent: "never-unasked". */
  readonly level?: Level;
  readonly command?: string;
  readonly read?: string;
  readonly edit?: string;
}

export function isBuiltIn(id: string): id is BuiltInGuarantee {
  return (BUILT_IN_GUARANTEES as readonly string[]).includes(id);
}

const MAX_GUARANTEES = 100;
const line = (): z.ZodMiniString =>
  z.string().check(z.regex(/^\S.{0,299}$/, "should be one line of up to 300 characters"));

export const guaranteesSchema = listSchema(() =>
  z
    .strictObject({
      id: z.string(),
      level: z.optional(z.enum(LEVELS)),
      command: z.optional(
        line().check(
          z.regex(/^[\w./~@+-]+( [^;&|<>()$`]*)?$/, "should be one plain command, such as terraform apply"),
        ),
      ),
      read: z.optional(line()),
      edit: z.optional(line()),
    })
    .check(
      z.refine(
        ({ id, command, read, edit }) =>
          [command, read, edit].filter(Boolean).length === (isBuiltIn(id) ? 0 : 1),
        `should have one of "command", "read" and "edit", or else one of these ids: ${BUILT_IN_GUARANTEES.join(", ")}`,
      ),
    ),
).check(
  z.refine(
    (all) => all.length <= MAX_GUARANTEES && new Set(all.map(({ id }) => id)).size === all.length,
    `should be at most ${MAX_GUARANTEES}, each with an id of its own`,
  ),
);
