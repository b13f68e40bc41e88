import { existsSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { valueAt } from "../policy/json";
import type { Place } from "../shell/paths";
import { jsonIn, realPathOf, startOfFile } from "./disk";
import { chosenConfigFolder, configFolder } from "./places";
import { repositoryOf } from "./repository";

/** The file grows with use, and has been seen at tens of megabytes. */
const LARGEST_STATE_FILE = 256 * 2 ** 20;
const GIT_TIMEOUT_MS = 5000;

/** Where Claude Code keeps what it knows of each folder. The first that exists counts. */
export function stateFiles(home: string): string[] {
  return [join(configFolder(home), ".config.json"), join(chosenConfigFolder() ?? home, ".claude.json")];
}

/**
 * Whether the trust dialog was accepted for this repository, or for this very folder outside one.
 * "unknown": Claude Code has never run here, as in CI. The file holds secrets, and nothing else is taken from it.
 */
export function trustOf({ home, cwd }: Place): "trusted" | "untrusted" | "unreadable" | "unknown" {
  const path = stateFiles(home).find((one) => existsSync(one));
  if (path === undefined) return "unknown";
  const text = startOfFile(path, LARGEST_STATE_FILE);
  const state = text === "" ? {} : jsonIn(text);
  if (state === undefined) return "unreadable";
  const folder = (repositoryOf(cwd)?.main ?? cwd).replaceAll(sep, "/");
  return valueAt(state, ["projects", folder, "hasTrustDialogAccepted"]) === true ? "trusted" : "untrusted";
}

function mayBeTracked(path: string): boolean {
  if (!repositoryOf(dirname(path))) return false;
  // Loading this takes a hook longer than all its reading of files.
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  // This repository is not trusted, and `core.fsmonitor` in its configuration would name a program to run.
  const args = ["-c", "core.fsmonitor=false", "ls-files", "--error-unmatch", "--", basename(path)];
  const { status, stderr } = spawnSync("git", args, {
    cwd: dirname(path),
    env: { ...process.env, LC_ALL: "C" },
    encoding: "utf8",
    timeout: GIT_TIMEOUT_MS,
  });
  return status !== 1 && !/^fatal: not a git repository \(or any/.test(stderr ?? "");
}

/** Whether one of these local files could have come with the repository, and not from the person. */
export function mayBeShared(localPaths: readonly string[]): boolean {
  return localPaths.some(
    (path) => realPathOf(path) !== path || existsSync(join(dirname(path), ".git")) || mayBeTracked(path),
  );
}
