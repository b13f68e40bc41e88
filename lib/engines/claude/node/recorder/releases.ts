// Published releases of Claude Code.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../../../trace/input-error";
import { cacheFolder, installPackage, npm, RELEASE_NUMBER } from "../../../jail/node/packages";

const PACKAGE = "@anthropic-ai/claude-code";
/** It holds the program itself, and needs no install script. */
const PROGRAM_PACKAGE = `${PACKAGE}-linux-${process.arch}`;
const TAGS = ["latest", "stable", "next"];

export function checkRelease(release: string): void {
  if (!RELEASE_NUMBER.test(release) && !TAGS.includes(release))
    throw new InputError(
      `"${release}" is not a release. Give a number such as 2.1.220, or ${TAGS.join(", ")}.`,
    );
}

/** The program of a published release, by its number or its tag. `say` hears of each use of the network first. */
export function fetchRelease(wanted: string, say: (message: string) => void): string {
  checkRelease(wanted);
  let release = wanted;
  if (!RELEASE_NUMBER.test(wanted)) {
    say(`Asking npm which release of ${PACKAGE} is ${wanted}.`);
    release = npm(cacheFolder(), ["view", `${PACKAGE}@${wanted}`, "version"], "That could not be looked up.");
    if (!RELEASE_NUMBER.test(release)) throw new InputError(`npm knows no release that is ${wanted}.`);
  }
  const folder = join(cacheFolder(), "releases", release);
  const program = join(folder, "node_modules", PROGRAM_PACKAGE, "claude");
  installPackage(folder, `${PROGRAM_PACKAGE}@${release}`, say, `Claude Code ${release}`);
  if (!existsSync(program)) throw new InputError(`${PROGRAM_PACKAGE}@${release} holds no program.`);
  return program;
}
