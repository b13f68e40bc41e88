import { homedir } from "node:os";
import { resolve } from "node:path";
import { guardsLost, mergeSettings, SOURCES, withExplainingHook, type Source } from "../engines/claude";
import { DEFAULT_INSTALL, type HookInstall } from "../engines/engine";
import { CheckpointStore } from "../engines/harness/node";
import { loadPolicy } from "../engines/load";
import { exportableSources, exportSettings } from "../formats/export";
import { isPolicyFile } from "../formats/policy-file";
import { isWithin } from "../shell/paths";
import { InputError } from "../trace/input-error";
import { fileError, textIfAny } from "../workspace/files";
import { usualPaths } from "../workspace/find";
import { checkLoads } from "../workspace/permitted";
import { oneOf, readFlags, required } from "./arguments";
import { EXIT } from "./exit-codes";
import { readPolicyAt } from "./read-policy";
import { hookInstall, missingProgram } from "./hook-install";
import { oneLine, print, printWarning } from "./output";
import { printDifference } from "./print-difference";
import { confirm, hasTerminal } from "./prompt";

export const help = `Install a policy's settings, after a checkpoint that whyask undo restores.

Usage: whyask apply --policy FILE [--source SOURCE] [--to FILE] [--command PATH] [--dry-run] [--yes]
       whyask apply --explain [--source SOURCE] [--to FILE] [--command PATH] [--dry-run]

  --explain        install only the hook that puts the reason for a command's prompt into it
  --source SOURCE  ${SOURCES.join(", ")} (default: project, and user for --explain)
  --to FILE        the settings file to change (default: that source's usual place)
  --command PATH   how a hook starts whyask: a path, or a command such as "npx whyask"
                   (default: ${DEFAULT_INSTALL.program})
  --dry-run        show the difference and change nothing
  --yes            drop the file's deny and ask rules that the policy lacks, without asking

The policy's deny, ask and allow lists replace the file's. The file's other keys and its
hooks stay. A harness policy installs only its hook.

If that would drop a deny or ask rule, or change the mode or the sandbox, it asks first.
With no terminal and no --yes, it then changes nothing and exits 2.`;

const OPTIONS = {
  policy: { type: "string" },
  explain: { type: "boolean" },
  source: { type: "string" },
  to: { type: "string" },
  command: { type: "string" },
  "dry-run": { type: "boolean" },
  yes: { type: "boolean" },
} as const;

/** The policy may be older than the file, and so lack a rule that someone has added since. */
async function confirmLosses(losses: string): Promise<void> {
  if (!hasTerminal())
    throw new InputError(
      `${losses}\nNothing was changed. Add these to the policy, or give --yes to drop them.`,
    );
  if (!(await confirm(`${losses}\nDrop them?`, process.stdin, process.stderr)))
    throw new InputError("Nothing was changed.");
}

/** What goes into a settings file. */
interface Installation {
  readonly label: string;
  readonly hasHook: boolean;
  into(text: string, path: string): string;
}

async function installingPolicy(
  policyPath: string,
  source: Source,
  install: HookInstall,
): Promise<Installation> {
  const policy = await loadPolicy(await readPolicyAt(policyPath));
  const sources = exportableSources(policy);
  if (!sources.includes(source))
    throw new InputError(
      `This policy has no ${source} settings.${sources.length > 0 ? ` Try --source ${sources.join(" or ")}.` : ""}`,
    );
  const exported = exportSettings(policy, source, install);
  return {
    label: `--policy ${policyPath}`,
    hasHook: exported.hook !== undefined,
    into: (text, path) => mergeSettings(text, exported, path),
  };
}

function installingExplanations(source: Source, { program }: HookInstall): Installation {
  return { label: "--explain", hasHook: true, into: (text) => withExplainingHook(text, source, program) };
}

export async function run(args: string[]): Promise<number> {
  const { values } = readFlags(args, OPTIONS);
  if (values.explain && values.policy !== undefined)
    throw new InputError("Give --policy or --explain, not both.");
  const source = oneOf("--source", values.source, SOURCES) ?? (values.explain ? "user" : "project");
  const policyPath = values.explain ? undefined : required("--policy FILE", values.policy);
  const usual = usualPaths({ home: homedir(), cwd: process.cwd() });
  const path = resolve(required("--to FILE", values.to ?? usual[source]));
  const isForProject =
    (source === "project" || source === "local") && isWithin(path, process.cwd()) && path !== usual.user;
  const { command: program = DEFAULT_INSTALL.program } = values;
  const install = hookInstall(program, policyPath ?? DEFAULT_INSTALL.policyFile, isForProject);
  const { label, hasHook, into } =
    policyPath === undefined
      ? installingExplanations(source, install)
      : await installingPolicy(policyPath, source, install);
  const before = (await textIfAny(path)) ?? "";
  if (before.includes("\uFFFD"))
    throw new InputError(`${path} is not valid UTF-8, and writing it back would change its other text.`);
  if (isPolicyFile(before)) throw new InputError(`${path} is a policy file, not a settings file.`);
  const after = into(before, path);
  checkLoads(after, source, path);
  const missing = hasHook && missingProgram(program);
  if (missing)
    printWarning(`${missing} was not found, and without it the hook fails. Give its path with --command.`);
  if (after === before) {
    await print(`${oneLine(path)} already holds these settings.`);
    return EXIT.ok;
  }
  await printDifference(path, before, after);
  const lost = guardsLost(before, after, path).map((guard) => `\n  ${oneLine(guard)}`);
  const losses = `${oneLine(path)} has settings that this policy would drop:${lost.join("")}`;
  if (lost.length > 0 && (values["dry-run"] || values.yes)) printWarning(losses);
  else if (lost.length > 0) await confirmLosses(losses);
  if (values["dry-run"]) return EXIT.ok;
  if (((await textIfAny(path)) ?? "") !== before)
    throw new InputError(`${path} was edited meanwhile, so it was left alone. Run this again.`);
  const { id } = await new CheckpointStore()
    .write(path, after, `whyask apply ${label}`)
    .catch((error: NodeJS.ErrnoException) => {
      throw fileError(error.path ?? path, error);
    });
  await print(`\nWrote ${oneLine(path)}. To put it back: whyask undo ${id}`);
  printWarning(
    "A running agent needs a moment to reload its settings, so what it does right after this means nothing.",
  );
  return EXIT.ok;
}
