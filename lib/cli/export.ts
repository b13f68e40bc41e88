import { SOURCES } from "../engines/claude";
import { DEFAULT_INSTALL } from "../engines/engine";
import { loadPolicy } from "../engines/load";
import { exportableSources, exportSettings } from "../formats/export";
import { InputError } from "../trace/input-error";
import { oneOf, readFlags, required } from "./arguments";
import { EXIT } from "./exit-codes";
import { readPolicyAt } from "./read-policy";
import { hookInstall } from "./hook-install";
import { printError, write } from "./output";

export const help = `Print one source's settings JSON from a policy file.

Usage: whyask export --policy FILE [--source SOURCE] [--command PATH]

  --source SOURCE  ${SOURCES.join(", ")} (default: project)
  --command PATH   how an exported hook starts whyask: a path, or a command such as "npx whyask"
                   (default: ${DEFAULT_INSTALL.program})

A harness policy, and a policy with exceptions, export as settings that install
"whyask hook", so whyask must be installed wherever they are used. That hook reads FILE:
in a project's settings from the project's folder, and in others by its full path.`;

export async function run(args: string[]): Promise<number> {
  const { values } = readFlags(args, {
    policy: { type: "string" },
    source: { type: "string" },
    command: { type: "string", default: DEFAULT_INSTALL.program },
  });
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
