// Who would get which new prompts from a managed file, going by the calls that they made before.
import { basename, resolve } from "node:path";
import { setSettingsText, type ClaudePolicy } from "../../engines/claude";
import { loadPolicy, type LoadedPolicy } from "../../engines/load";
import type { CallLog, LoggedCall } from "../../replay/log";
import { judgeFor, type Trial } from "../../replay/trial";
import { describeCall } from "../../trace/call";
import { isLooser } from "../../trace/decision";
import { decidingRule } from "../../trace/explain";
import { remembered } from "../../trace/remembered";
import type { Trace } from "../../trace/trace";
import type { Repository } from "./managed-file";

/**
 * "prompt": it ran unasked, and would ask. "denied": it would be refused. "maybe": it would ask, and by the
 * repository's rules it did already, but the person may have an allow rule of their own for it.
 */
export type Consequence = "prompt" | "denied" | "maybe";

export interface NewPrompt {
  readonly call: string;
  readonly consequence: Consequence;
  readonly rule?: string;
  count: number;
}

/** One person's calls in one project. */
export interface Impact {
  readonly history: string;
  readonly project?: string;
  /** The audited repository of the same name, whose settings judged these calls. */
  readonly target?: string;
  calls: number;
  /** The most frequent first. */
  readonly changes: NewPrompt[];
}

function consequenceOf(
  { circumstances: { recorded } }: LoggedCall,
  was: Trace,
  is: Trace,
): Consequence | undefined {
  const [before, after] = [was.outcome.decision, is.outcome.decision];
  if (after === "deny") return before === "deny" ? undefined : "denied";
  if (after !== "ask") return undefined;
  if (isLooser(before, "ask")) return "prompt";
  const hasNewRule = decidingRule(is)?.list === "ask" && decidingRule(was)?.list !== "ask";
  if (!hasNewRule || recorded === "ask") return undefined;
  return recorded && isLooser(recorded, "ask") ? "prompt" : "maybe";
}

const lastNameOf = (folder: string): string => folder.split(/[\\/]/).findLast((name) => name !== "") ?? "";

/** A history comes from another machine, so a project is known by its folder's name, where only one has it. */
function repositoryFor(project: string, repositories: readonly Repository[]): Repository | undefined {
  const namesakes = repositories.filter(({ name }) => basename(resolve(name)) === lastNameOf(project));
  return namesakes.length === 1 ? namesakes[0] : namesakes.find(({ name }) => resolve(name) === project);
}

export async function impactsOf(
  history: { readonly name: string; readonly log: CallLog },
  repositories: readonly Repository[],
  around: ClaudePolicy,
  managed: string,
): Promise<Impact[]> {
  const known = new Map(
    history.log.projects.map((project) => [project, repositoryFor(project, repositories)]),
  );
  async function trialWith(edit: (policy: ClaudePolicy) => ClaudePolicy): Promise<Trial> {
    const projects: Record<string, LoadedPolicy> = {};
    for (const [project, own] of known) if (own) projects[project] = await loadPolicy(edit(own.policy));
    return { policy: await loadPolicy(edit(around)), projects, mode: around.context.mode };
  }
  const before = judgeFor(await trialWith((policy) => policy));
  const after = judgeFor(await trialWith((policy) => setSettingsText(policy, "managed", managed)));

  const impacts = new Map<string | undefined, Impact>();
  const changes = new Map<string, NewPrompt>();
  history.log.forEach((logged) => {
    const { project } = logged.circumstances;
    const target = project === undefined ? undefined : known.get(project)?.name;
    const impact = remembered(impacts, project, () => ({
      history: history.name,
      project,
      target,
      calls: 0,
      changes: [],
    }));
    impact.calls += logged.count;
    const [was, is] = [before(logged), after(logged)];
    const consequence = was && is && consequenceOf(logged, was, is);
    if (!consequence) return;
    const call = describeCall(logged.call);
    remembered(changes, JSON.stringify([project, call, consequence]), () => {
      const change = { call, consequence, rule: decidingRule(is)?.text, count: 0 };
      impact.changes.push(change);
      return change;
    }).count += logged.count;
  });
  for (const impact of impacts.values()) impact.changes.sort((one, other) => other.count - one.count);
  return [...impacts.values()];
}
