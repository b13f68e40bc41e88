import { chmod, chown, mkdir, readdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { ifMissing, inspect, MODE_BITS } from "./file-system";

const DRAFT = /^\.whyask-(\d+)-[\da-f-]{36}$/;

export function remove(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true });
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}

/** Removes the drafts that a killed whyask left in a folder. */
export async function clearDrafts(folder: string): Promise<void> {
  for (const name of (await readdir(folder).catch(ifMissing)) ?? []) {
    const pid = DRAFT.exec(name)?.[1];
    if (pid && hasEnded(Number(pid))) await remove(join(folder, name));
  }
}

/** Builds the new file or link as a draft, so that the path holds the old one or the new one at every moment. */
export async function replace(
  path: string,
  build: (draft: string) => Promise<void>,
  draftFolder = dirname(path),
): Promise<void> {
  const draft = join(draftFolder, `.whyask-${process.pid}-${crypto.randomUUID()}`);
  await mkdir(dirname(path), { recursive: true });
  try {
    await build(draft);
    if ((await inspect(path))?.isDirectory()) await remove(path);
    await rename(draft, path);
  } finally {
    await remove(draft);
  }
}

/** Replaces a file's text, and keeps its mode and owner. The draft waits in `draftFolder`, so a kill leaves none beside the file. */
export async function replaceText(path: string, text: string, draftFolder: string): Promise<void> {
  const old = await inspect(path);
  const build = async (draft: string): Promise<void> => {
    await writeFile(draft, text, { flush: true, mode: old && 0o600 });
    if (!old) return;
    // Only root may give a file away.
    await chown(draft, old.uid, old.gid).catch(() => undefined);
    await chmod(draft, old.mode & MODE_BITS);
  };
  await Promise.all([draftFolder, dirname(path)].map(clearDrafts));
  await replace(path, build, draftFolder).catch((error: NodeJS.ErrnoException) => {
    // A rename cannot cross from one file system to another.
    if (error.code !== "EXDEV") throw error;
    return replace(path, build);
  });
}
