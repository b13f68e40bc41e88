// Claude Code keeps a transcript of each session, in a folder named after the one where the session began.
import { createReadStream, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { forEachLine } from "../replay/lines";
import { historyNameOf, projectAt } from "../replay/project";
import { fieldsIn, isTranscriptName, textOf } from "../replay/transcript-format";
import { configFolder } from "./places";

export interface TranscriptFile {
  readonly path: string;
  readonly size: number;
  readonly changedAt: number;
}

export interface Project {
  readonly folder: string;
  readonly sessions: number;
  readonly lastActive: number;
}

const HEAD_CHUNK = 8_192;

export function historyFolder(home: string): string {
  return join(configFolder(home), "projects");
}

/** Claude Code cleans up old sessions at any time, so a folder or file that has gone is no error. */
function namesIn(folder: string, recursive = false): string[] {
  try {
    return readdirSync(folder, { recursive, encoding: "utf8" });
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return [];
    throw error;
  }
}

function transcriptsIn(folder: string, recursive = false): TranscriptFile[] {
  return namesIn(folder, recursive)
    .filter(isTranscriptName)
    .flatMap((name) => {
      const path = join(folder, name);
      const stats = statSync(path, { throwIfNoEntry: false });
      return stats?.isFile() ? { path, size: stats.size, changedAt: stats.mtimeMs } : [];
    });
}

export function subagentsOf(session: TranscriptFile): TranscriptFile[] {
  return transcriptsIn(join(session.path.replace(/\.jsonl$/i, ""), "subagents"), true);
}

/** The sessions that may have begun in this folder or below it, the latest first. Only `projectOf` can tell. */
export function sessionsNear(home: string, folder = ""): TranscriptFile[] {
  const start = historyNameOf(folder);
  return namesIn(historyFolder(home))
    .filter((name) => name.startsWith(start))
    .flatMap((name) => transcriptsIn(join(historyFolder(home), name)))
    .sort((one, other) => other.changedAt - one.changedAt);
}

const knownProjects = new Map<string, string>();

/** Where a session began. It reads only as far as the first `cwd`, since later ones follow `cd`. */
export async function projectOf({ path }: TranscriptFile): Promise<string | undefined> {
  async function* head(): AsyncIterable<Uint8Array> {
    for await (const chunk of createReadStream(path, { highWaterMark: HEAD_CHUNK })) {
      yield chunk;
      if (knownProjects.has(path)) return;
    }
  }
  if (!knownProjects.has(path))
    await forEachLine(head(), ({ text }) => {
      const cwd = knownProjects.has(path) ? undefined : textOf(fieldsIn(text).cwd);
      if (cwd) knownProjects.set(path, projectAt(cwd, path));
    }).catch(() => undefined);
  return knownProjects.get(path);
}

/** The sessions that began in exactly this folder, the latest first. */
export async function sessionsOf(home: string, folder: string): Promise<TranscriptFile[]> {
  const sessions: TranscriptFile[] = [];
  for (const session of sessionsNear(home, folder))
    if ((await projectOf(session)) === folder) sessions.push(session);
  return sessions;
}

/** Each folder in which a session began, the latest first. It may no longer exist. */
export async function listProjects(home: string): Promise<Project[]> {
  const projects = new Map<string, Project>();
  for (const session of sessionsNear(home)) {
    const folder = await projectOf(session);
    if (folder === undefined) continue;
    const { sessions = 0, lastActive = session.changedAt } = projects.get(folder) ?? {};
    projects.set(folder, { folder, sessions: sessions + 1, lastActive });
  }
  return [...projects.values()];
}
