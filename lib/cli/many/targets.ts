// What `whyask audit PATH…` looks at.
import { statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import {
  isClaudePolicy,
  readSettings,
  sourceOfFileName,
  whyNotSettings,
  type ClaudePolicy,
} from "../../engines/claude";
import { loadPolicy } from "../../engines/load";
import type { RuleFileEngine } from "../../engines/rule-file/engine";
import type { RuleFilePolicy } from "../../engines/rule-file/policy";
import { isPolicyFile } from "../../formats/policy-file";
import { InputError } from "../../trace/input-error";
import { projectPolicy, whyNotInForce } from "../../workspace/audit-rows";
import { entriesOf, realPathOf, startOfFile, statOf } from "../../workspace/disk";
import { fileError, readTextFile } from "../../workspace/files";
import type { SettingsPaths } from "../../workspace/places";
import { AGENT_FILES, isSkippedFolder, SHARED_FILES, type SharedTexts } from "../../workspace/shared-files";
import { agentOwning } from "../agent-flags";
import { filesOfProject } from "../located-policy";
import { Locator, type PolicyFiles } from "../results/locator";
import type { Location } from "../results/report";

interface Found {
  /** As it was given, with the way down from there. */
  readonly name: string;
  readonly isFolder: boolean;
}

export interface Target {
  readonly name: string;
  /** Both are absent when its files could not be read. */
  readonly policy?: ClaudePolicy | RuleFilePolicy;
  readonly locator?: Locator;
  readonly problem?: string;
  /** Where the problem is. */
  readonly at: Location;
}

const MOST_BYTES_SNIFFED = 1_000_000;

const OTHER_AGENTS_FILE = /\.(jsonc?|toml|rules)$/;

function isSettingsFile(path: string): boolean {
  const text = OTHER_AGENTS_FILE.test(path) ? startOfFile(path, MOST_BYTES_SNIFFED) : undefined;
  if (text === undefined || isPolicyFile(text)) return false;
  // Many other programs have `.rules` files, so here that name alone is not enough.
  if (agentOwning(text, path.endsWith(".rules") ? "" : path)) return true;
  return path.endsWith(".json") && (/settings/i.test(basename(path)) || !whyNotSettings(text));
}

/** Each repository, each folder with settings of its own, each file that another agent has there, and outside repositories each loose settings file. */
function foundIn(folder: string, seen: Set<string>, isInProject = false): Found[] {
  const real = realPathOf(folder);
  if (seen.has(real)) return [];
  seen.add(real);
  const entries = entriesOf(folder);
  const has = (wanted: string): boolean => entries.some(({ name }) => name === wanted);
  const hasSettings =
    has(".claude") && [SHARED_FILES.project, SHARED_FILES.local].some((file) => statOf(join(folder, file)));
  const isProject = hasSettings || has(".git");
  const isInside = isProject || isInProject;
  const below = entries.flatMap((entry): Found[] => {
    const name = join(folder, entry.name);
    // A folder of links to checkouts is followed. A link inside a checkout could lead anywhere.
    const isFolder =
      entry.isDirectory() || (!isInside && entry.isSymbolicLink() && statOf(name)?.isDirectory());
    if (isFolder)
      return isSkippedFolder(entry.name) && (isInside || !statOf(join(name, ".git")))
        ? []
        : foundIn(name, seen, isInside);
    const isWanted = isInside ? isProject && AGENT_FILES.has(entry.name) : isSettingsFile(name);
    return isWanted ? [{ name, isFolder: false }] : [];
  });
  return [...(isProject ? [{ name: folder, isFolder: true }] : []), ...below];
}

async function readProject(folder: string): Promise<SharedTexts> {
  const read = async (file: string): Promise<string | undefined> => {
    const path = join(folder, file);
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (stats && !stats.isFile()) throw new InputError(`${path} is not a file.`);
      return stats && (await readTextFile(path));
    } catch (error) {
      throw fileError(path, error);
    }
  };
  return {
    project: await read(SHARED_FILES.project),
    local: await read(SHARED_FILES.local),
    kept: await read(SHARED_FILES.kept),
  };
}

/** `text` is that of a settings file, and absent for a folder. */
async function readTexts(
  name: string,
  text: string | undefined,
  paths: SettingsPaths,
): Promise<[SharedTexts, PolicyFiles]> {
  if (text === undefined) {
    if (entriesOf(name).length === 0) throw new InputError(`${name} is empty, or cannot be read.`);
    const texts = await readProject(name);
    return [texts, filesOfProject(resolve(name), texts.kept, paths)];
  }
  const path = resolve(name);
  const why = isPolicyFile(text) ? "is a policy file, which goes after --policy." : whyNotSettings(text);
  if (why) throw new InputError(`${name} ${why}`);
  const source = sourceOfFileName(basename(name)) === "local" ? "local" : "project";
  return [{ [source]: text }, { paths: { ...paths, [source]: path }, policyFile: { path, text: "" } }];
}

function firstError({ policy, files }: Locator): Location | undefined {
  for (const source of ["project", "local"] as const) {
    const [path, text = ""] = [files.paths[source], isClaudePolicy(policy) ? policy.settings[source] : ""];
    const error = readSettings(text, source).problems.find(({ severity }) => severity === "error");
    if (path && error) return { path, line: error.line, column: error.column };
  }
  return undefined;
}

/** Claude Code's files and mode have no bearing on it. Only what `around` requires does. */
async function agentTarget(
  engine: RuleFileEngine,
  name: string,
  text: string,
  around: ClaudePolicy,
): Promise<Target> {
  const {
    guarantees,
    programs,
    context: { home, cwd },
  } = around;
  const policy = await loadPolicy({
    ...engine.create(name, text),
    context: { home, cwd },
    guarantees,
    programs,
  });
  const path = resolve(name);
  const fault = engine.agent().fault(policy);
  return {
    name,
    policy,
    locator: new Locator(policy, { paths: {}, policyFile: { path, text } }),
    problem: whyNotInForce(policy),
    at: { path, line: fault?.line ?? 1, column: fault?.column ?? 1 },
  };
}

async function readTarget(found: Found, around: ClaudePolicy, paths: SettingsPaths): Promise<Target> {
  const { name } = found;
  const start = { path: resolve(name), line: 1, column: 1 };
  try {
    const text = found.isFolder ? undefined : await readTextFile(name);
    const agent = text !== undefined && !isPolicyFile(text) && agentOwning(text, name);
    if (agent) return await agentTarget(agent, name, text, around);
    const [texts, files] = await readTexts(name, text, paths);
    // All are judged in one folder, so that they can share verdicts, unless their own rules name theirs.
    const folder = realPathOf(start.path);
    const marks = [folder, folder.replace(around.context.home, "~")];
    const namesItself = found.isFolder && marks.some((mark) => Object.values(texts).join().includes(mark));
    const policy = projectPolicy(
      namesItself ? { ...around, context: { ...around.context, cwd: folder } } : around,
      texts,
    );
    const [problem, locator] = [whyNotInForce(policy), new Locator(policy, files)];
    return { name, policy, locator, problem, at: (problem && firstError(locator)) || start };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { name, problem: error.message, at: start };
  }
}

export async function findTargets(
  given: readonly string[],
  around: ClaudePolicy,
  paths: SettingsPaths,
): Promise<Target[]> {
  const found = given.flatMap((name): Found[] => {
    if (!statOf(name)?.isDirectory()) return [{ name, isFolder: false }];
    const folder = basename(resolve(name)) === ".claude" ? dirname(name) : name;
    const inside = foundIn(folder, new Set());
    return inside.length > 0 ? inside : [{ name: folder, isFolder: true }];
  });
  const targets: Target[] = [];
  for (const one of new Map(found.map((one) => [realPathOf(resolve(one.name)), one])).values())
    targets.push(await readTarget(one, around, paths));
  return targets;
}
