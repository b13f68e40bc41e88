import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import {
  isClaudePolicy,
  newClaudePolicy,
  SOURCES,
  whyOtherJson,
  type ClaudePolicy,
  type SettingsTexts,
  type Source,
} from "../engines/claude";
import { loadPolicy, type LoadedPolicy } from "../engines/load";
import { DEFAULT_ENGINE, engineOf, ENGINES, inContext } from "../engines/registry";
import { isPolicyFile } from "../formats/policy-file";
import type { Place } from "../shell/paths";
import { InputError } from "../trace/input-error";
import { readTextFile } from "../workspace/files";
import { usualPaths, type SettingsPaths } from "../workspace/find";
import { oneOf } from "./arguments";
import { readPolicyAt } from "./read-policy";

/** Spread these into a subcommand's options, and hand the values to `policyFromFlags`. */
export const SETTINGS_FLAGS = {
  managed: { type: "string" },
  flag: { type: "string" },
  local: { type: "string" },
  project: { type: "string" },
  user: { type: "string" },
  policy: { type: "string" },
  mode: { type: "string" },
  cwd: { type: "string" },
  home: { type: "string" },
  headless: { type: "boolean" },
  untrusted: { type: "boolean" },
  hook: { type: "string" },
  "prompt-hook": { type: "string" },
} as const;

const MODES_HELP = ENGINES.map(
  (engine) => (engine === DEFAULT_ENGINE ? "" : `for a ${engine.noun} `) + engine.modes.join(", "),
).join(`;\n${" ".repeat(17)}`);

export const SETTINGS_FLAGS_HELP = `Settings (with no file named, the usual places are read):
  --managed FILE, --flag FILE, --local FILE, --project FILE, --user FILE
                 a settings file for that source
  --policy FILE  a policy file; settings files named beside it replace its own
  --mode MODE    ${MODES_HELP}
  --cwd DIR      the working directory (default: the policy's, else this one)
  --home DIR     the home directory (default: the policy's, else yours)
  --headless     a run without a terminal, as with claude -p
  --untrusted    the workspace's trust dialog was never accepted
  --hook ANSWER  what a PreToolUse hook answers: allow, ask or deny (no hook is ever run)
  --prompt-hook ANSWER
                 what a PermissionRequest hook answers: allow or deny`;

type Flags = {
  readonly [Name in keyof typeof SETTINGS_FLAGS]?: (typeof SETTINGS_FLAGS)[Name]["type"] extends "boolean"
    ? boolean
    : string;
};

function placeOf(flags: Flags, base: Place = { home: homedir(), cwd: process.cwd() }): Place {
  return {
    home: flags.home === undefined ? base.home : resolve(flags.home),
    cwd: flags.cwd === undefined ? base.cwd : resolve(flags.cwd),
  };
}

/** The settings files that the flags stand for: those named, else those in the usual places. */
export function settingsFiles(flags: Flags): [Source, string][] {
  const listed = (paths: SettingsPaths): [Source, string][] =>
    SOURCES.flatMap((source) => (paths[source] === undefined ? [] : [[source, paths[source]]]));
  const named = listed(flags);
  if (named.length > 0 || flags.policy !== undefined) return named;
  return listed(usualPaths(placeOf(flags))).filter(([, path]) => existsSync(path));
}

/** A file in a usual place is settings, whatever it holds. One that a flag names may be the wrong file. */
async function readSettingsFile(source: Source, path: string, isNamed: boolean): Promise<string> {
  const text = await readTextFile(path);
  if (!isNamed) return text;
  const why = isPolicyFile(text)
    ? `is a policy file. --${source} takes a settings file, and --policy a policy file.`
    : whyOtherJson(text);
  if (why) throw new InputError(`${path} ${why}`);
  return text;
}

async function readSettingsFiles(files: [Source, string][], flags: Flags): Promise<SettingsTexts> {
  const texts = files.map(async ([source, path]) => [
    source,
    await readSettingsFile(source, path, flags[source] !== undefined),
  ]);
  return Object.fromEntries(await Promise.all(texts));
}

async function withClaudeFlags(policy: ClaudePolicy, flags: Flags): Promise<ClaudePolicy> {
  const files = settingsFiles(flags);
  const preToolUse = oneOf("--hook", flags.hook, ["allow", "ask", "deny"]);
  const permissionRequest = oneOf("--prompt-hook", flags["prompt-hook"], ["allow", "deny"]);
  return {
    ...policy,
    settings: files.length > 0 ? await readSettingsFiles(files, flags) : policy.settings,
    context: {
      ...policy.context,
      ...(preToolUse && { preToolUse }),
      ...(permissionRequest && { permissionRequest }),
      ...(flags.untrusted && { untrusted: true }),
      ...(flags.flag !== undefined && { flagFile: resolve(flags.flag) }),
    },
  };
}

export async function policyFromFlags(flags: Flags): Promise<LoadedPolicy> {
  const saved = flags.policy === undefined ? undefined : await readPolicyAt(flags.policy);
  const given = saved ?? newClaudePolicy("Settings");
  const { noun, modes } = engineOf(given);
  if (!isClaudePolicy(given) && settingsFiles(flags).length > 0)
    throw new InputError(`A ${noun} has no settings files to replace.`);
  if (!isClaudePolicy(given) && (flags.hook ?? flags["prompt-hook"]) !== undefined)
    throw new InputError(`A ${noun} has no hooks to answer for.`);
  const policy = inContext(given, {
    ...placeOf(flags, saved?.context),
    mode: oneOf("--mode", flags.mode, modes),
    session: flags.headless ? "headless" : undefined,
  });
  return loadPolicy(isClaudePolicy(policy) ? await withClaudeFlags(policy, flags) : policy);
}
