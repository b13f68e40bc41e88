import { isWithin } from "../../shell/paths";
import type { CompiledClaude } from "./compiled";
import { configFolderOf, type ClaudeContext } from "./context";
import { isOwnFile } from "./protected-paths";
import { spellingOutside, type Access } from "./rules/path-rules";
import { words } from "./word-lists";

/** What in `~/.claude` extends Claude Code. The block on reads leaves these to the rules. */
const EXTENSIONS = words("skills agents commands rules plugins CLAUDE.md");
const SETTINGS_FILE = /\/\.claude\/settings(\.local)?\.json$/i;

export function isExtension(path: string, context: ClaudeContext): boolean {
  return [...EXTENSIONS].some((name) => isWithin(path, `${configFolderOf(context)}/${name}`));
}

/** Whether `blockReadsOutsideWorkingDirectories`, or its twin for writes, keeps a tool from this resolved path. */
export function isBlocked(compiled: CompiledClaude, access: Access, path: string): boolean {
  const { switches, context, ownDirectories } = compiled;
  if (!switches[access === "Read" ? "blockReadsOutside" : "blockWritesOutside"]) return false;
  if (access === "Edit" && SETTINGS_FILE.test(path)) return true;
  if (spellingOutside(compiled, path, ownDirectories) === undefined) return false;
  if (access === "Read" && isExtension(path, context)) return false;
  return isWithin(path, `${configFolderOf(context)}/tasks`) || !isOwnFile(path, access, context);
}
