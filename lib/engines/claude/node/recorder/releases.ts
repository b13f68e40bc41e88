// Published releases of Claude Code, fetched with the person's own npm and kept in their cache.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { InputError } from "../../../../trace/input-error";

const PACKAGE = "@anthropic-ai/claude-code";
/** It holds the program itself, and needs no install script. */
const PROGRAM_PACKAGE = `${PACKAGE}-linux-${process.arch}`;
const VERSION = /^\d+\.\d+\.\d+$/;
const TAGS = ["latest", "stable", "next"];

export function cacheFolder(): string {
  const base = process.env.XDG_CACHE_HOME ?? "";
  return join(isAbsolute(base) ? base : join(homedir(), ".cache"), "whyask");
}

/** It runs in the cache, so that no project's `.npmrc` can say where the program comes from. */
function npm(folder: string, args: readonly string[], failure: string): string {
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

export function checkRelease(release: string): void {
  if (!VERSION.test(release) && !TAGS.includes(release))
    throw new InputError(
      `"${release}" is not a release. Give a number such as 2.1.220, or ${TAGS.join(", ")}.`,
    );
}

/** The program of a published release, by its number or its tag. `say` hears of each use of the network first. */
export function fetchRelease(wanted: string, say: (message: string) => void): string {
  checkRelease(wanted);
  let release = wanted;
  if (!VERSION.test(wanted)) {
    say(`Asking npm which release of ${PACKAGE} is ${wanted}.`);
    release = npm(cacheFolder(), ["view", `${PACKAGE}@${wanted}`, "version"], "That could not be looked up.");
    if (!VERSION.test(release)) throw new InputError(`npm knows no release that is ${wanted}.`);
  }
  const folder = join(cacheFolder(), "releases", release);
  const program = join(folder, "node_modules", PROGRAM_PACKAGE, "claude");
  installPackage(folder, `${PROGRAM_PACKAGE}@${release}`, say, `Claude Code ${release}`);
  if (!existsSync(program)) throw new InputError(`${PROGRAM_PACKAGE}@${release} holds no program.`);
  return program;
}
