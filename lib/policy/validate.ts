import * as z from "zod/mini";
// Reached as `z.core.toDotPath`, it would bring all of zod into the bundle.
import { toDotPath } from "zod/v4/core";
import { InputError } from "../trace/input-error";

/** How the complaint about a bad line of `whyask batch` begins. */
export const NOT_A_SCENARIO = "This is not a scenario";

/** A list whose items' schema is built for the first item. A hook starts for every call, and most lists are empty. */
export function listSchema<Item extends z.ZodMiniType>(
  item: () => Item,
): z.ZodMiniArray<z.ZodMiniLazy<Item>> {
  return z.array(z.lazy(item));
}

function complaint(issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case "invalid_type":
      return `should be of type ${issue.expected === "record" ? "object" : issue.expected}`;
    case "invalid_value":
      return `should be one of ${issue.values.map((value) => JSON.stringify(value)).join(", ")}`;
    case "unrecognized_keys":
      return `has the unknown key ${JSON.stringify(issue.keys[0])}`;
    default:
      return issue.message === "Invalid input" ? "is not valid" : issue.message;
  }
}

/** The value as the schema reads it, or an `InputError` that names `subject` and the first bad field. */
export function validate<Value>(schema: z.ZodMiniType<Value>, value: unknown, subject: string): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [first] = result.error.issues.map(
    (issue) => `${toDotPath(issue.path) || "the top level"} ${complaint(issue)}`,
  );
  throw new InputError(`${subject}: ${first}.`);
}

/** Refuses a format that this release cannot read. A newer one may mean things that we would miss. */
export function checkFormatVersion(found: unknown, current: number, subject: string): void {
  if (found === current) return;
  throw new InputError(
    typeof found === "number" && found > current
      ? `${subject} was made by a newer whyask (format ${found}; this one reads format ${current}). Update whyask to open it.`
      : `${subject} has no format version that whyask knows.`,
  );
}
