import { expandTemplate } from "../policy/template";
import { ReplaySession } from "../replay/session";
import type { Suggestion } from "../replay/suggest";
import { InputError } from "../trace/input-error";
import { readFlags } from "./arguments";
import { EXIT } from "./exit-codes";
import { HISTORY_HELP, historyFromFlags } from "./histories";
import { print, printJson } from "./output";
import { replayLines } from "./print-replay";
import { SETTINGS_FLAGS, SETTINGS_FLAGS_HELP } from "./settings-flags";

export const help = `Judge the calls in past sessions by a policy, and rank the causes of prompts.

Usage: whyask replay [SETTINGS] [--json] [--changed-at TIME] [PATH…]

${HISTORY_HELP}
  --changed-at TIME
        when the settings last changed, such as 2026-03-01T09:00 (default: when their files did);
        earlier calls are not compared with their real decisions

Each project's calls are judged by that project's settings, unless a settings file or --cwd is
named. Each call is judged in its own directory and mode, unless --mode is given. Nothing is run.

${SETTINGS_FLAGS_HELP}`;

const OPTIONS = { ...SETTINGS_FLAGS, json: { type: "boolean" }, "changed-at": { type: "string" } } as const;

function timeFrom(given: string | undefined): number | undefined {
  if (given === undefined) return undefined;
  if (/^\d{4}-\d\d-\d\d/.test(given) && !Number.isNaN(Date.parse(given))) return Date.parse(given);
  throw new InputError(`--changed-at cannot be "${given}". It takes a time such as 2026-03-01T09:00.`);
}

/**
 * A program that does not know of `asks` adds each of `suggestions` alone. So a rule that needs its asks is listed
 * apart, unless it runs the project's own code, which can do anything with or without them.
 */
function suggestionsToJson(all: readonly Suggestion[]): object {
  const toJson = ({ rule, source, count, asks, worstCase }: Suggestion): object => ({
    rule,
    source,
    count,
    asks: asks.flatMap(expandTemplate),
    effects: worstCase?.effects ?? [],
  });
  const needsAsks = ({ isSafeAlone, worstCase }: Suggestion): boolean =>
    !isSafeAlone && !worstCase?.effects.includes("builds");
  return {
    suggestions: all.filter((one) => !needsAsks(one)).map(toJson),
    suggestionsWithAsks: all.filter(needsAsks).map(toJson),
  };
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = readFlags(args, OPTIONS, { allowPositionals: true });
  const { log, reading, trial } = await historyFromFlags(positionals, values, timeFrom(values["changed-at"]));
  const session = new ReplaySession(log);
  const { summary, agreement } = await session.report(trial, trial.policy);
  const report = { ...summary, ...reading, agreement };
  await (values.json
    ? printJson({ ...report, ...suggestionsToJson(await session.suggestions()) })
    : print(replayLines(report).join("\n")));
  return EXIT.ok;
}
