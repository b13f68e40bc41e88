import type { OpenPolicy } from "./policy";
import type { Unsaved } from "./storage-status";

const NOT_STORED = {
  example: "An example: your first edit saves a copy",
  link: "A preview: not saved",
  files: undefined,
  deleted: "Deleted: not saved",
};

/** Whether storage holds the policy on screen, exactly as it is shown. Absent for real files, which it never holds. */
export function savingLabel(
  { id = "", origin = "example" }: Partial<OpenPolicy>,
  unsaved: ReadonlyMap<string, Unsaved>,
): string | undefined {
  if (origin !== "own") return NOT_STORED[origin];
  if (unsaved.get(id)?.failure) return "Not saved";
  return unsaved.has(id) ? "Saving…" : "Saved in this browser";
}
