// Published packages, fetched with the person's own npm and kept in their cache.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { InputError } from "../../../trace/input-error";

export const RELEASE_NUMBER = /^\d+\.\d+\.\d+$/;

export function cacheFolder(): string {
  const base = process.env.XDG_CACHE_HOME ?? "";
  return join(isAbsolute(base) ? base : join(homedir(), ".cache"), "whyask");
}

/** It runs in the cache, so that no project's `.npmrc` can say where the program comes from. */
export function npm(folder: string, args: readonly string[], failure: string): string {
  mkdirSync(folder, { recursive: true });
  const { error, status, stdout, stderr } = spawnSync("npm", [...args, "--prefix", folder], {
    cwd: folder,
    encoding: "utf8",
  });
  if (error) throw new InputError(`${failure} It needs npm, which could not be started.`);
  if (status !== 0)
    throw new InputError(`${failure} npm says:\n${stderr.trim().split("\n").slice(0, 4).join("\n")}`);
  return stdout.trim();
}

/** Does nothing if the package is in the folder already. */
export function installPackage(
  folder: string,
  spec: string,
  say: (message: string) => void,
  title: string,
  more: readonly string[] = [],
): void {
  // npm writes its lock file last, so without one an earlier fetch was cut short.
  const name = spec.slice(0, spec.lastIndexOf("@"));
  if ([join("node_modules", name), "package-lock.json"].every((path) => existsSync(join(folder, path))))
    return;
  say(`Fetching ${spec} with npm into ${folder}. It takes a few hundred MB, and no install script is run.`);
  const options = ["--ignore-scripts", "--no-audit", "--no-fund", "--package-lock", ...more];
  npm(folder, ["install", ...options, spec], `${title} could not be fetched.`);
}
