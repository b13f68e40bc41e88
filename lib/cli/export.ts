import { SOURCES } from "../engines/claude";
import { DEFAULT_INSTALL } from "../engines/engine";
import { loadPolicy } from "../engines/load";
import { exportableSources, exportSettings } from "../formats/export";
import { InputError } from "../trace/input-error";
import { AGENT_IDS } from "./agent-flags";
import { oneOf, readFlags, required } from "./arguments";
import { EXIT } from "./exit-codes";
import { readPolicyAt } from "./read-policy";
import { hookInstall } from "./hook-install";
import { printError, write } from "./output";
import { SETTINGS_FLAGS, SETTINGS_FLAGS_HELP } from "./settings-flags";
import { translate, TRANSLATE_FLAGS } from "./translate";

export const help = `Print one source's settings JSON from a policy file, or translate a policy for another agent.

Usage: whyask export --policy FILE [--source SOURCE] [--command PATH]
       whyask export --to AGENT [SETTINGS] [--file FILE] [--json | --write [--yes] | --check]

  --source SOURCE  ${SOURCES.join(", ")} (default: project)
  --command PATH   how an exported hook starts whyask: a path, or a command such as "npx whyask"
                   (default: ${DEFAULT_INSTALL.program})

A harness policy, and a policy with exceptions, export as settings that install
"whyask hook", so whyask must be installed wherever they are used. That hook reads FILE:
in a project's settings from the project's folder, and in others by its full path.

With --to, what is lost comes first, on standard error, and then the agent's file.

  --to AGENT         ${AGENT_IDS.join(", ")}
  --outside-sandbox  also keep the allows that do more than read, where an allow lifts the sandbox
  --file FILE        the agent's file, whose other contents are kept (default: its usual one)
  --write            write it, after a review and a checkpoint; --yes skips the question
  --check            exit 1 if the file is not what the policy translates to
  --json             print {"files": [{"path", "text"}], "losses": [{"example", "before", "after"}], …}
  --all              list every loss, not just the first few

${SETTINGS_FLAGS_HELP}`;

export async function run(args: string[]): Promise<number> {
  const { values } = readFlags(args, {
    ...SETTINGS_FLAGS,
    ...TRANSLATE_FLAGS,
    source: { type: "string" },
    command: { type: "string", default: DEFAULT_INSTALL.program },
  });
  if (values.to !== undefined && values.source !== undefined)
    throw new InputError("--to translates all sources together, and takes no --source.");
  if (values.to !== undefined) return translate({ ...values, to: values.to });
  const stray = Object.keys(values).find((flag) => !["policy", "source", "command"].includes(flag));
  if (stray) throw new InputError(`--${stray} goes with --to AGENT.`);
  const source = oneOf("--source", values.source, SOURCES) ?? "project";
  const policyFile = required("--policy FILE", values.policy);
  const policy = await loadPolicy(await readPolicyAt(policyFile));
  const sources = exportableSources(policy);
  if (!sources.includes(source))
    throw new InputError(`This policy has no ${source} settings. It has: ${sources.join(", ") || "none"}.`);
  const install = hookInstall(values.command, policyFile, source !== "user" && source !== "managed");
  const { text, notes } = exportSettings(policy, source, install);
  notes.forEach(printError);
  await write(text);
  return EXIT.ok;
}
