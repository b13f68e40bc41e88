// Every change that whyask makes to a settings file goes through here, and so does the way back.
import { access, constants } from "node:fs/promises";
import { CheckpointStore, followLinks, type Checkpoint, type TextEdit } from "../engines/harness/node";
import { isWithin } from "../shell/paths";
import { InputError } from "../trace/input-error";
import { fileError, textIfAny } from "./files";
import { mergeTexts } from "./merge";
import { dropInFolder, dropInPaths, managedPath } from "./places";

async function checkWritable({ path, before }: TextEdit): Promise<void> {
  if (before === undefined) return;
  if (before.includes("\uFFFD"))
    throw new InputError(`${path} is not valid UTF-8, and writing it back would change its other text.`);
  // The new text takes the old one's place by a rename, which would not mind a read-only file.
  await access(path, constants.W_OK);
}

/** A link can lead to a managed file from anywhere, such as from a repository's own settings. */
export async function checkNotManaged(path: string): Promise<void> {
  const real = await followLinks(path);
  const managedPaths = await Promise.all(
    [managedPath(), dropInFolder(), ...dropInPaths()].map((one) => followLinks(one)),
  );
  if (managedPaths.some((managed) => isWithin(real, managed)))
    throw new InputError(`${path} is a managed settings file, and those are never written.`);
}

/** Makes all of the edits or none, after one checkpoint. */
export async function saveFiles(edits: readonly TextEdit[], label: string): Promise<Checkpoint> {
  try {
    for (const edit of edits) await checkWritable(edit);
    return await new CheckpointStore().save(edits, label);
  } catch (error) {
    throw fileError((error as NodeJS.ErrnoException).path ?? edits[0]?.path ?? "", error);
  }
}

export interface Reversal {
  /** None when the files no longer hold anything of the save. */
  readonly edits: readonly TextEdit[];
  /** The files whose later edits stay. */
  readonly editedSince: readonly string[];
}

/** The edits that take a save back, and keep whatever was changed after it. */
export async function reversalOf(id: number, saved: readonly TextEdit[]): Promise<Reversal> {
  const edits: TextEdit[] = [];
  const editedSince: string[] = [];
  for (const { path, before, after } of saved) {
    const now = await textIfAny(path);
    const { text, conflicts } = mergeTexts({ base: after, mine: before, theirs: now }, "theirs");
    const [conflict] = conflicts;
    if (conflict)
      throw new InputError(
        `Nothing was undone, because of a later edit to ${conflict.subject ? `${conflict.subject} in ` : ""}${path}, which ${conflict.theirs}. ` +
          `To put back the whole files as they were, run: whyask undo --whole ${id}`,
      );
    if (now !== after) editedSince.push(path);
    if (text !== now) edits.push({ path, before: now, after: text });
  }
  return { edits, editedSince };
}

export function undoLabel(id: number): string {
  return `undo of checkpoint ${id}`;
}
