// Finds the repositories in folders that were dropped or picked. Only their agents' settings and whyask.json are read.
import { entriesIn, fileOf } from "@/components/ui/folder-entries";
import type { Dropped } from "@/components/ui/drop-zone";
import { checkFileSize } from "@/lib/trace/limits";
import { AGENT_FILES, isSkippedFolder, SHARED_FILES } from "@/lib/workspace/shared-files";
import type { PickedFolder } from "./state";

const READ_FILES = ["project", "local", "kept"] as const;
/** Captures a project's folder, and the way from there to its `.git`, a file in its `.claude`, or a file at its top. */
const IN_A_PROJECT = /^(.+?)\/(\.git(?:\/|$)|(?:\.claude\/)?[^/]+$)/s;

/** A path, and its file unless it only marks a repository. */
type Sighting = readonly [path: string, file?: File];

async function readFolder(name: string, files: ReadonlyMap<string, File | undefined>): Promise<PickedFolder> {
  async function textOf(path: string): Promise<string | undefined> {
    const file = files.get(path);
    if (file) checkFileSize(file.size, path);
    return file?.text();
  }
  const folder: PickedFolder = { name };
  try {
    for (const kind of READ_FILES) folder[kind] = await textOf(SHARED_FILES[kind]);
    for (const path of AGENT_FILES.keys()) {
      const text = await textOf(path);
      if (text !== undefined) folder.agentFiles = { ...folder.agentFiles, [path]: text };
    }
    return folder;
  } catch (error) {
    return { name, refusal: (error as Error).message };
  }
}

function marksProject(path: string): boolean {
  return /^\.git\/?$/.test(path) || READ_FILES.some((kind) => SHARED_FILES[kind] === path);
}

function foldersAmong(sightings: readonly Sighting[]): Promise<PickedFolder[]> {
  const byFolder = new Map<string, Map<string, File | undefined>>();
  for (const [path, file] of sightings) {
    const [, folder, rest = ""] = IN_A_PROJECT.exec(path) ?? [];
    const isWanted = marksProject(rest) || AGENT_FILES.has(rest);
    if (folder === undefined || !isWanted || folder.split("/").slice(1).some(isSkippedFolder)) continue;
    byFolder.set(folder, (byFolder.get(folder) ?? new Map()).set(rest, file));
  }
  const projects = [...byFolder].filter(([, files]) => [...files.keys()].some(marksProject));
  return Promise.all(projects.map(([name, files]) => readFolder(name, files)));
}

export function pickedFolders(files: readonly File[]): Promise<PickedFolder[]> {
  return foldersAmong(files.map((file) => [file.webkitRelativePath, file]));
}

async function sightingsIn(folder: FileSystemEntry): Promise<Sighting[]> {
  const found = (await entriesIn(folder)).map(async (entry): Promise<Sighting[]> => {
    const path = entry.fullPath.slice(1);
    if (entry.name === ".git") return [[path]];
    if (folder.name === ".claude" || AGENT_FILES.has(entry.name))
      return entry.isFile ? [[path, await fileOf(entry)]] : [];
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
