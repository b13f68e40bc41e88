// Lays a scenario's folders out: in the jail for a recording, and in a scratch folder for the test that replays it.
import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { DEFAULT_CONTEXT } from "../../context";
import type { Scenario } from "./recording";

export const { home: HOME, cwd: PROJECT } = DEFAULT_CONTEXT;
export const MANAGED_FILE = "/etc/claude-code/managed-settings.json";
export const FLAG_FILE = "/tmp/flag/settings.json";
export const API_KEY = "unused";

export function startOf({ start = PROJECT }: Scenario): string {
  return resolve(PROJECT, start);
}

export function configFolderOf({ configDir }: Scenario): string {
  return configDir ?? join(HOME, ".claude");
}

export function put(path: string, content: unknown, mode?: number): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content), { mode });
}

function git(...args: string[]): void {
  const author = ["-c", "user.name=dev", "-c", "user.email=dev@example.com"];
  execFileSync("git", [...author, ...args], { env: { PATH: process.env.PATH ?? "/usr/bin" } as never });
}

function filesOf(scenario: Scenario): Record<string, unknown> {
  const { managed, flag, local, project, user } = scenario.settings ?? {};
  const state = {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [API_KEY] },
    projects: Object.fromEntries(
      (Array.isArray(scenario.trusted) ? scenario.trusted : [PROJECT]).map((folder) => [
        resolve(PROJECT, folder),
        { hasTrustDialogAccepted: scenario.trusted !== false },
      ]),
    ),
  };
  return {
    [join(scenario.configDir ?? HOME, ".claude.json")]: state,
    ...Object.fromEntries(
      ["README.md", "src/index.ts", ...(scenario.files ?? [])].map((file) => [file, "x\n"]),
    ),
    [MANAGED_FILE]: managed,
    [FLAG_FILE]: flag,
    ".claude/settings.local.json": local,
    ".claude/settings.json": project,
    [join(configFolderOf(scenario), "settings.json")]: user,
    ...scenario.layout?.files,
  };
}

/** `moved` gives each path, and each text that holds paths, its place in a scratch folder. */
export function layOut(scenario: Scenario, moved = (text: string): string => text): void {
  const at = (path: string): string => moved(resolve(PROJECT, path));
  const { repositories = [], worktrees = {}, folders = [], links = {}, tracked = [] } = scenario.layout ?? {};
  for (const folder of [PROJECT, ...repositories])
    git("init", "--quiet", "--initial-branch=main", at(folder));
  for (const [folder, repository] of Object.entries(worktrees)) {
    git("-C", at(repository), "commit", "--quiet", "--allow-empty", "--message=First");
    git("-C", at(repository), "worktree", "add", "--quiet", "--detach", at(folder));
  }
  for (const folder of folders) mkdirSync(at(folder), { recursive: true });
  for (const [path, content] of Object.entries(filesOf(scenario)))
    if (content !== undefined)
      put(at(path), moved(typeof content === "string" ? content : JSON.stringify(content)));
  for (const [path, target] of Object.entries(links)) {
    mkdirSync(dirname(at(path)), { recursive: true });
    symlinkSync(moved(target), at(path));
  }
  for (const path of tracked) git("-C", dirname(at(path)), "add", "--force", basename(path));
  mkdirSync(moved(startOf(scenario)), { recursive: true });
}
