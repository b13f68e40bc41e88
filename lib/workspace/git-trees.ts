// A repository's files as they are now and as they were at a commit. Git only lists and prints here: none of these
// commands runs a hook, a filter or anything else that a checkout could bring with it.
import { execFileSync } from "node:child_process";
import { join, posix } from "node:path";
import { followLinks } from "../engines/harness/node";
import { isWithin } from "../shell/paths";
import { InputError } from "../trace/input-error";
import { checkFileSize } from "../trace/limits";
import { realPathOf, statOf } from "./disk";
import { fileError, readTextFile } from "./files";

export interface Tree {
  /** From the top of the repository, with `/` between folders. */
  readonly paths: ReadonlySet<string>;
  /** Those among the paths that are repositories of their own. */
  readonly submodules: ReadonlySet<string>;
  /** Absent if there is no such file. Throws an `InputError` for one that is too large, or lies elsewhere. */
  read(path: string): Promise<string | undefined>;
}

function git(folder: string, args: readonly string[], input = ""): Buffer {
  try {
    const options = { input, maxBuffer: Infinity, stdio: "pipe" } as const;
    return execFileSync("git", ["-C", folder, "-c", "core.fsmonitor=false", ...args], options);
  } catch (error) {
    const { code, stderr } = error as NodeJS.ErrnoException & { stderr?: Buffer };
    throw new InputError(
      code === "ENOENT" ? "This needs git, which was not found." : `git: ${String(stderr).trim()}`,
    );
  }
}

function listing(top: string, args: readonly string[]): Set<string> {
  return new Set(git(top, args).toString().split("\0").slice(0, -1));
}

const SUBMODULE_MODE = "160000 ";

/** `args` make git put each entry's mode first, and its path after a tab. */
function entriesOf(top: string, args: readonly string[]): Pick<Tree, "paths" | "submodules"> {
  const entries = [...listing(top, args)];
  const pathOf = (entry: string): string => entry.slice(entry.indexOf("\t") + 1);
  return {
    paths: new Set(entries.map(pathOf)),
    submodules: new Set(entries.filter((entry) => entry.startsWith(SUBMODULE_MODE)).map(pathOf)),
  };
}

/** The top of the repository, and the way from there to the folder: "" or "packages/web/". */
export function placeInRepository(folder: string): { top: string; prefix: string } {
  const [top = "", prefix = ""] = git(folder, ["rev-parse", "--show-toplevel", "--show-prefix"])
    .toString()
    .split("\n");
  return { top: realPathOf(top), prefix };
}

/** Whether git lists the path, or a link or submodule on the way to it. */
function leadsTo(paths: ReadonlySet<string>, path: string): boolean {
  return path !== "." && (paths.has(path) || leadsTo(paths, posix.dirname(path)));
}

function leadsOut(path: string): InputError {
  return new InputError(
    `${path} is a link that leads out of the repository, so what it holds cannot be known.`,
  );
}

/** What would be committed: a file that git ignores, such as one's own local settings, is not there. */
export function workingTree(top: string): Tree {
  const { paths: tracked, submodules } = entriesOf(top, ["ls-files", "-z", "--stage"]);
  const paths = new Set([...tracked, ...listing(top, ["ls-files", "-z", "--others", "--exclude-standard"])]);
  return {
    paths,
    submodules,
    async read(path) {
      if (!leadsTo(paths, path)) return undefined;
      // A link that leads nowhere here may lead to a file on the next machine.
      const real = await followLinks(join(top, path)).catch((error: unknown) =>
        Promise.reject(fileError(path, error)),
      );
      const isInGitFolder = real.slice(top.length).split(/[\\/]/).includes(".git");
      if (!isWithin(real.replaceAll("\\", "/"), top.replaceAll("\\", "/")) || isInGitFolder)
        throw leadsOut(path);
      return statOf(real)?.isFile() ? readTextFile(real) : undefined;
    },
  };
}

function commitOf(top: string, ref: string): string | undefined {
  try {
    return git(top, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`])
      .toString()
      .trim();
  } catch {
    // Before the first commit there is nothing to compare with, and a hook still has to work.
    if (ref === "HEAD") return undefined;
    throw new InputError(`There is no commit "${ref}" here. In a shallow clone, fetch it first.`);
  }
}

export function treeAt(top: string, ref: string): Tree {
  const commit = commitOf(top, ref);
  const none = new Set<string>();
  const { paths = none, submodules = none } = commit ? entriesOf(top, ["ls-tree", "-r", "-z", commit]) : {};
  return {
    paths,
    submodules,
    async read(path) {
      if (!leadsTo(paths, path)) return undefined;
      if (path.includes("\n")) throw new InputError(`${path} has a line break in its name.`);
      const answer = git(top, ["cat-file", "--batch", "--follow-symlinks"], `${commit}:${path}\n`);
      const start = answer.indexOf("\n") + 1;
      const header = answer.toString("utf8", 0, start);
      if (header.startsWith("symlink ")) throw leadsOut(path);
      if (!/^[\da-f]+ blob \d+\n$/.test(header)) return undefined;
      checkFileSize(answer.length - start - 1, path);
      return answer.toString("utf8", start, answer.length - 1);
    },
  };
}
