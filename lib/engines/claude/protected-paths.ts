import { isWithin, type Place } from "../../shell/paths";
import { because, reworded, type StageOutcome } from "./causes";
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

/** The prompt for changing this resolved path, if it is one that no rule lifts. */
export function whyProtected(cause: "protected" | "protected-file", path: string): StageOutcome | undefined {
  if (isProtected(path)) return because(cause, path);
  return hasWindowsTrick(path)
    ? reworded(cause, path, "Windows could take {} for another file, so it is protected on every system.")
    : undefined;
}

/** Whether the path is one of the files that Claude Code keeps for this project, and uses unasked. */
export function isOwnFile(path: string, access: "Read" | "Edit", { home, cwd }: Place): boolean {
  if (!path.includes("claude")) return false;
  const project = cwd.replace(/[^a-zA-Z0-9]/g, "-");
  const history = `${home}/.claude/projects/${project}`;
  if (isWithin(path, `${history}/memory`) || isWithin(path, `${cwd}/.claude/agent-memory`))
    return access === "Read" || path.endsWith(".md");
  if (access === "Edit") return false;
  const scratch = /^(\/private)?\/tmp\/claude-\d+/.exec(path)?.[0];
  return [history, `${home}/.claude/tasks`, `${scratch}/${project}`].some((folder) => isWithin(path, folder));
}
