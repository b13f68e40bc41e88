import { existsSync } from "node:fs";
import type { LoadedPolicy } from "../engines/load";
import { inContext } from "../engines/registry";
import { InputError } from "../trace/input-error";
import { remembered } from "../trace/remembered";
import { realFolder } from "../workspace/files";
import { repositoryRoot } from "../workspace/find";
import type { Prompt } from "../workspace/prompt";
import { RecentPrompts } from "../workspace/recent-prompts";
import { historyFolder, sessionsNear } from "../workspace/sessions";
import { placeOf, policyFromFlags, type Flags } from "./settings-flags";

export class NoPromptError extends InputError {}

/**
 * The latest prompt, or the call with this id, of any session that began in this checkout. The policy is that of
 * the session's own folder, set to judge as the call was made.
 */
export async function findPrompt(
  flags: Flags,
  id?: string,
): Promise<{ readonly prompt: Prompt; readonly policy: LoadedPolicy }> {
  const { home, cwd } = placeOf(flags);
  const rootOf = (folder: string): string => repositoryRoot(folder) ?? folder;
  const root = rootOf(realFolder(cwd));
  const policies = new Map<string, Promise<LoadedPolicy>>();
  const policyAt = (project: string): Promise<LoadedPolicy> =>
    remembered(policies, project, () => policyFromFlags({ ...flags, cwd: project, mode: undefined }));
  const sessions = sessionsNear(home, root);
  const [prompt] = await new RecentPrompts().find({
    sessions,
    policyOf: async (project) =>
      existsSync(project) && rootOf(project) === root ? policyAt(project) : undefined,
    count: 1,
    id,
  });
  if (policies.size === 0)
    throw new NoPromptError(
      `No session in ${historyFolder(home)} began in ${root}. Give the project with --cwd.`,
    );
  if (!prompt)
    throw new NoPromptError(
      id === undefined
        ? `No call prompted in the sessions of ${root}.`
        : `No session of ${root} has the call ${id}.`,
    );
  const asMade = inContext(await policyFromFlags({ ...flags, cwd: prompt.context.cwd }), prompt.context);
  return { prompt, policy: inContext(asMade, { mode: flags.mode }) };
}
