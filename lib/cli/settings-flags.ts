import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import {
  isClaudePolicy,
  newClaudePolicy,
  SOURCES,
  whyOtherJson,
  type ClaudePolicy,
  type Source,
} from "../engines/claude";
import { loadPolicy, type LoadedPolicy } from "../engines/load";
import { DEFAULT_ENGINE, engineOf, ENGINES, inContext } from "../engines/registry";
import { isRuleFilePolicy } from "../engines/rule-file/policy";
import { isPolicyFile } from "../formats/policy-file";
import { DEFAULT_PLACE, type Policy } from "../policy/policy";
import type { Place } from "../shell/paths";
import { InputError } from "../trace/input-error";
import { readTextFile } from "../workspace/files";
import { furtherFiles, readWorkspace, usualPaths, type SettingsPaths } from "../workspace/find";
import { holdsOnlyKept, KEPT_FILE } from "../workspace/kept";
import { withKeptFile } from "../workspace/kept-file";
import {
  AGENT_FLAGS_HELP,
  agentNamed,
  onlyAgentFile,
  readAgentPolicy,
  whyOtherAgent,
  withAgentFlags,
} from "./agent-flags";
import { oneOf } from "./arguments";
import { printWarning } from "./output";
import { readPolicyAt } from "./read-policy";

/** Spread these into a subcommand's options, and hand the values to `policyFromFlags`. */
export const SETTINGS_FLAGS = {
  managed: { type: "string" },
  flag: { type: "string" },
  local: { type: "string" },
  project: { type: "string" },
  user: { type: "string" },
  policy: { type: "string" },
  agent: { type: "string" },
  option: { type: "string" },
  mode: { type: "string" },
  cwd: { type: "string" },
  home: { type: "string" },
  headless: { type: "boolean" },
  trusted: { type: "boolean" },
  untrusted: { type: "boolean" },
  hook: { type: "string" },
  "prompt-hook": { type: "string" },
} as const;

const MODES_HELP = ENGINES.filter(({ modes }) => modes.length > 1)
  .map((engine) => (engine === DEFAULT_ENGINE ? "" : `for a ${engine.noun} `) + engine.modes.join(", "))
  .join(`;\n${" ".repeat(17)}`);

export const SETTINGS_FLAGS_HELP = `Settings (with no file named, the usual places are read):
  --managed FILE, --flag FILE, --local FILE, --project FILE, --user FILE
                 a settings file for that source
  --policy FILE  a policy file, or another agent's own; settings files named beside it replace its own
  --mode MODE    ${MODES_HELP}
  --cwd DIR      the working directory (default: the policy's, else this one)
  --home DIR     the home directory (default: the policy's, else yours)
  --headless     a run without a terminal, as with claude -p
  --trusted, --untrusted
                 whether the folder's trust dialog was accepted (default: as ~/.claude.json says)
  --hook ANSWER  what a PreToolUse hook answers: allow, ask or deny (no hook is ever run)
  --prompt-hook ANSWER
                 what a PermissionRequest hook answers: allow or deny
${AGENT_FLAGS_HELP}`;

export type Flags = {
  readonly [Name in keyof typeof SETTINGS_FLAGS]?: (typeof SETTINGS_FLAGS)[Name]["type"] extends "boolean"
    ? boolean
    : string;
};

export function placeOf(flags: Flags, base: Place = { home: homedir(), cwd: process.cwd() }): Place {
  return {
    home: flags.home === undefined ? base.home : resolve(flags.home),
    cwd: flags.cwd === undefined ? base.cwd : resolve(flags.cwd),
  };
}

export function namedFiles(flags: SettingsPaths): [Source, string][] {
  return SOURCES.flatMap((source) => (flags[source] === undefined ? [] : [[source, flags[source]]]));
}

/** The workspace is read only where no flag names a file. */
export function namesAnyFile(flags: Flags): boolean {
  return (flags.policy ?? flags.agent) !== undefined || namedFiles(flags).length > 0;
}

/** The settings files that the flags stand for: those named, else all that exist in the usual places. */
export function settingsFiles(flags: Flags): [Source, string][] {
  if (namesAnyFile(flags)) return namedFiles(flags);
  const place = placeOf(flags);
  const usual = namedFiles(usualPaths(place)).filter(([, path]) => existsSync(path));
  return [...usual, ...furtherFiles(place).map(({ source, path }): [Source, string] => [source, path])];
}

/** A file in a usual place is settings, whatever it holds. One that a flag names may be the wrong file. */
async function readNamedFile([source, path]: [Source, string]): Promise<[Source, string]> {
  const text = await readTextFile(path);
  const why = isPolicyFile(text)
    ? `is a policy file. --${source} takes a settings file, and --policy a policy file.`
    : (whyOtherAgent(text, path) ?? whyOtherJson(text));
  if (why) throw new InputError(`${path} ${why}`);
  return [source, text];
}

async function withClaudeFlags(policy: ClaudePolicy, flags: Flags): Promise<ClaudePolicy> {
  const files = await Promise.all(namedFiles(flags).map(readNamedFile));
  if (flags.trusted && flags.untrusted) throw new InputError("Give --trusted or --untrusted, not both.");
  const preToolUse = oneOf("--hook", flags.hook, ["allow", "ask", "deny"]);
  const permissionRequest = oneOf("--prompt-hook", flags["prompt-hook"], ["allow", "deny"]);
  return {
    ...policy,
    ...(files.length > 0 && { settings: Object.fromEntries(files), moreSettings: undefined }),
    context: {
      ...policy.context,
      ...(preToolUse && { preToolUse }),
      ...(permissionRequest && { permissionRequest }),
      ...((flags.untrusted || flags.trusted) && { untrusted: flags.untrusted === true }),
      ...(flags.flag !== undefined && { flagFile: resolve(flags.flag) }),
    },
  };
}

/** The real files, with the tests and guarantees that are kept beside them. */
async function foundAt(place: Place): Promise<ClaudePolicy> {
  const { policy, keptProblem } = await withKeptFile((await readWorkspace(place)).policy);
  if (keptProblem) printWarning(`${keptProblem} Its tests and guarantees are left out.`);
  return policy;
}

/** A kept file has no settings. Judging by none would make its guarantees hold, so it stands for its project's. */
async function isKeptFile(path: string): Promise<boolean> {
  return resolve(path).endsWith(join("/", KEPT_FILE)) && holdsOnlyKept(await readTextFile(path), path);
}

/** An agent's own file says nothing of where it is used, so the place that it was given is just the default. */
function ownPlaceOf(policy: Policy): Place | undefined {
  return isRuleFilePolicy(policy) && policy.context === DEFAULT_PLACE ? undefined : policy.context;
}

/** The file that holds the whole policy: the one named, or else the usual one of the agent that is named. */
export function policyPathOf(flags: Flags): string | undefined {
  const { policy, agent } = flags;
  return (
    policy ?? (agent === undefined ? undefined : onlyAgentFile(agentNamed("--agent", agent), placeOf(flags)))
  );
}

export async function policyFromFlags(flags: Flags): Promise<LoadedPolicy> {
  if (flags.agent !== undefined) {
    const policy = await readAgentPolicy(agentNamed("--agent", flags.agent), policyPathOf(flags) ?? "");
    return policyUnderFlags(inContext(policy, placeOf(flags, ownPlaceOf(policy))), flags);
  }
  if (flags.policy !== undefined && namedFiles(flags).length === 0 && (await isKeptFile(flags.policy)))
    return policyFromFlags({ ...flags, policy: undefined, cwd: resolve(flags.policy, "../..") });
  const saved = flags.policy === undefined ? undefined : await readPolicyAt(flags.policy);
  const found = namesAnyFile(flags) ? undefined : await foundAt(placeOf(flags));
  const given = saved ?? { ...(found ?? newClaudePolicy()), name: "Settings" };
  return policyUnderFlags(
    found ? given : inContext(given, placeOf(flags, saved && ownPlaceOf(saved))),
    flags,
  );
}

/** The policy in the mode, and with the settings files, that the flags name. */
export async function policyUnderFlags(given: Policy, flags: Flags): Promise<LoadedPolicy> {
  const { noun, modes } = engineOf(given);
  if (flags.option !== undefined && !isRuleFilePolicy(given))
    throw new InputError(`A ${noun} has no options for --option.`);
  const replaced = namedFiles(flags).filter(([source]) => source !== "managed" || !isRuleFilePolicy(given));
  if (!isClaudePolicy(given) && replaced.length > 0)
    throw new InputError(`A ${noun} has no settings files to replace.`);
  if (!isClaudePolicy(given) && (flags.hook ?? flags["prompt-hook"]) !== undefined)
    throw new InputError(`A ${noun} has no hooks to answer for.`);
  const policy = inContext(given, {
    mode: oneOf("--mode", flags.mode, modes),
    session: flags.headless ? "headless" : undefined,
  });
  if (isRuleFilePolicy(policy)) return loadPolicy(await withAgentFlags(policy, flags));
  return loadPolicy(isClaudePolicy(policy) ? await withClaudeFlags(policy, flags) : policy);
}

/** Where each source's file is written: the files that the flags name, else the usual places. */
export async function pathsFromFlags(flags: Flags): Promise<SettingsPaths> {
  return namesAnyFile(flags)
    ? Object.fromEntries(namedFiles(flags))
    : (await readWorkspace(placeOf(flags))).paths;
}
