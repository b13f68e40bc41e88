import { readFile, rm } from "node:fs/promises";
import { InputError } from "../../../trace/input-error";
import { ifMissing } from "./file-system";
import { replaceText } from "./replace";

/** A file's whole text, before and after. It is absent where there is no file. */
export interface TextEdit {
  readonly path: string;
  readonly before?: string;
  readonly after?: string;
}

export class EditedMeanwhileError extends InputError {
  constructor(path: string) {
    super(`${path} was edited meanwhile, so nothing was changed.`);
  }
}

export class HalfEditedError extends InputError {}

async function editText({ path, before, after }: TextEdit, draftFolder: string): Promise<void> {
  if ((await readFile(path, "utf8").catch(ifMissing)) !== before) throw new EditedMeanwhileError(path);
  await (after === undefined ? rm(path) : replaceText(path, after, draftFolder));
}

/** Makes all of the edits or none. Each file holds its old text or its new one at every moment. */
export async function editTexts(edits: readonly TextEdit[], draftFolder: string): Promise<void> {
  for (const [index, edit] of edits.entries())
    try {
      await editText(edit, draftFolder);
    } catch (error) {
      for (const { path, before, after } of edits.slice(0, index))
        await editText({ path, before: after, after: before }, draftFolder).catch(() => {
          throw new HalfEditedError(
            `${edit.path} could not be written, and ${path} could not be put back. Run whyask undo --whole.`,
          );
        });
      throw error;
    }
}
