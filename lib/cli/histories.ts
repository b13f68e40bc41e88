// What `replay` and `tune` share: which history is read, and whose settings judge it.
import { createReadStream, existsSync, statSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import type { LoadedPolicy } from "../engines/load";
import { readHistory, type History, type HistoryFile } from "../replay/read";
import { isTranscriptName } from "../replay/transcript-format";
import type { Trial } from "../replay/trial";
import { InputError } from "../trace/input-error";
import { remembered } from "../trace/remembered";
import { fileError, realFolder } from "../workspace/files";
import { historyFolder, sessionsOf, subagentsOf } from "../workspace/sessions";
import { latestReleaseIn } from "../replay/latest-release";
import { noteOtherRelease } from "./other-release";
import { printWarning, warnOfSettings } from "./output";
import { namesAnyFile, placeOf, policyFromFlags, settingsFiles, type Flags } from "./settings-flags";

const MOST_NAMED = 3;

export const HISTORY_HELP = `  PATH  a transcript, a folder of them, a bash, zsh or fish history file, what "history" prints,
        a list of commands, or - for standard input (default: all of Claude Code's transcripts,
        or with --cwd that project's)`;

async function* readBytes(path: string): AsyncIterable<Uint8Array> {
  try {
    yield* path === "-" ? process.stdin : createReadStream(path);
  } catch (error) {
    throw fileError(path, error);
  }
}

async function filesAt(path: string): Promise<string[]> {
  try {
    if (path === "-" || !(await stat(path)).isDirectory()) return [path];
    const names = await readdir(path, { recursive: true });
    return names
      .filter(isTranscriptName)
      .sort()
      .map((name) => join(path, name));
  } catch (error) {
    throw fileError(path, error);
  }
}

async function findFiles(given: readonly string[], flags: Flags): Promise<string[]> {
  const { home, cwd } = placeOf(flags);
  const places = given.length > 0 ? given : [historyFolder(home)];
  if (given.length === 0 && flags.cwd !== undefined) {
    const sessions = await sessionsOf(home, realFolder(cwd));
    if (sessions.length === 0) throw new InputError(`No session in ${places.join()} began in ${cwd}.`);
    return sessions.flatMap((session) => [session, ...subagentsOf(session)]).map(({ path }) => path);
  }
  const paths = (await Promise.all(places.map(filesAt))).flat();
  if (paths.length === 0) throw new InputError(`There is no .jsonl file in ${places.join(", ")}.`);
  return paths;
}

function lastChange(flags: Flags): number | undefined {
  const files = settingsFiles(flags).map(([, path]) => path);
  const paths = files.length === 0 && flags.policy ? [flags.policy] : files;
  return paths.length === 0 ? undefined : Math.max(...paths.map((path) => statSync(path).mtimeMs));
}

/** The calls in these files and folders, or with none in Claude Code's own transcripts. */
export async function historyAt(
  given: readonly string[],
  flags: Flags,
  changeIn?: Parameters<typeof readHistory>[1],
): Promise<History> {
  const files = (await findFiles(given, flags)).map((name): HistoryFile => ({
    name,
    open: () => readBytes(name),
  }));
  const { log, reading } = await readHistory(files, changeIn);
  for (const { file, cause } of reading.skippedFiles) printWarning(`${file} was skipped. ${cause}`);
  if (reading.skippedFiles.length === files.length) throw new InputError("No file could be read.");
  return { log, reading };
}

export interface JudgedBy extends History {
  readonly trial: Trial;
}

/** Each project's calls are judged by its own settings, unless a flag says whose. `changedAt` is by default their files'. */
export async function historyFromFlags(
  given: readonly string[],
  flags: Flags,
  changedAt?: number,
): Promise<JudgedBy> {
  const policy = await policyFromFlags(flags);
  const isByProject = !namesAnyFile(flags) && flags.cwd === undefined;
  const times = new Map<string | undefined, number[]>();
  const changeIn = (project: string | undefined): number | undefined =>
    remembered(times, project, () => {
      const isOwn = isByProject && project !== undefined && existsSync(project);
      return [changedAt ?? lastChange(isOwn ? { ...flags, cwd: project } : flags) ?? []].flat();
    })[0];

  const { log, reading } = await historyAt(given, flags, changeIn);
  noteOtherRelease(latestReleaseIn(log));

  // A history from another machine has no settings of its own here, so it is tried on this folder's.
  const isFromHere = given.length === 0 || log.projects.some((project) => existsSync(project));
  const projects: Record<string, LoadedPolicy> = {};
  for (const project of isByProject && isFromHere ? log.projects : []) {
    if (project === policy.context.cwd) continue;
    projects[project] = await policyFromFlags({ ...flags, cwd: project });
    warnOfSettings(projects[project], `${project}: `);
  }
  const gone = Object.keys(projects).filter((project) => !existsSync(project));
  const named =
    gone.length > MOST_NAMED ? [...gone.slice(0, MOST_NAMED), `and ${gone.length - MOST_NAMED} more`] : gone;
  if (gone.length > 0)
    printWarning(
      `Only the user and managed settings judge the calls of folders that are gone: ${named.join(", ")}`,
    );
  warnOfSettings(policy);
  return { log, reading, trial: { policy, projects, mode: flags.mode } };
}
