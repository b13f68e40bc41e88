import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { homedir } from "node:os";
import { delimiter, dirname, join, relative, resolve } from "node:path";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import writeFileAtomic from "write-file-atomic";
import { mergeSettings, readSettings, SOURCES, type Source } from "../engines/claude";
import { DEFAULT_INSTALL } from "../engines/engine";
import { CheckpointStore, followLinks } from "../engines/harness/node";
import { deciderFor, loadPolicy } from "../engines/load";
import { exportableSources, exportSettings } from "../formats/export";
import { isPolicyFile } from "../formats/policy-file";
import { isWithin, resolvePath } from "../shell/paths";
import { InputError } from "../trace/input-error";
import { oneOf, readFlags, required } from "./arguments";
import { EXIT } from "./exit-codes";
import { fileError, readPolicyAt, readTextFile } from "./files";
import { oneLine, paint, print, printWarning } from "./output";
import { usualPaths } from "./settings-flags";

export const help = `Install a policy's settings, after a checkpoint that whyask undo restores.

Usage: whyask apply --policy FILE [--source SOURCE] [--to FILE] [--command PATH] [--dry-run]

  --source SOURCE  ${SOURCES.join(", ")} (default: project)
  --to FILE        the settings file to change (default: that source's usual place)
  --command PATH   the whyask program, for a policy that installs a hook (default: ${DEFAULT_INSTALL.program})
  --dry-run        show the difference and change nothing

The policy's deny, ask and allow lists replace the file's. The file's other keys and its
hooks stay. A harness policy installs only its hook.`;

const OPTIONS = {
  policy: { type: "string" },
  source: { type: "string" },
  to: { type: "string" },
  command: { type: "string" },
  "dry-run": { type: "boolean" },
} as const;

const DIFF_STYLES = new Map([
  ["+", "green"],
  ["-", "red"],
  ["@", "dim"],
] as const);

async function printDifference(path: string, before: string, after: string): Promise<void> {
  const patch = createTwoFilesPatch(path, path, before, after, undefined, undefined, {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
  });
  for (const line of patch.trimEnd().split(/\r?\n/)) {
    const [, style] = [...DIFF_STYLES].find(([sign]) => line.startsWith(sign)) ?? [];
    await print(style ? paint(style, oneLine(line)) : oneLine(line));
  }
}

function checkLoads(text: string, source: Source, path: string): void {
  const { status, problems } = readSettings(text, source);
  const error = problems.find(({ severity }) => severity === "error");
  if (status !== "loaded")
    throw new InputError(`Claude Code would not load ${path}, so it was not changed. ${error?.message}`);
}

function isInstalled(program: string): boolean {
  if (program.includes("/")) return existsSync(resolvePath(program, { home: homedir(), cwd: process.cwd() }));
  return (process.env.PATH ?? "").split(delimiter).some((folder) => existsSync(join(folder, program)));
}

/** A project's settings are shared, so they name a policy file inside the project by a relative path. */
function pathForHook(policyPath: string, source: Source): string {
  const isShared =
    (source === "project" || source === "local") && isWithin(resolve(policyPath), process.cwd());
  return isShared ? relative(".", policyPath) : resolve(policyPath);
}

async function install(path: string, text: string, label: string): Promise<number> {
  const real = await followLinks(path);
  const { id } = await new CheckpointStore().snapshot([real], label);
  await mkdir(dirname(real), { recursive: true });
  await writeFileAtomic(real, text);
  return id;
}

export async function run(args: string[]): Promise<number> {
  const { values } = readFlags(args, OPTIONS);
  const source = oneOf("--source", values.source, SOURCES) ?? "project";
  const policyPath = required("--policy FILE", values.policy);
  const policy = await readPolicyAt(policyPath);
  // Compiling throws for an invalid policy, whose hook would block every call.
  deciderFor(await loadPolicy(policy));
  const sources = exportableSources(policy);
  if (!sources.includes(source))
    throw new InputError(
      `This policy has no ${source} settings.${sources.length > 0 ? ` Try --source ${sources.join(" or ")}.` : ""}`,
    );
  const path = resolve(
    required("--to FILE", values.to ?? usualPaths({ home: homedir(), cwd: process.cwd() })[source]),
  );
  const { command: program = DEFAULT_INSTALL.program } = values;
  const exported = exportSettings(policy, source, { program, policyFile: pathForHook(policyPath, source) });
  const before = existsSync(path) ? await readTextFile(path) : "";
  if (before.includes("\uFFFD"))
    throw new InputError(`${path} is not valid UTF-8, and writing it back would change its other text.`);
  if (isPolicyFile(before)) throw new InputError(`${path} is a policy file, not a settings file.`);
  const after = mergeSettings(before, exported.text, path);
  checkLoads(after, source, path);
  if (exported.hook && !isInstalled(program))
    printWarning(`${program} was not found, and without it the hook fails. Give its path with --command.`);
  if (after === before) {
    await print(`${oneLine(path)} already holds these settings.`);
    return EXIT.ok;
  }
  await printDifference(path, before, after);
  if (values["dry-run"]) return EXIT.ok;
  const id = await install(path, after, `whyask apply --policy ${policyPath}`).catch(
    (error: NodeJS.ErrnoException) => {
      throw fileError(error.path ?? path, error);
    },
  );
  await print(`\nWrote ${oneLine(path)}. To put it back: whyask undo ${id}`);
  printWarning(
    "A running agent needs a moment to reload its settings, so what it does right after this means nothing.",
  );
  return EXIT.ok;
}
