// Finds the files of the agents other than Claude Code.
import { existsSync, readdirSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import type { RuleFileEngine } from "../engines/rule-file/engine";
import { resolvePath, type Place } from "../shell/paths";
import { statOf } from "./disk";

/** Where a new file of the agent's usual source goes. */
export function usualAgentPath({ paths }: RuleFileEngine, place: Place): string {
  const path = resolvePath(Object.values(paths)[0] ?? "", place);
  return !existsSync(path) && path.endsWith(".json") && existsSync(`${path}c`) ? `${path}c` : path;
}

/** The files of its usual source that exist. In the home they have a folder of their own, where each one counts. */
export function agentFilesAt(engine: RuleFileEngine, place: Place): string[] {
  const usual = usualAgentPath(engine, place);
  const folder = dirname(usual);
  const paths =
    folder === place.cwd || !statOf(folder)?.isDirectory()
      ? [usual, `${usual}c`]
      : readdirSync(folder)
          .filter((name) => extname(name) === extname(usual))
          .map((name) => join(folder, name));
  return paths.filter((path) => statOf(path)?.isFile()).sort();
}
