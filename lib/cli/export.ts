import { SOURCES } from "../engines/claude";
import { DEFAULT_INSTALL } from "../engines/engine";
import { exportableSources, exportSettings } from "../formats/export";
import { InputError } from "../trace/input-error";
import { oneOf, readFlags, required } from "./arguments";
import { EXIT } from "./exit-codes";
import { readPolicyAt } from "./files";
import { printError, write } from "./output";

export const help = `Print one source's settings JSON from a policy file.

Usage: whyask export --policy FILE [--source SOURCE] [--command PATH]

  --source SOURCE  ${SOURCES.join(", ")} (default: project)
  --command PATH   the whyask program that an exported hook runs (default: ${DEFAULT_INSTALL.program})

A harness policy, and a policy with exceptions, export as settings that install
"whyask hook". That hook reads FILE, from the project's folder if FILE is relative.`;

export async function run(args: string[]): Promise<number> {
  const { values } = readFlags(args, {
    policy: { type: "string" },
    source: { type: "string" },
    command: { type: "string", default: DEFAULT_INSTALL.program },
  });
  const source = oneOf("--source", values.source, SOURCES) ?? "project";
  const policyFile = required("--policy FILE", values.policy);
  const policy = await readPolicyAt(policyFile);
  const sources = exportableSources(policy);
  if (!sources.includes(source))
    throw new InputError(`This policy has no ${source} settings. It has: ${sources.join(", ") || "none"}.`);
  const { text, notes } = exportSettings(policy, source, { program: values.command, policyFile });
  notes.forEach(printError);
  await write(text);
  return EXIT.ok;
}
