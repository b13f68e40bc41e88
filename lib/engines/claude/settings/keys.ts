import * as z from "zod/mini";
import { MODES } from "../context";

/** A key that Claude Code validates, and the values that it accepts. */
export interface CheckedKey {
  readonly path: readonly string[];
  readonly schema: z.ZodMiniType;
  readonly expected: string;
}

function keys(paths: string, schema: z.ZodMiniType, expected: string): CheckedKey[] {
  return paths
    .trim()
    .split(/\s+/)
    .map((path) => ({ path: path.split("."), schema, expected }));
}

const hookGroups = z.array(z.looseObject({ matcher: z.optional(z.string()), hooks: z.array(z.unknown()) }));

/** Every key that bears on permissions, and common others whose wrong type drops the file. */
export const CHECKED_KEYS: readonly CheckedKey[] = [
  ...keys(
    "permissions autoMode sandbox env statusLine enabledPlugins attribution",
    z.looseObject({}),
    "an object",
  ),
  ...keys("permissions.deny permissions.ask permissions.allow", z.array(z.unknown()), "a list of rules"),
  ...keys(
    `permissions.additionalDirectories sandbox.excludedCommands
     autoMode.allow autoMode.soft_deny autoMode.hard_deny autoMode.environment`,
    z.array(z.string()),
    "a list of strings",
  ),
  ...keys("permissions.defaultMode", z.enum([...MODES, "manual"]), `one of ${MODES.join(", ")}`),
  ...keys(
    "disableAutoMode permissions.disableAutoMode permissions.disableBypassPermissionsMode",
    z.literal("disable"),
    'the string "disable"',
  ),
  ...keys(
    `permissions.blockReadsOutsideWorkingDirectories permissions.blockWritesOutsideWorkingDirectories
     permissions.denyInsteadOfPrompting allowManagedPermissionRulesOnly useAutoModeDuringPlan autoMode.classifyAllShell
     sandbox.enabled sandbox.autoAllowBashIfSandboxed sandbox.allowUnsandboxedCommands disableAllHooks
     includeCoAuthoredBy alwaysThinkingEnabled enableAllProjectMcpServers`,
    z.boolean(),
    "true or false",
  ),
  ...keys(
    "hooks.PreToolUse hooks.PermissionRequest",
    hookGroups,
    'a list of objects, each with a "hooks" list',
  ),
  ...keys("$schema model apiKeyHelper outputStyle language", z.string(), "a string"),
  ...keys("cleanupPeriodDays", z.number(), "a number"),
];
