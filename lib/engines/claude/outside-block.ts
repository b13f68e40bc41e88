import { isWithin } from "../../shell/paths";
import type { CompiledClaude } from "./compiled";
import { isOwnFile } from "./protected-paths";
import type { Access } from "./rules/path-rules";
import { isInFolder } from "./windows-paths";
import { words } from "./word-lists";

/** What in `~/.claude` extends Claude Code. The block on reads leaves these to the rules. */
const EXTENSIONS = words("skills agents commands rules plugins CLAUDE.md");
const SETTINGS_FILE = /\/\.claude\/settings(\.local)?\.json$/i;

/** Whether `blockReadsOutsideWorkingDirectories`, or its twin for writes, keeps a tool from this resolved path. */
export function isBlocked(
  { switches, context, ownDirectories }: CompiledClaude,
  access: Access,
  path: string,
): boolean {
  if (!switches[access === "Read" ? "blockReadsOutside" : "blockWritesOutside"]) return false;
  if (access === "Edit" && SETTINGS_FILE.test(path)) return true;
  if (ownDirectories.some((directory) => isInFolder(path, directory))) return false;
  const isIn = (name: string): boolean => isWithin(path, `${context.home}/.claude/${name}`);
  if (access === "Read" && [...EXTENSIONS].some(isIn)) return false;
  return isIn("tasks") || !isOwnFile(path, access, context);
}
