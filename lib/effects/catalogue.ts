import type { ShellLanguage } from "../trace/call";
import type { Program } from "./program";
import { AGENTS } from "./programs/agents";
import { CLOUD } from "./programs/cloud";
import { CMDLETS } from "./programs/cmdlets";
import { COMPILED } from "./programs/compiled";
import { CONTAINERS } from "./programs/containers";
import { DATABASES } from "./programs/databases";
import { FILES } from "./programs/files";
import { GIT } from "./programs/git";
import { FORGES } from "./programs/github";
import { NETWORK } from "./programs/network";
import { NODE } from "./programs/node";
import { PYTHON } from "./programs/python";
import { RUNNERS } from "./programs/runners";
import { SHELL } from "./programs/shell";
import { SYSTEM } from "./programs/system";

/** In the order in which their examples are shown: what people run most comes first. */
const PROGRAMS = [
  FILES,
  GIT,
  FORGES,
  NETWORK,
  NODE,
  PYTHON,
  SHELL,
  COMPILED,
  RUNNERS,
  CONTAINERS,
  CLOUD,
  DATABASES,
  SYSTEM,
  AGENTS,
].flat();

/** The programs that only this shell has, or that it is the usual one for. */
export const PROGRAMS_OF: Record<ShellLanguage, readonly Program[]> = { bash: PROGRAMS, powershell: CMDLETS };

function byName(programs: readonly Program[]): Map<string, Program> {
  return new Map(programs.flatMap((one) => one.names.map((name) => [name.toLowerCase(), one] as const)));
}

const BY_NAME: Record<ShellLanguage, Map<string, Program>> = {
  bash: byName(PROGRAMS),
  powershell: byName([...PROGRAMS, ...CMDLETS]),
};

const WINDOWS_ENDING = /\.(exe|cmd|bat)$/;
/** The `.12` of `python3.12`, the `-14` of `gcc-14` and the `@5` of `tsc@5`. */
const VERSION = /(?<=.)(-?\d[\d.]*|@[^/]*)$/;

/** `name` is in lower case and has no folder. */
export function programNamed(name: string, language: ShellLanguage = "bash"): Program | undefined {
  const bare = name.replace(WINDOWS_ENDING, "");
  return BY_NAME[language].get(bare) ?? BY_NAME[language].get(bare.replace(VERSION, ""));
}
