import { accessSync, constants, realpathSync } from "node:fs";
import type { Place } from "../../../shell/paths";
import type { Call } from "../../../trace/call";
import { changesOf, pathFrom, type FileChange } from "../changes/changes";
import { commandOf, kindOf } from "../tools";
import { ChangedPaths } from "./changed-paths";

/** What to save before a call, and what an undo could still not put back. */
export interface Coverage {
  readonly paths: readonly string[];
  readonly notCovered: readonly string[];
}

/** Variables of our own environment that change how Bash reads a line, each with the lines that it bears on. */
const STEERING_VARIABLES = { CDPATH: /\b(cd|pushd)\b/, BASH_ENV: /./, BASHOPTS: /[*?[]/ };

function succeeds(attempt: () => unknown): boolean {
  try {
    return attempt() !== false;
  } catch {
    return false;
  }
}

/** Bash keeps the `PWD` that it inherits, so in a linked folder `cd ..` may lead to the link's parent or the real one. */
function spellingsOf(cwd: string): string[] {
  const { PWD = cwd } = process.env;
  if (!succeeds(() => realpathSync(cwd))) return [cwd];
  const real = realpathSync(cwd);
  return [...new Set([cwd, real, ...(succeeds(() => realpathSync(PWD) === real) ? [PWD] : [])])];
}

function changedFrom(call: Call, place: Place, named: readonly FileChange[]): ChangedPaths {
  const tried = new Set([place.cwd]);
  const work = (isDoubtful: (folder: string) => boolean): ChangedPaths => {
    const changes = changesOf(call, place, (folder) => {
      tried.add(folder);
      return !isDoubtful(folder) && succeeds(() => accessSync(`${folder}/.`, constants.X_OK));
    });
    return new ChangedPaths({ ...changes, seen: [...changes.seen, ...named] });
  };
  // A `cd` to a folder that is there succeeds, unless the line itself gets in its way.
  const hopeful = work(() => false);
  const changed = [...tried].some((folder) => hopeful.disturbs(folder)) ? work(() => true) : hopeful;
  if ([...tried].some((folder) => changed.moves(folder)) && /\.\.|\b(cd|pushd|popd)\b/.test(commandOf(call)))
    changed.notCovered.add("paths that start in a folder which the line moves");
  return changed;
}

export function coverageOf(call: Call, place: Place, alsoSave: readonly string[]): Coverage {
  const named = alsoSave.flatMap((given) =>
    (["remove", "write"] as const).map((action) => ({
      path: pathFrom(given, place),
      action,
      isRecursive: true,
    })),
  );
  const all = spellingsOf(place.cwd).map((cwd) => changedFrom(call, { ...place, cwd }, named));
  const inherited = Object.entries(STEERING_VARIABLES)
    .filter(([name, lines]) => process.env[name] && kindOf(call) === "shell" && lines.test(commandOf(call)))
    .map(([name]) => `what follows from ${name} in the environment`);
  return {
    paths: [...new Set(all.flatMap(({ paths }) => paths))],
    notCovered: [...new Set([...all.flatMap(({ notCovered }) => [...notCovered]), ...inherited])],
  };
}
