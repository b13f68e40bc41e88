import { holdsHiddenValue, isPermissionKey, readSettings, type Source } from "../engines/claude";
import { parseJsonObject } from "../policy/json";
import { jsonChanges, keysTouched, type JsonChange } from "../policy/json-changes";
import { located } from "../policy/json-tree";
import { InputError } from "../trace/input-error";

interface SortedChanges {
  readonly permitted: readonly JsonChange[];
  /** The other keys that differ. */
  readonly refusedKeys: readonly string[];
}

/** The differences between two texts of a settings file, by whether whyask may write them. */
export function sortChanges(
  before: string | undefined,
  after: string | undefined,
  subject: string,
): SortedChanges {
  const changes = jsonChanges(
    parseJsonObject(before, subject),
    parseJsonObject(after, `The new text of ${subject}`),
  );
  const refusedIn = (change: JsonChange): string[] =>
    keysTouched(change)
      .filter((path) => !isPermissionKey(path) || holdsHiddenValue(change.after))
      .map((path) => path.join("."));
  return {
    permitted: changes.filter((change) => refusedIn(change).length === 0),
    refusedKeys: [...new Set(changes.flatMap(refusedIn))],
  };
}

/** Throws an `InputError` if there is any other. */
export function permittedChanges(
  before: string | undefined,
  after: string | undefined,
  subject: string,
): readonly JsonChange[] {
  const { permitted, refusedKeys } = sortChanges(before, after, subject);
  if (refusedKeys.length === 0) return permitted;
  throw new InputError(
    `Only permission keys can be written, and this would change ${refusedKeys.join(", ")}.`,
  );
}

/** A file that Claude Code drops loses its deny rules too, and one that stays dropped gains nothing. */
export function checkLoads(text: string, source: Source, subject: string): void {
  const { status, problems } = readSettings(text, source);
  const error = problems.find(({ severity }) => severity === "error");
  if (status !== "loaded" && error)
    throw new InputError(
      `Claude Code would not load ${subject}, so it was not changed. ${located(error, error.message)}`,
    );
}
