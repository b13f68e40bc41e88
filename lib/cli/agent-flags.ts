// How the command line names a policy of Codex, Gemini CLI or OpenCode.
import type { OptionValue, RuleFilePolicy } from "../engines/rule-file/policy";
import type { RuleFileEngine } from "../engines/rule-file/engine";
import { RULE_FILE_ENGINES, ruleFileEngineOf } from "../engines/rule-files";
import { isPolicyFile, readPolicyFile } from "../formats/policy-file";
import type { Policy } from "../policy/policy";
import type { Place } from "../shell/paths";
import { InputError } from "../trace/input-error";
import { agentFilesAt, usualAgentPath } from "../workspace/agent-files";
import { readTextFile } from "../workspace/files";
import { oneOf } from "./arguments";

export const AGENT_IDS = RULE_FILE_ENGINES.map(({ id }) => id);

export const AGENT_FLAGS_HELP = `  --agent NAME   judge as ${AGENT_IDS.join(", ")}: the file of --policy, or else its usual one
  --option NAME=VALUE,…
                 that agent's own options:
${RULE_FILE_ENGINES.flatMap(({ id, options }) =>
  Object.entries(options).map(([key, values]) => `${" ".repeat(17)}${id}: ${key}=${values.join("|")}`),
).join("\n")}`;

export function agentNamed(flag: string, id: string): RuleFileEngine {
  return ruleFileEngineOf({ kind: oneOf(flag, id, AGENT_IDS) ?? id });
}

export function onlyAgentFile(engine: RuleFileEngine, place: Place): string {
  const [path, ...more] = agentFilesAt(engine, place);
  if (path === undefined)
    throw new InputError(`There is no ${usualAgentPath(engine, place)}. Name a file with --policy.`);
  if (more.length > 0)
    throw new InputError(
      `${engine.name} has several files here, and whyask judges one at a time. Name one with --policy: ${[path, ...more].join(", ")}.`,
    );
  return path;
}

export async function readAgentPolicy(engine: RuleFileEngine, path: string): Promise<Policy> {
  const text = await readTextFile(path);
  if (!isPolicyFile(text)) return engine.create(path, text);
  const policy = readPolicyFile(text, path);
  if (policy.kind !== engine.id) throw new InputError(`${path} is not a policy of ${engine.name}.`);
  return policy;
}

function optionIn(pair: string, { name, options }: RuleFileEngine): [string, OptionValue] {
  const [key = "", given = ""] = pair.split("=");
  const values = Object.hasOwn(options, key) ? options[key] : undefined;
  if (!values)
    throw new InputError(
      `${name} has no option "${key}". It has: ${Object.keys(options).join(", ") || "none"}.`,
    );
  oneOf(`--option ${key}`, given, values.map(String));
  return [key, values.find((value) => String(value) === given) ?? given];
}

interface AgentFlags {
  readonly option?: string;
  readonly managed?: string;
  readonly headless?: boolean;
  readonly trusted?: boolean;
  readonly untrusted?: boolean;
}

/** `--managed` names the administrator's file, for an agent that has that tier. */
export async function withAgentFlags(policy: RuleFilePolicy, flags: AgentFlags): Promise<RuleFilePolicy> {
  const engine = ruleFileEngineOf(policy);
  if (flags.headless) throw new InputError(`A headless run of ${engine.name} is not modelled.`);
  if (flags.managed !== undefined && !engine.paths.admin)
    throw new InputError(`Managed settings of ${engine.name} are not modelled.`);
  const trust = flags.untrusted ? ["trusted=false"] : flags.trusted ? ["trusted=true"] : [];
  const given = [...trust, ...(flags.option?.split(",") ?? [])].map((pair) => optionIn(pair, engine));
  return {
    ...policy,
    files: {
      ...policy.files,
      ...(flags.managed !== undefined && { admin: await readTextFile(flags.managed) }),
    },
    options: { ...policy.options, ...Object.fromEntries(given) },
  };
}

/** The agent whose file this is, going by its name or its text. */
export function agentOwning(text: string, path: string): RuleFileEngine | undefined {
  return RULE_FILE_ENGINES.find((engine) => engine.fromAgentFile?.(text, path));
}

/** Read as Claude Code's settings, such a file would have no rules, and so nothing wrong with it. */
export function whyOtherAgent(text: string, path: string): string | undefined {
  const engine = agentOwning(text, path);
  return engine && `is a file of ${engine.name}. Name it with --policy.`;
}
