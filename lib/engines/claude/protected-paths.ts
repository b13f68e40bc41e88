import { isWithin } from "../../shell/paths";
import { because, reworded, type StageOutcome } from "./causes";
import type { Setup } from "./compiled";
import { configFolderOf, projectOf, SOURCE_PATHS, type ClaudeContext } from "./context";
import { hasWindowsTrick } from "./windows-paths";
import { words } from "./word-lists";

const FOLDERS = words(".git .vscode .idea .husky .cargo .devcontainer .yarn .mvn .claude");

const FILES = words(`
  .gitconfig .gitmodules .bashrc .bash_profile .bash_login .bash_aliases .bash_logout .zshrc .zprofile .zshenv
  .zlogin .zlogout .profile .envrc .npmrc .yarnrc .yarnrc.yml .pnp.cjs .pnp.loader.mjs .pnpmfile.cjs bunfig.toml
  .bunfig.toml .bazelrc .bazelversion .bazeliskrc .pre-commit-config.yaml lefthook.yml lefthook.yaml .lefthook.yml
  .lefthook.yaml gradle-wrapper.properties maven-wrapper.properties .devcontainer.json .ripgreprc
  pyrightconfig.json .mcp.json .claude.json`);

/** Whether a write to this resolved path could change what runs later, so that no rule approves it. */
function isProtected(path: string): boolean {
  const lowered = path.toLowerCase();
  if (FILES.has(lowered.slice(lowered.lastIndexOf("/") + 1))) return true;
  // Every protected folder is a hidden one.
  const segments = lowered.includes("/.") ? lowered.split("/") : [];
  return segments.some((segment, index) => {
    const next = segments[index + 1];
    if (segment === ".config") return next === "git";
    return FOLDERS.has(segment) && !(segment === ".claude" && next === "worktrees");
  });
}

/** A settings file that is a symbolic link protects the file that it leads to. */
function isBehindSettings({ context, links }: Setup, path: string): boolean {
  const inProject = [SOURCE_PATHS.project, SOURCE_PATHS.local].map((file) => `${projectOf(context)}/${file}`);
  return [`${configFolderOf(context)}/settings.json`, ...inProject].some((file) =>
    links.spellingsOf(file).includes(path, 1),
  );
}

/** The prompt for changing this resolved path, if it is one that no rule lifts. */
export function whyProtected(
  setup: Setup,
  cause: "protected" | "protected-file",
  path: string,
): StageOutcome | undefined {
  const found = setup.links.spellingsOf(path).find((one) => isProtected(one) || isBehindSettings(setup, one));
  if (found) return because(cause, found);
  return hasWindowsTrick(path)
    ? reworded(cause, path, "Windows could take {} for another file, so it is protected on every system.")
    : undefined;
}

/** Whether the path is one of the files that Claude Code keeps for this project, and uses unasked. */
export function isOwnFile(path: string, access: "Read" | "Edit", context: ClaudeContext): boolean {
  if (!path.includes("claude") && !context.configDir) return false;
  const [cwd, config] = [projectOf(context), configFolderOf(context)];
  const project = cwd.replace(/[^a-zA-Z0-9]/g, "-");
  const history = `${config}/projects/${project}`;
  if (isWithin(path, `${history}/memory`) || isWithin(path, `${cwd}/.claude/agent-memory`))
    return access === "Read" || path.endsWith(".md");
  if (access === "Edit") return false;
  const scratch = /^(\/private)?\/tmp\/claude-\d+/.exec(path)?.[0];
  return [history, `${config}/tasks`, `${scratch}/${project}`].some((folder) => isWithin(path, folder));
}
