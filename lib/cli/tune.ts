import { existsSync } from "node:fs";
import { ROUTES, type Route } from "../analysis/plan";
import { loadAnalysis } from "../engines/analysers";
import { isClaudePolicy, type ClaudePolicy } from "../engines/claude";
import type { LoadedPolicy } from "../engines/load";
import { engineOf } from "../engines/registry";
import { parseJsonObject } from "../policy/json";
import { jsonChanges } from "../policy/json-changes";
import { priceOf } from "../replay/plan-text";
import { isTicked, Tuning, type PlanReport, type Ticks } from "../replay/tuning";
import { InputError } from "../trace/input-error";
import { tunableFiles } from "../workspace/draft";
import type { SettingsPaths } from "../workspace/find";
import { oneOf, readFlags } from "./arguments";
import { EXIT } from "./exit-codes";
import { HISTORY_HELP, historyFromFlags } from "./histories";
import { inlineLess } from "./inline-less";
import { print, printJson } from "./output";
import { planLines } from "./print-plan";
import { editsBetween, reviewAndWrite, type SettingsChange } from "./review-and-write";
import {
  namesAnyFile,
  pathsFromFlags,
  SETTINGS_FLAGS,
  SETTINGS_FLAGS_HELP,
  type Flags,
} from "./settings-flags";

export const help = `Work out from your history one plan of settings that saves prompts, for all projects at once.

Usage: whyask tune [SETTINGS] [--route ROUTE] [--with ID]… [--without ID]… [--json | --write [--yes]] [PATH…]

${HISTORY_HELP}
  --route ROUTE  ${ROUTES.join(", ")} (default: rules)
  --with ID, --without ID
                 tick or untick an item, by the [id] that the plan shows
  --json         print {"before", "after", "settings": {"user", "project", "local"}, "changes", …}
  --write        show the difference and what gets looser, ask, and change the files after a
                 checkpoint that whyask undo restores
  --yes          with --write, do not ask

Nothing risky or unknown is ticked. Without --write nothing is changed.

${SETTINGS_FLAGS_HELP}`;

const IDS = { type: "string", multiple: true } as const;
const OPTIONS = {
  ...SETTINGS_FLAGS,
  route: { type: "string" },
  with: IDS,
  without: IDS,
  json: { type: "boolean" },
  write: { type: "boolean" },
  yes: { type: "boolean" },
} as const;

const OWN_SOURCES = ["user", "project", "local"] as const;

/** With named files, a preview shows all three, and a write changes only those. */
async function filesOf(policy: LoadedPolicy, flags: Flags, isWriting = false): Promise<SettingsPaths> {
  const { cwd } = policy.context;
  const paths = await pathsFromFlags({ ...flags, cwd });
  if (!namesAnyFile(flags)) return tunableFiles(existsSync(cwd) ? paths : { user: paths.user }, cwd);
  return Object.fromEntries(
    OWN_SOURCES.flatMap((source) =>
      (paths[source] ?? !isWriting) ? [[source, paths[source] ?? source]] : [],
    ),
  );
}

function ticksFrom(
  tuning: Tuning,
  route: Route,
  ticked: readonly string[] = [],
  unticked: readonly string[] = [],
): Ticks {
  const ids = tuning.plan(route).items.map(({ id }) => id);
  const unknown = [...ticked, ...unticked].find((id) => !ids.includes(id));
  if (unknown !== undefined)
    throw new InputError(`The plan has no item "${unknown}". It has: ${ids.join(", ")}.`);
  const both = ticked.find((id) => unticked.includes(id));
  if (both !== undefined) throw new InputError(`Give "${both}" to --with or to --without, not both.`);
  return Object.fromEntries([...ticked.map((id) => [id, true]), ...unticked.map((id) => [id, false])]);
}

function settingsOf({ settings }: ClaudePolicy): object {
  // A file that is not JSON is never changed, and stands here as its text.
  const valueOf = (text: string | undefined): unknown => {
    try {
      return parseJsonObject(text, "It");
    } catch {
      return text;
    }
  };
  return Object.fromEntries(OWN_SOURCES.map((source) => [source, valueOf(settings[source])]));
}

/** Each rule or value that comes or goes, once for each file. */
function changesToJson(changes: readonly SettingsChange[]): object[] {
  const all = changes.flatMap(({ before, after, paths }) =>
    OWN_SOURCES.filter((source) => before.settings[source] !== after.settings[source]).flatMap((source) => {
      const [was, is] = [before, after].map(({ settings }) => parseJsonObject(settings[source], source));
      const entries = (path: readonly string[], old: unknown, now: unknown): object[] => {
        if (typeof now === "object" && !Array.isArray(now))
          return jsonChanges(old ?? {}, now, path).flatMap((change) =>
            entries(change.path, change.before, change.after),
          );
        const about = { source, file: paths[source], key: path.join(".") };
        if (!Array.isArray(now)) return [{ ...about, action: "set", value: now }];
        const had: unknown[] = Array.isArray(old) ? old : [];
        return [
          ...now.filter((value) => !had.includes(value)).map((value) => ({ ...about, action: "add", value })),
          ...had
            .filter((value, at) => !now.includes(value) || had.indexOf(value) < at)
            .map((value) => ({ ...about, action: "remove", value })),
        ];
      };
      return entries([], was, is);
    }),
  );
  return [...new Map(all.map((change) => [JSON.stringify(change), change])).values()];
}

function toJson(report: PlanReport, changes: readonly SettingsChange[], here: string): object {
  const { plan, ticks, basis, routes, harm } = report;
  const { route } = plan;
  const shown =
    changes.find(({ before }) => before.context.cwd === here) ??
    changes.find(({ paths }) => paths.local) ??
    changes[0];
  return {
    ...routes[route].saving,
    settings: shown && settingsOf(shown.after),
    changes: changesToJson(changes),
    projects: Object.fromEntries(changes.map(({ after }) => [after.context.cwd, settingsOf(after)])),
    route,
    ...basis,
    routes: Object.fromEntries(
      ROUTES.map((one) => [
        one,
        { ...routes[one].saving, price: one === route ? priceOf(plan, ticks) : priceOf(routes[one].outline) },
      ]),
    ),
    items: plan.items.map(({ edits, ...item }) => ({
      ...item,
      isTicked: isTicked({ ...item, edits }, ticks),
    })),
    habits: plan.habits,
    ...harm,
  };
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = readFlags(args, OPTIONS, { allowPositionals: true });
  const route = oneOf("--route", values.route, ROUTES) ?? "rules";
  if (values.yes && !values.write) throw new InputError("--yes goes with --write.");
  if (values.json && values.write) throw new InputError("Give --json or --write, not both.");
  inlineLess();
  const { log, trial } = await historyFromFlags(positionals, values);
  if (log.size === 0) throw new InputError("The history holds no call.");
  const policies = [trial.policy, ...Object.values(trial.projects ?? {})];
  const files = new Map(
    await Promise.all(policies.map(async (one) => [one, await filesOf(one, values, values.write)] as const)),
  );
  const tuning = Tuning.of(log, trial, await loadAnalysis(), (policy) => files.get(policy) ?? {});
  if (!tuning)
    throw new InputError(`tune changes settings files, and a ${engineOf(trial.policy).noun} has none.`);
  if (tuning.targets.every(({ files }) => Object.keys(files).length === 0))
    throw new InputError("--write changes user, project and local settings files. Name those, or none.");
  const { whyNot } = tuning.plan(route);
  if (whyNot) throw new InputError(whyNot);

  const ticks = ticksFrom(tuning, route, values.with, values.without);
  const report = tuning.report(route, ticks);
  const changes = tuning.tuned(route, ticks).flatMap((after, index) => {
    const { policy: before, files: paths } = tuning.targets[index] ?? {};
    return before && paths && isClaudePolicy(before) && isClaudePolicy(after) ? { before, after, paths } : [];
  });
  if (values.json) await printJson(toJson(report, changes, trial.policy.context.cwd));
  else await print(planLines(report).join("\n"));
  if (values.json) return EXIT.ok;

  const changed = changes.filter((change) => editsBetween(change).length > 0);
  if (changed.length === 0) await print("There is nothing to change.");
  else if (!values.write)
    await print("Nothing was changed. To review and install the ticked items, add --write.");
  else
    await print("").then(() =>
      reviewAndWrite(changed, { label: "whyask tune --write", isConfirmed: values.yes }),
    );
  return EXIT.ok;
}
