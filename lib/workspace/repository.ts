import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { realPathOf, startOfFile } from "./disk";

export interface Repository {
  /** The top of the checkout or worktree that holds the folder. */
  readonly top: string;
  /** For a worktree, its main checkout or its bare repository. Otherwise the top. */
  readonly main: string;
  readonly isBare: boolean;
}

const LONGEST_PATH = 8192;

/** The folder, and then each one above it. */
export function foldersUpFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersUpFrom(dirname(folder))];
}

/** Where one of git's one-line files points. */
function pathIn(folder: string, name: string, label = ""): string | undefined {
  const text = startOfFile(join(folder, name), LONGEST_PATH)?.trim();
  return text?.startsWith(label) ? realPathOf(resolve(folder, text.slice(label.length).trim())) : undefined;
}

/** The git folder that a worktree shares. A `.git` file counts only if that repository points back at it. */
function sharedGitFolder(top: string): string | undefined {
  const own = pathIn(top, ".git", "gitdir:");
  const shared = own && pathIn(own, "commondir");
  if (!own || !shared || dirname(own) !== join(shared, "worktrees")) return undefined;
  return pathIn(own, "gitdir") === join(top, ".git") ? shared : undefined;
}

/** The top of the checkout or worktree that holds the folder. */
export function repositoryRoot(folder: string): string | undefined {
  return foldersUpFrom(folder).find((one) => existsSync(join(one, ".git")));
}

/** The repository around a real path, found without running git. */
export function repositoryOf(folder: string): Repository | undefined {
  const top = repositoryRoot(folder);
  if (top === undefined) return undefined;
  const shared = sharedGitFolder(top);
  if (shared === undefined) return { top, main: top, isBare: false };
  const isBare = basename(shared) !== ".git";
  return { top, main: isBare ? shared : dirname(shared), isBare };
}
