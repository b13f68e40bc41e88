import { filesIn, type PickedFile } from "@/components/replay/picked-files";
import { openReplay } from "@/components/replay/replay-state";
import { droppedFolders } from "@/components/repositories/read-folders";
import { showFolders } from "@/components/repositories/state";
import type { Dropped } from "@/components/ui/drop-zone";
import { kindOfFile, START_LENGTH } from "@/lib/formats/import";
import { openDialog, useDialog } from "@/lib/store/dialog";
import { notify } from "@/lib/store/toast";

export const REPLAY_PATH = "/replay/";
const FINDINGS_PATH = "/findings/";

/** A file that cannot be read is judged by its name. Whoever gets it says what is wrong. */
export async function kindOf(file: File): Promise<ReturnType<typeof kindOfFile>> {
  return kindOfFile(
    file.name,
    await file
      .slice(0, START_LENGTH)
      .text()
      .catch(() => ""),
  );
}

/**
 * Sends settings and policy files to the import dialog and histories to Replay, wherever they were dropped or
 * picked. Any other file is for the screen that is open. True if Replay got some.
 */
export async function sendFiles(picked: readonly PickedFile[], isOnReplay: boolean): Promise<boolean> {
  const kinds = await Promise.all(picked.map(({ file }) => kindOf(file)));
  const isForReplay = (_: unknown, index: number): boolean =>
    kinds[index] === "history" || (isOnReplay && !kinds[index]);
  const forImport = picked.filter((file, index) => !isForReplay(file, index)).map(({ file }) => file);
  const forReplay = picked.filter(isForReplay);
  if (picked.length === 0) notify("There is no transcript (.jsonl) in that folder.");
  if (forImport.length > 0) openDialog({ name: "import", files: forImport });
  if (forReplay.length > 0) openReplay(forReplay);
  return forReplay.length > 0;
}

/** Resolves to the screen that shows what was dropped, if it has to be one. `path` is the one that is open. */
export async function sendDropped(dropped: readonly Dropped[], path: string): Promise<string | undefined> {
  // A dialog would hide a change of screen. The import dialog takes every file, and says where each one belongs.
  const { dialog } = useDialog.getState();
  if (dialog?.name === "import") openDialog({ name: "import", files: dropped.map(({ file }) => file) });
  else if (dialog) notify("Close the dialog first, and then drop the file again.");
  if (dialog) return undefined;
  const isOnReplay = path === REPLAY_PATH;
  try {
    const folders = await droppedFolders(dropped);
    // A repository may hold transcripts, and on Replay those are what is wanted.
    const picked = folders.length === 0 || isOnReplay ? await filesIn(dropped) : [];
    if (picked.length > 0 || folders.length === 0)
      return (await sendFiles(picked, isOnReplay)) ? REPLAY_PATH : undefined;
    showFolders(folders);
    return FINDINGS_PATH;
  } catch (error) {
    notify(`Those files could not be opened. ${(error as Error).message}`);
    return undefined;
  }
}
