import type { CallContext } from "../engines/engine";
import { deciderFor, loadPolicy, type LoadedPolicy } from "../engines/load";
import { engineOf, inContext } from "../engines/registry";
import type { Policy } from "../policy/policy";
import { isWithin } from "../shell/paths";
import type { Call } from "../trace/call";
import { InputError } from "../trace/input-error";
import type { Decide, Trace } from "../trace/trace";
import type { Circumstances, LoggedCall } from "./log";

/** What a history is replayed against. */
export interface Trial<P extends Policy = LoadedPolicy> {
  readonly policy: P;
  /** By folder, the projects whose calls are judged by settings of their own instead. */
  readonly projects?: Readonly<Record<string, P>>;
  /** Judges every call in this mode, whichever it was made in. */
  readonly mode?: string;
}

export async function loadTrial({ policy, projects = {}, mode }: Trial<Policy>): Promise<Trial> {
  const loaded = Object.entries(projects).map(async ([folder, own]) => [folder, await loadPolicy(own)]);
  return { policy: await loadPolicy(policy), projects: Object.fromEntries(await Promise.all(loaded)), mode };
}

export function policyFor<P extends Policy>(
  { policy, projects = {} }: Trial<P>,
  project: string | undefined,
): P {
  return (project !== undefined && Object.hasOwn(projects, project) && projects[project]) || policy;
}

/** The call's own directory and mode, where it has them. A transcript names no home, but its directory implies one. */
export function contextOf(
  trial: Trial<Policy>,
  { project, cwd: shellAt, mode: own }: Circumstances,
): CallContext {
  const policy = policyFor(trial, project);
  const cwd = project ?? shellAt ?? policy.context.cwd;
  const implied = /^(\/home\/[^/]+|\/Users\/[^/]+|\/root|[A-Z]:\\Users\\[^\\]+)(?=[\\/]|$)/.exec(cwd)?.[0];
  const isAtHome = cwd === policy.context.cwd || isWithin(cwd, policy.context.home);
  const home = isAtHome ? policy.context.home : (implied ?? policy.context.home);
  const { modes, writesTranscripts } = engineOf(policy);
  // A transcript's `plan` is Claude Code's, and not another engine's mode of the same name.
  return {
    home,
    cwd,
    ...(shellAt !== cwd && { movedTo: shellAt }),
    mode: modes.find((known) => known === trial.mode) ?? (writesTranscripts ? own : undefined),
  };
}

function traceUnlessTooLong(decide: Decide, call: Call): Trace | undefined {
  try {
    return decide(call);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Judges logged calls, each in its own place. The policy is compiled again only when the place changes. */
export function judgeFor(
  trial: Trial,
): (logged: Pick<LoggedCall, "call" | "circumstances">) => Trace | undefined {
  let last: { place: Circumstances; decide: Decide } | undefined;
  return ({ call, circumstances: place }) => {
    if (
      !last ||
      last.place.project !== place.project ||
      last.place.cwd !== place.cwd ||
      last.place.mode !== place.mode ||
      last.place.session !== place.session
    )
      last = {
        place,
        decide: deciderFor(
          inContext(policyFor(trial, place.project), { ...contextOf(trial, place), session: place.session }),
        ),
      };
    return traceUnlessTooLong(last.decide, call);
  };
}
