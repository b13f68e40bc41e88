import * as z from "zod/mini";
import type { Policy } from "../../policy/policy";
import { placeSchema, POLICY_FIELDS } from "../../policy/schema";
import { listSchema } from "../../policy/validate";
import { DECISIONS } from "../../trace/decision";
import { RULE_LISTS, type RuleList } from "../../trace/trace";
import {
  DEFAULT_CONTEXT,
  MODES,
  SOURCES,
  type ClaudeContext,
  type MoreSettings,
  type SettingsTexts,
  type Source,
} from "./context";
import type { Exception } from "./exceptions";

/** One template that stands for many rules. The rules themselves are in the settings text, like any other. */
export interface Family {
  readonly source: Source;
  readonly list: RuleList;
  readonly template: string;
  /** Those of its rules that the list also holds in their own right. They stay when the family goes. */
  readonly ownRules?: readonly string[];
}

export interface ClaudePolicy extends Policy {
  readonly kind: "claude";
  readonly context: ClaudeContext;
  readonly settings: SettingsTexts;
  /** From the highest precedence down. Drop-ins outrank their source's own file, and other files do not. */
  readonly moreSettings?: readonly MoreSettings[];
  readonly families: readonly Family[];
  readonly exceptions: readonly Exception[];
}

const machineSchema = z.strictObject({
  isHere: z.optional(z.boolean()),
  links: z.optional(z.record(z.string(), z.string())),
  missingDirectories: z.optional(z.array(z.string())),
  localNeedsTrust: z.optional(z.boolean()),
  unseen: z.optional(
    listSchema(() =>
      z.strictObject({
        text: z.string(),
        decisions: z.array(z.enum(DECISIONS)),
        tools: z.optional(z.array(z.string())),
      }),
    ),
  ),
});

const contextSchema = z.extend(placeSchema, {
  session: z.enum(["terminal", "headless"]),
  mode: z.optional(z.enum(MODES)),
  untrusted: z.optional(z.boolean()),
  autoCircuitBroken: z.optional(z.boolean()),
  preToolUse: z.optional(z.enum(["allow", "ask", "deny"])),
  permissionRequest: z.optional(z.enum(["allow", "deny"])),
  hookAllowSkipsRules: z.optional(z.boolean()),
  flagFile: z.optional(z.string()),
  movedTo: z.optional(z.string()),
  configDir: z.optional(z.string()),
  machine: z.optional(machineSchema),
});

export const claudePolicySchema = z.strictObject({
  kind: z.literal("claude"),
  ...POLICY_FIELDS,
  context: contextSchema,
  settings: z.partialRecord(z.enum(SOURCES), z.string()),
  moreSettings: z.optional(
    listSchema(() => z.strictObject({ source: z.enum(SOURCES), path: z.string(), text: z.string() })),
  ),
  families: listSchema(() =>
    z.strictObject({
      source: z.enum(SOURCES),
      list: z.enum(RULE_LISTS),
      template: z.string(),
      ownRules: z.optional(z.array(z.string())),
    }),
  ),
  exceptions: listSchema(() => z.strictObject({ ask: z.string(), except: z.string() })),
});

export function newClaudePolicy(name = "Untitled policy"): ClaudePolicy {
  return {
    kind: "claude",
    name,
    context: DEFAULT_CONTEXT,
    settings: {},
    families: [],
    exceptions: [],
    tests: [],
  };
}

export function isClaudePolicy(policy: Policy): policy is ClaudePolicy {
  return policy.kind === "claude";
}
