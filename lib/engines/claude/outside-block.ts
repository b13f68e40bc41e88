import { isWithin, type Place } from "../../shell/paths";
import type { CompiledClaude } from "./compiled";
import { isOwnFile } from "./protected-paths";
import type { Access } from "./rules/path-rules";
import { isInFolder } from "./windows-paths";
import { words } from "./word-lists";

/** What in `~/.claude` extends Claude Code. The block on reads leaves these to the rules. */
const EXTENSIONS = words("skills agents commands rules plugins CLAUDE.md");
const SETTINGS_FILE = /\/\.claude\/settings(\.local)?\.json$/i;

export function isExtension(path: string, { home }: Place): boolean {
  return [...EXTENSIONS].some((name) => isWithin(path, `${home}/.claude/${name}`));
}

/** Whether `blockReadsOutsideWorkingDirectories`, or its twin for writes, keeps a tool from this resolved path. */
export function isBlocked(
  { switches, context, ownDirectories }: CompiledClaude,
  access: Access,
  path: string,
): boolean {
  if (!switches[access === "Read" ? "blockReadsOutside" : "blockWritesOutside"]) return false;
  if (access === "Edit" && SETTINGS_FILE.test(path)) return true;
  if (ownDirectories.some((directory) => isInFolder(path, directory))) return false;
  if (access === "Read" && isExtension(path, context)) return false;
  return isWithin(path, `${context.home}/.claude/tasks`) || !isOwnFile(path, access, context);
}
