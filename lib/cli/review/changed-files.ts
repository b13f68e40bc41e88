// Files beside the settings that can change what runs: a hook's script, and a skill that brings tools of its own.
import { join, posix } from "node:path";
import { hookScripts, type ClaudePolicy } from "../../engines/claude";
import { InputError } from "../../trace/input-error";
import type { Tree } from "../../workspace/git-trees";
import { SHARED_FILES } from "../../workspace/shared-files";
import type { Noticed, Topic } from "./review";

export interface Trees {
  /** The top of the repository. */
  readonly top: string;
  readonly old: Tree;
  readonly now: Tree;
}

const FRONT_MATTER = /^\s*---[^]*?\n---/;
const GRANTS = /allowed-?tools|hooks|permissionMode|mcpServers/i;
const DEFINITION = /^\.claude\/(skills|commands|agents)\/.*\.md$/is;
const HOOK_FILE = /^\.claude\/hooks\//i;
const SHARED_NAMES: readonly string[] = Object.values(SHARED_FILES);
/** Stands for the top of the repository, wherever it is checked out. */
const TOP = "/repository/";

interface Watched {
  readonly topic: Topic;
  readonly noun: string;
  /** The part of its text that counts, if any does. */
  partOf(text: string): string | undefined;
}

const whole = (text: string): string => text;

function watchedAs(name: string, scripts: ReadonlySet<string>): Watched | undefined {
  if (scripts.has(name) || HOOK_FILE.test(name))
    return { topic: "hooks", noun: "The hook's file", partOf: whole };
  if (DEFINITION.test(name))
    return {
      topic: "other",
      noun: "The header that can grant tools or add hooks in",
      partOf: (text) => FRONT_MATTER.exec(text)?.find((header) => GRANTS.test(header)),
    };
  // Where a file's name has no case, as on most Macs, `.Claude/Settings.json` is the settings file.
  return !SHARED_NAMES.includes(name) && SHARED_NAMES.includes(name.toLowerCase())
    ? { topic: "other", noun: "The file that is settings on a disk that ignores case,", partOf: whole }
    : undefined;
}

/** `prefix` leads from the top of the repository to the project. */
export async function changedFiles(
  trees: Trees,
  prefix: string,
  policies: readonly ClaudePolicy[],
): Promise<Noticed[]> {
  const place = { home: "/home", cwd: posix.resolve(TOP, prefix) };
  const scripts = new Set(
    policies
      .flatMap(({ settings: { project = "", local = "" } }) => [project, local])
      .flatMap((text) => hookScripts(text, place))
      .flatMap(({ path }) => (path.startsWith(TOP) ? posix.relative(place.cwd, path) : [])),
  );
  const names = [...trees.old.paths, ...trees.now.paths].flatMap((path) =>
    path.startsWith(prefix) ? path.slice(prefix.length) : [],
  );
  const noticed: Noticed[] = [];
  for (const name of new Set([...scripts, ...names])) {
    const watched = watchedAs(name, scripts);
    if (!watched) continue;
    const path = posix.join(prefix, name);
    // A file that cannot be read may have changed, so it gets a value that equals no other.
    const partIn = (tree: Tree): Promise<string | InputError | undefined> =>
      tree.read(path).then(
        (text) => text && watched.partOf(text.replaceAll("\r\n", "\n")),
        (error: unknown) => (error instanceof InputError ? error : Promise.reject(error)),
      );
    const [was, is] = [await partIn(trees.old), await partIn(trees.now)];
    const fate =
      is instanceof InputError
        ? " cannot be read."
        : was === undefined
          ? " is new."
          : is === undefined
            ? " is gone."
            : " changed.";
    if (was !== is)
      noticed.push({
        topic: watched.topic,
        key: path,
        message: [`${watched.noun} `, { code: path }, fate],
        at: { path: join(trees.top, path), line: 1, column: 1 },
      });
  }
  return noticed;
}
