import type { Place } from "../shell/paths";
import { readInForce, withMachine, type Workspace } from "./in-force";
import { linksOf } from "./links";
import { findUnseen } from "./unseen";

export type { Workspace } from "./in-force";
export { furtherFiles, usualPaths, type SettingsPaths } from "./places";
export { repositoryRoot } from "./repository";

/** Finds the files as Claude Code does when it is started in `place.cwd`. */
export async function readWorkspace(place: Place): Promise<Workspace> {
  const { policy, paths, watched } = await readInForce(place);
  const links = linksOf(policy);
  const { unseen, lookedAt } = findUnseen(policy);
  return {
    policy: withMachine(policy, { links, unseen: [...(policy.context.machine?.unseen ?? []), ...unseen] }),
    paths,
    watched: [...new Set([...watched, ...lookedAt, ...Object.keys(links)])],
  };
}
