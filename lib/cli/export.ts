import { SOURCES } from "../claude/context";
import { InputError } from "../trace/input-error";
import { oneOf, readArguments, required } from "./arguments";
import { EXIT } from "./exit-codes";
import { loadPolicyFile } from "./files";
import { write } from "./output";

export const help = `Print one source's settings JSON from a policy file.

Usage: whyask export --policy FILE [--source SOURCE]

  --source SOURCE  ${SOURCES.join(", ")} (default: project)`;

export async function run(args: string[]): Promise<number> {
  const { values } = readArguments(args, { policy: { type: "string" }, source: { type: "string" } });
  const source = oneOf("--source", values.source, SOURCES) ?? "project";
  const policy = await loadPolicyFile(required("--policy FILE", values.policy));
  const text = policy.kind === "claude" ? policy.settings[source] : undefined;
  if (text === undefined) throw new InputError(`This policy has no ${source} settings.`);
  await write(text);
  return EXIT.ok;
}
