// Finds the repositories in folders that were dropped or picked. Only their settings and whyask.json are read.
import { entriesIn, fileOf } from "@/components/ui/folder-entries";
import type { Dropped } from "@/components/ui/drop-zone";
import { checkFileSize } from "@/lib/trace/limits";
import { isSkippedFolder, SHARED_FILES } from "@/lib/workspace/shared-files";
import type { PickedFolder } from "./state";

const READ_FILES = ["project", "local", "kept"] as const;
/** Captures a project's folder, and the way from there to its `.git` or a file in its `.claude`. */
const IN_A_PROJECT = /^(.+?)\/(\.git(?:\/|$)|\.claude\/[^/]+$)/s;

/** A path, and its file unless it only marks a repository. */
type Sighting = readonly [path: string, file?: File];

async function readFolder(name: string, files: ReadonlyMap<string, File | undefined>): Promise<PickedFolder> {
  const folder: PickedFolder = { name };
  for (const kind of READ_FILES) {
    const file = files.get(SHARED_FILES[kind]);
    try {
      if (file) checkFileSize(file.size, SHARED_FILES[kind]);
      folder[kind] = await file?.text();
    } catch (error) {
      return { name, refusal: (error as Error).message };
    }
  }
  return folder;
}

function foldersAmong(sightings: readonly Sighting[]): Promise<PickedFolder[]> {
  const byFolder = new Map<string, Map<string, File | undefined>>();
  for (const [path, file] of sightings) {
    const [, folder, rest = ""] = IN_A_PROJECT.exec(path) ?? [];
    const marksProject = rest.startsWith(".git") || READ_FILES.some((kind) => SHARED_FILES[kind] === rest);
    if (folder === undefined || !marksProject || folder.split("/").slice(1).some(isSkippedFolder)) continue;
    byFolder.set(folder, (byFolder.get(folder) ?? new Map()).set(rest, file));
  }
  return Promise.all([...byFolder].map(([name, files]) => readFolder(name, files)));
}

export function pickedFolders(files: readonly File[]): Promise<PickedFolder[]> {
  return foldersAmong(files.map((file) => [file.webkitRelativePath, file]));
}

async function sightingsIn(folder: FileSystemEntry): Promise<Sighting[]> {
  const found = (await entriesIn(folder)).map(async (entry): Promise<Sighting[]> => {
    const path = entry.fullPath.slice(1);
    if (entry.name === ".git") return [[path]];
    if (folder.name === ".claude") return entry.isFile ? [[path, await fileOf(entry)]] : [];
    return entry.isDirectory && (entry.name === ".claude" || !isSkippedFolder(entry.name))
      ? sightingsIn(entry)
      : [];
  });
  return (await Promise.all(found)).flat();
}

export async function droppedFolders(dropped: readonly Dropped[]): Promise<PickedFolder[]> {
  const found = dropped.map(({ entry }) => (entry?.isDirectory ? sightingsIn(entry) : []));
  return foldersAmong((await Promise.all(found)).flat());
}
