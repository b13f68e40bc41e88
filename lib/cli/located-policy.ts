// A policy together with the files that it came from, for the subcommands that say where each result is.
import { join, resolve } from "node:path";
import { isClaudePolicy, newClaudePolicy, type ClaudePolicy } from "../engines/claude";
import { loadPolicy, type LoadedPolicy } from "../engines/load";
import { inContext } from "../engines/registry";
import { InputError } from "../trace/input-error";
import { statOf } from "../workspace/disk";
import { readTextFile, realFolder } from "../workspace/files";
import { placeInRepository, workingTree } from "../workspace/git-trees";
import { KEPT_FILE, withKept } from "../workspace/kept";
import type { SettingsPaths } from "../workspace/places";
import { whyNotInForce } from "../workspace/audit-rows";
import { SHARED_FILES, withSharedSettings } from "../workspace/shared-files";
import { readPolicyAt } from "./read-policy";
import { Locator, type PolicyFiles } from "./results/locator";
import {
  namedFiles,
  pathsFromFlags,
  placeOf,
  policyFromFlags,
  policyPathOf,
  policyUnderFlags,
  type Flags,
} from "./settings-flags";

export const SHARED_FLAG = { shared: { type: "boolean" } } as const;

export const SHARED_HELP = `  --shared         read only this project's files that git would commit, and none of your own`;

export interface LocatedPolicy {
  readonly policy: LoadedPolicy;
  readonly locator: Locator;
}

function namedPaths(flags: Flags): SettingsPaths {
  return Object.fromEntries(namedFiles(flags).map(([source, path]) => [source, resolve(path)]));
}

/** What each of several projects is judged under: the files that the flags name, and no others. */
export interface Surroundings {
  readonly around: ClaudePolicy;
  readonly paths: SettingsPaths;
}

export async function surroundingsFromFlags(flags: Flags): Promise<Surroundings> {
  if (flags.agent !== undefined) throw new InputError("--agent takes one file, named with --policy.");
  if (flags.project !== undefined || flags.local !== undefined)
    throw new InputError("--project and --local cannot be given here, since each project brings its own.");
  const saved = flags.policy === undefined ? newClaudePolicy() : await readPolicyAt(flags.policy);
  // Of a policy file, only what it requires counts.
  const bare = isClaudePolicy(saved)
    ? { ...saved, settings: {}, moreSettings: undefined, exceptions: [] }
    : saved;
  const around = await policyUnderFlags(inContext(bare, placeOf(flags)), flags);
  if (!isClaudePolicy(around)) throw new InputError(`${flags.policy} is not a Claude Code policy.`);
  const fault = whyNotInForce(around);
  if (fault) throw new InputError(fault);
  return { around, paths: namedPaths(flags) };
}

/** Where a project's files are, beside those in `paths`. */
export function filesOfProject(folder: string, kept: string | undefined, paths: SettingsPaths): PolicyFiles {
  return {
    paths: { ...paths, project: join(folder, SHARED_FILES.project), local: join(folder, SHARED_FILES.local) },
    policyFile: { path: join(folder, KEPT_FILE), text: kept ?? "" },
  };
}

async function sharedPolicy(flags: Flags): Promise<LocatedPolicy> {
  if (flags.policy !== undefined) throw new InputError(`--shared reads ${KEPT_FILE}, and takes no --policy.`);
  const folder = realFolder(placeOf(flags).cwd);
  const { around, paths } = await surroundingsFromFlags({ ...flags, cwd: folder });
  const { top, prefix } = placeInRepository(folder);
  const tree = workingTree(top);
  const [project, local, kept] = await Promise.all(
    [SHARED_FILES.project, SHARED_FILES.local, KEPT_FILE].map((name) => tree.read(prefix + name)),
  );
  const policy = await loadPolicy(withKept(withSharedSettings(around, { project, local }), kept));
  return { policy, locator: new Locator(policy, filesOfProject(folder, kept, paths)) };
}

export async function locatedPolicy(flags: Flags & { readonly shared?: boolean }): Promise<LocatedPolicy> {
  if (flags.shared) return sharedPolicy(flags);
  const policy = await policyFromFlags(flags);
  const { home, cwd } = policy.context;
  const isFromWorkspace = isClaudePolicy(policy) && policy.context.machine?.isHere;
  const paths = isFromWorkspace ? await pathsFromFlags({ home, cwd }) : namedPaths(flags);
  const path = resolve(policyPathOf(flags) ?? join(cwd, KEPT_FILE));
  // A pipe has been read to its end already.
  const isRead = ((flags.policy ?? flags.agent) !== undefined || isFromWorkspace) && statOf(path)?.isFile();
  const text = isRead ? await readTextFile(path).catch(() => "") : "";
  return { policy, locator: new Locator(policy, { paths, policyFile: { path, text } }) };
}
