import { constants } from "node:fs";
import { chmod, copyFile, mkdir, readdir, readlink, symlink } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod/mini";
import { InputError } from "../../../trace/input-error";
import { inspect, MODE_BITS } from "./file-system";
import { remove, replace } from "./replace";

const path = z.string();

/** What was at a path. A folder comes before what it holds. A file's bytes are stored under its index. */
export const entrySchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("absent"), path }),
  z.object({ kind: z.literal("file"), path, mode: z.number(), size: z.number() }),
  z.object({ kind: z.literal("link"), path, target: z.string() }),
  z.object({ kind: z.literal("folder"), path, mode: z.number(), names: z.array(z.string()) }),
]);
export type Entry = z.infer<typeof entrySchema>;

const MAX_ENTRIES = 50_000;

async function* walk(path: string): AsyncGenerator<Entry | { kind: "special"; path: string }> {
  const stats = await inspect(path);
  // Node turns such a name into one that does not exist, and the real file would be lost unsaved.
  if (!stats && path.includes("\uFFFD")) throw new InputError(`${path} has a name that is not UTF-8.`);
  if (!stats) yield { kind: "absent", path };
  else if (stats.isSymbolicLink()) yield { kind: "link", path, target: await readlink(path) };
  else if (stats.isFile()) yield { kind: "file", path, mode: stats.mode & MODE_BITS, size: stats.size };
  else if (stats.isDirectory()) {
    const names = await readdir(path);
    yield { kind: "folder", path, mode: stats.mode & MODE_BITS, names };
    for (const name of names) yield* walk(join(path, name));
  } else yield { kind: "special", path };
}

/** Lists what is at the paths, and stops as soon as that is too much to keep. Devices, pipes and sockets are left out. */
export async function listEntries(
  paths: readonly string[],
  maxBytes: number,
): Promise<{ entries: Entry[]; bytes: number; leftOut: string[] }> {
  const entries: Entry[] = [];
  const leftOut: string[] = [];
  let bytes = 0;
  for (const path of paths)
    for await (const entry of walk(path)) {
      if (entry.kind === "special") leftOut.push(entry.path);
      else entries.push(entry);
      if (entry.kind === "file") bytes += entry.size;
      if (bytes > maxBytes || entries.length > MAX_ENTRIES)
        throw new InputError(
          `${path} takes the checkpoint past its limit of ${maxBytes / 1e6} MB or ${MAX_ENTRIES.toLocaleString("en")} files.`,
        );
    }
  return { entries, bytes, leftOut };
}

export async function storeFiles(entries: readonly Entry[], folder: string): Promise<void> {
  for (const [index, entry] of entries.entries()) {
    if (entry.kind !== "file") continue;
    const copy = join(folder, String(index));
    await copyFile(entry.path, copy, constants.COPYFILE_FICLONE);
    await chmod(copy, 0o600);
  }
}

/** Throws unless every stored file is whole, so that a restore never stops half way for want of one. */
export async function checkStored(entries: readonly Entry[], folder: string): Promise<void> {
  for (const [index, entry] of entries.entries())
    if (entry.kind === "file" && !(await inspect(join(folder, String(index)))))
      throw new InputError(`The stored copy of ${entry.path} is missing, so nothing was restored.`);
}

async function restoreFolder(path: string, names: readonly string[]): Promise<void> {
  if (!(await inspect(path))?.isDirectory()) await remove(path);
  await mkdir(path, { recursive: true });
  await chmod(path, 0o700);
  const kept = new Set(names);
  for (const name of await readdir(path)) if (!kept.has(name)) await remove(join(path, name));
}

async function restoreEntry(entry: Entry, copy: string): Promise<void> {
  switch (entry.kind) {
    case "absent":
      return (await inspect(entry.path)) && remove(entry.path);
    case "folder":
      return restoreFolder(entry.path, entry.names);
    case "link":
      return replace(entry.path, (draft) => symlink(entry.target, draft));
    case "file":
      return replace(entry.path, async (draft) => {
        await copyFile(copy, draft, constants.COPYFILE_FICLONE);
        await chmod(draft, entry.mode);
      });
  }
}

export async function restoreEntries(entries: readonly Entry[], folder: string): Promise<void> {
  for (const [index, entry] of entries.entries()) await restoreEntry(entry, join(folder, String(index)));
  // Last, because a read-only folder could not have been filled.
  for (const entry of entries.toReversed()) if (entry.kind === "folder") await chmod(entry.path, entry.mode);
}
