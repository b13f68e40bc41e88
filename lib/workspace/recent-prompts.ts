import type { LoadedPolicy } from "../engines/load";
import type { Waiting } from "../replay/transcript";
import { contextOf, judgeFor } from "../replay/trial";
import { remembered } from "../trace/remembered";
import type { Prompt } from "./prompt";
import { SessionTail } from "./session-tail";
import { projectOf, subagentsOf, type TranscriptFile } from "./sessions";

/** Once enough prompts are found, only this many further sessions can hold a later one: those that ran beside them. */
const SESSIONS_BESIDE = 12;

export interface PromptSearch {
  /** The latest first. */
  readonly sessions: readonly TranscriptFile[];
  /** The settings of a project. Absent for one whose sessions are not wanted. */
  policyOf(project: string): Promise<LoadedPolicy | undefined>;
  readonly count: number;
  /** Only the call with this id, whatever the settings now make of it. */
  readonly id?: string;
  /** How far back to look, in sessions and in bytes of each. By default, there is no limit. */
  readonly reach?: { readonly sessions: number; readonly bytes: number };
}

function answerOf({ circumstances: { recorded, refused }, mark }: Waiting): Prompt["answer"] {
  if (refused) return "refused";
  if (recorded === "ask") return "approved";
  return mark.isAnswered ? "unrecorded" : "none";
}

function timeOf({ mark }: Waiting): number {
  return Date.parse(mark.timestamp) || 0;
}

/** Finds the latest prompts. It keeps its place in each transcript, so that a second search reads only what is new. */
export class RecentPrompts {
  readonly #tails = new Map<string, SessionTail>();
  readonly #seenBefore = new Set<string>();

  async find(search: PromptSearch): Promise<Prompt[]> {
    const { count, reach = { sessions: Infinity, bytes: Infinity } } = search;
    let found: Prompt[] = [];
    let left = reach.sessions;
    for (const session of search.sessions) {
      if (left <= 0) break;
      const project = await projectOf(session);
      const policy = project === undefined ? undefined : await search.policyOf(project);
      if (!policy) continue;
      const after = found[count - 1]?.time ?? -Infinity;
      const more = await this.#promptsIn(session, policy, after, search).catch(unlessRemoved);
      // A resumed session repeats the calls of the one that it goes on from.
      const known = new Set(found.map(({ id }) => id));
      found = [...found, ...more.filter(({ id }) => !known.has(id))]
        .sort((one, other) => other.time - one.time)
        .slice(0, count);
      if (search.id !== undefined && found.length > 0) break;
      left = Math.min(left, found.length === count ? SESSIONS_BESIDE : Infinity) - 1;
    }
    return found;
  }

  /** The latest first. */
  async #promptsIn(
    session: TranscriptFile,
    policy: LoadedPolicy,
    after: number,
    { count, id, reach }: PromptSearch,
  ): Promise<Prompt[]> {
    const files = [session, ...subagentsOf(session)];
    const tail = remembered(this.#tails, session.path, () => new SessionTail());
    const judge = judgeFor({ policy });
    const inProject = ({ circumstances }: Waiting): Waiting["circumstances"] => ({
      ...circumstances,
      project: policy.context.cwd,
    });
    const isWanted = (made: Waiting): boolean => {
      const { call, circumstances, mark } = made;
      if (id !== undefined) return mark.id === id;
      if (mark.id === undefined || mark.isAnsweredByHook) return false;
      if (circumstances.recorded) return circumstances.recorded === "ask";
      const asks = judge({ call, circumstances: inProject(made) })?.outcome.decision === "ask";
      // A fix must not make the prompt that it was made for vanish from the list.
      if (asks) this.#seenBefore.add(mark.id);
      return this.#seenBefore.has(mark.id);
    };
    for (await tail.update(files); ; await tail.widen(files)) {
      const prompts: Waiting[] = [];
      let [judged, lacksMode] = [0, false];
      for (const made of tail.calls.reverse().sort((one, other) => timeOf(other) - timeOf(one))) {
        if (prompts.length === count || timeOf(made) <= after) break;
        // The line that names the mode lies further back, and the verdict depends on it.
        lacksMode = made.circumstances.mode === undefined && tail.completeSince > -Infinity;
        if (lacksMode) break;
        judged++;
        if (isWanted(made)) prompts.push(made);
      }
      const last = prompts[count - 1];
      const isEnough = !lacksMode && tail.completeSince <= (last ? timeOf(last) : after);
      const isFarEnough = tail.window > (reach?.bytes ?? Infinity) && (!lacksMode || judged > 0);
      if (isEnough || isFarEnough)
        return prompts.map((made) => ({
          id: made.mark.id ?? "",
          time: timeOf(made),
          call: made.call,
          context: {
            ...contextOf({ policy }, inProject(made)),
            cwd: policy.context.cwd,
            session: made.circumstances.session,
          },
          release: made.circumstances.release,
          answer: answerOf(made),
          hasSessionRules: tail.calls.some((one) => one.mark.grantsForSession && timeOf(one) < timeOf(made)),
        }));
    }
  }
}

function unlessRemoved(error: NodeJS.ErrnoException): [] {
  if (error.code === "ENOENT") return [];
  throw error;
}
