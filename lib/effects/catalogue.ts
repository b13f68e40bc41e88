import type { ShellLanguage } from "../trace/call";
import { remembered } from "../trace/remembered";
import type { Listing, Program } from "./program";
import { AGENTS } from "./programs/agents";
import { ARCHIVES } from "./programs/archives";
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
import { TEXT } from "./programs/text";

/** In the order in which their examples are shown: what people run most comes first. */
const PROGRAMS = [
  FILES,
  TEXT,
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
  ARCHIVES,
  SYSTEM,
  AGENTS,
].flat();

/** The programs that only this shell has, or that it is the usual one for. */
export const PROGRAMS_OF: Record<ShellLanguage, readonly Listing[]> = { bash: PROGRAMS, powershell: CMDLETS };

const OF_THE_NETWORK = [NETWORK, FORGES, CLOUD].flat();

/** A program shares its list of names with its listing, so no other listing has to be loaded. */
function isAmongListings(program: Program | undefined, listings: readonly Listing[]): boolean {
  return listings.some(({ names }) => names === program?.names);
}

export function isCmdlet(program: Program | undefined): boolean {
  return isAmongListings(program, CMDLETS);
}

/** Whether talking to other machines is what the program is for. */
export function isOfTheNetwork(program: Program | undefined): boolean {
  return isAmongListings(program, OF_THE_NETWORK);
}

const byName = new Map<ShellLanguage, Map<string, Listing>>();

/** Made on first use, since a hook loads the catalogue for every call. */
function namesOf(language: ShellLanguage): Map<string, Listing> {
  return remembered(byName, language, () => {
    const names = new Map<string, Listing>();
    for (const one of language === "bash" ? PROGRAMS : [...PROGRAMS, ...CMDLETS])
      one.names.forEach((name) => names.set(name.replace("./", "").toLowerCase(), one));
    return names;
  });
}

const WINDOWS_ENDING = /\.(exe|cmd|bat)$/;
/** The `.12` of `python3.12`, the `-14` of `gcc-14`, the `@5` of `tsc@5` and the `.xfs` of `mkfs.xfs`. */
const VERSION = /(?<=.)(-?\d[\d.]*|@[^/]*)$|(?<=^mkfs)\..*/;

/** `name` is in lower case and has no folder. */
export function programNamed(name: string, language: ShellLanguage = "bash"): Program | undefined {
  const bare = name.replace(WINDOWS_ENDING, "");
  const names = namesOf(language);
  return (names.get(bare) ?? names.get(bare.replace(VERSION, "")))?.load();
}
