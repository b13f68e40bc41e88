import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "./scratch";

export const SETTINGS = ".claude/settings.json";
export const KEPT = ".claude/whyask.json";

/** A scratch project that is a real git repository, with these files in its first commit. */
export function repository(files: Record<string, unknown>) {
  const place = scratch();
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
      cwd: place.cwd,
      env: { PATH: process.env.PATH, HOME: place.home } as never,
      encoding: "utf8",
    }).trim();
  /** `undefined` deletes a file. */
  function change(changed: Record<string, unknown>) {
    for (const [name, content] of Object.entries(changed))
      if (content === undefined) rmSync(join(place.cwd, name));
      else place.write(name, content);
  }
  function commit(changed: Record<string, unknown>) {
    change(changed);
    git("add", "--all");
    git("commit", "--quiet", "--allow-empty", "--message", "A change");
  }
  git("init", "--quiet", "--initial-branch", "main");
  commit(files);
  return { ...place, git, change, commit };
}
