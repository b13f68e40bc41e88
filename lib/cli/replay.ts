import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { expandTemplate } from "../policy/template";
import { readHistory, type HistoryFile } from "../replay/read";
import { ReplaySession } from "../replay/session";
import type { Suggestion } from "../replay/suggestion";
import { isTranscriptName } from "../replay/transcript-format";
import { InputError } from "../trace/input-error";
import { fileError } from "../workspace/files";
import { readFlags, required } from "./arguments";
import { EXIT } from "./exit-codes";
import { print, printJson, printWarning, warnOfSettings } from "./output";
import { replayLines } from "./print-replay";
import { policyFromFlags, SETTINGS_FLAGS, SETTINGS_FLAGS_HELP, settingsFiles } from "./settings-flags";

export const help = `Judge the calls in past sessions by a policy, and rank the causes of prompts.

Usage: whyask replay [SETTINGS] [--json] [--changed-at TIME] PATH…

  PATH               a transcript, a folder of them such as ~/.claude/projects, a bash,
                     zsh or fish history file, what "history" prints, a list of commands,
                     or - for standard input
  --changed-at TIME  when the settings last changed, such as 2026-03-01T09:00 (default: when
                     their files did); earlier calls are not compared with their real decisions

Each call is judged in its own directory and mode, unless --mode is given. Nothing is run.

${SETTINGS_FLAGS_HELP}`;

const OPTIONS = { ...SETTINGS_FLAGS, json: { type: "boolean" }, "changed-at": { type: "string" } } as const;

async function* readBytes(path: string): AsyncIterable<Uint8Array> {
  try {
    yield* path === "-" ? process.stdin : createReadStream(path);
  } catch (error) {
    throw fileError(path, error);
  }
}

async function filesAt(path: string): Promise<string[]> {
  try {
    if (path === "-" || !(await stat(path)).isDirectory()) return [path];
    const names = await readdir(path, { recursive: true });
    return names
      .filter(isTranscriptName)
      .sort()
      .map((name) => join(path, name));
  } catch (error) {
    throw fileError(path, error);
  }
}

async function lastChange(given: string | undefined, paths: readonly string[]): Promise<number | undefined> {
  if (given !== undefined) {
    if (/^\d{4}-\d\d-\d\d/.test(given) && !Number.isNaN(Date.parse(given))) return Date.parse(given);
    throw new InputError(`--changed-at cannot be "${given}". It takes a time such as 2026-03-01T09:00.`);
  }
  const times = await Promise.all(paths.map(async (path) => (await stat(path)).mtimeMs));
  return times.length === 0 ? undefined : Math.max(...times);
}

/**
 * A program that does not know of `asks` adds each of `suggestions` alone. So a rule that needs its asks is listed
 * apart, unless it runs the project's own code, which can do anything with or without them.
 */
function suggestionsToJson(all: readonly Suggestion[]): object {
  const listed = all.map(({ rule, source, count, asks, worstCase }) => ({
    rule,
    source,
    count,
    asks: asks.flatMap(expandTemplate),
    effects: worstCase?.effects ?? [],
  }));
  const needsAsks = ({ asks, effects }: (typeof listed)[number]): boolean =>
    asks.length > 0 && !effects.includes("builds");
  return {
    suggestions: listed.filter((one) => !needsAsks(one)),
    suggestionsWithAsks: listed.filter(needsAsks),
  };
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = readFlags(args, OPTIONS, { allowPositionals: true });
  required("PATH", positionals[0]);
  const policy = await policyFromFlags(values);
  warnOfSettings(policy);
  const settingsPaths = settingsFiles(values).map(([, path]) => path);
  const changedAt = await lastChange(
    values["changed-at"],
    settingsPaths.length === 0 && values.policy ? [values.policy] : settingsPaths,
  );

  const paths = (await Promise.all(positionals.map(filesAt))).flat();
  if (paths.length === 0) throw new InputError(`There is no .jsonl file in ${positionals.join(", ")}.`);
  const files = paths.map((name): HistoryFile => ({ name, open: () => readBytes(name) }));
  const { log, reading } = await readHistory(files, changedAt);
  for (const { file, cause } of reading.skippedFiles) printWarning(`${file} was skipped. ${cause}`);
  if (reading.skippedFiles.length === files.length) throw new InputError("No file could be read.");

  const { summary, suggestions, agreement } = await new ReplaySession(log).report(
    { policy, mode: values.mode },
    policy,
  );
  const report = { ...summary, ...reading, suggestions, agreement };
  await (values.json
    ? printJson({ ...report, ...suggestionsToJson(suggestions) })
    : print(replayLines(report).join("\n")));
  return EXIT.ok;
}
