// All that a verdict needs. A hook stops here, and `readWorkspace` adds what only a reader needs.
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import {
  additionalDirectoriesIn,
  settingsFilesOf,
  newClaudePolicy,
  SOURCE_PATHS,
  type ClaudePolicy,
  type Machine,
} from "../engines/claude";
import type { Place } from "../shell/paths";
import { realPathOf, statOf } from "./disk";
import { readTextFile } from "./files";
import { chosenConfigFolder, dropInFolder, furtherFiles, usualPaths, type SettingsPaths } from "./places";
import { foldersUpFrom, repositoryOf } from "./repository";
import { mayBeShared, stateFiles, trustOf } from "./trust";

/** What Claude Code reads when it is started in one folder. */
export interface Workspace {
  /** The files that exist, and what else on this machine bears on a decision. */
  readonly policy: ClaudePolicy;
  /** Where each text of `policy.settings` lies, or would lie if the file existed. */
  readonly paths: SettingsPaths;
  /**
   * Every file and folder whose change, creation or removal can change `policy`. A new symbolic link, which could
   * turn up anywhere, is the exception: a browser learns of it with the next change.
   */
  readonly watched: readonly string[];
}

const UNREADABLE_TRUST = {
  text: "Claude Code's `.claude.json` cannot be read, so we take this folder to be untrusted.",
  decisions: ["ask", "classifier", "deny"],
} as const;

export function withMachine(policy: ClaudePolicy, found: Machine): ClaudePolicy {
  const { context } = policy;
  return { ...policy, context: { ...context, machine: { ...context.machine, ...found } } };
}

/** In the home, the project's file is the user's. It is read once, so that it cannot be edited as two. */
function pathsAt(place: Place): SettingsPaths {
  const { project, ...others } = usualPaths(place);
  const isUsers =
    project === others.user || realPathOf(dirname(project)) === realPathOf(dirname(others.user));
  return isUsers ? others : { ...others, project };
}

async function readFiles(
  paths: SettingsPaths,
  place: Place,
): Promise<Pick<ClaudePolicy, "settings" | "moreSettings">> {
  const own = Object.entries(paths).filter(([, path]) => existsSync(path));
  const settings = await Promise.all(own.map(async ([source, path]) => [source, await readTextFile(path)]));
  const more = furtherFiles(place);
  const moreSettings = await Promise.all(
    more.map(async (file) => ({ ...file, text: await readTextFile(file.path) })),
  );
  return { settings: Object.fromEntries(settings), ...(more.length > 0 && { moreSettings }) };
}

/** The `.git` that makes the repository, and each that would if it were created. */
function gitMarks(cwd: string): string[] {
  const folders = foldersUpFrom(cwd);
  const top = repositoryOf(cwd)?.top;
  const marks = (top ? folders.slice(0, folders.indexOf(top) + 1) : folders).map((one) => join(one, ".git"));
  // Git writes into its folder all the time, and none of that moves a settings file.
  return marks.filter((mark) => !statOf(mark)?.isDirectory());
}

export async function readInForce({ home, cwd: given }: Place): Promise<Workspace> {
  const place = { home, cwd: realPathOf(given) };
  const paths = pathsAt(place);
  const ownLocal = join(place.cwd, SOURCE_PATHS.local);
  const localPaths = [...new Set([paths.local ?? ownLocal, ownLocal])];
  const trust = trustOf(place);
  const untrusted = trust === "untrusted" || trust === "unreadable";
  const localNeedsTrust = untrusted && mayBeShared(localPaths.filter((path) => existsSync(path)));
  const configDir = chosenConfigFolder();

  const empty = newClaudePolicy(basename(place.cwd));
  const context = { ...empty.context, ...place, ...(configDir && { configDir }) };
  const files = { ...empty, ...(await readFiles(paths, place)), context };
  const directories = additionalDirectoriesIn(settingsFilesOf(files), context);
  const missingDirectories =
    process.platform === "win32" ? [] : directories.filter((one) => !statOf(one)?.isDirectory());
  const machine: Machine = {
    isHere: true,
    ...(missingDirectories.length > 0 && { missingDirectories }),
    ...(localNeedsTrust && { localNeedsTrust }),
    ...(trust === "unreadable" && { unseen: [UNREADABLE_TRUST] }),
  };
  const policy = { ...files, context: { ...context, ...(untrusted && { untrusted }), machine } };
  const settingsPaths = [
    ...Object.values(paths),
    ownLocal,
    ...(files.moreSettings ?? []).map(({ path }) => path),
  ];
  const watched = [
    // A linked file changes where the link leads.
    ...settingsPaths.flatMap((path) => [path, realPathOf(path)]),
    dropInFolder(),
    ...stateFiles(home),
    ...gitMarks(place.cwd),
    ...directories,
  ];
  return { policy, paths, watched: [...new Set(watched)] };
}
