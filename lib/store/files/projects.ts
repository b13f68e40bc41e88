// Keeps each project's draft in step with its real files.
import { dequal } from "dequal/lite";
import { isClaudePolicy, type ClaudePolicy } from "../../engines/claude";
import { asEditOf, loadPolicy } from "../../engines/load";
import type { Side } from "../../policy/json-merge";
import { differsFromFiles, rebase } from "../../workspace/draft";
import { FILES_ID, showPolicy, useOpenPolicy } from "../policy";
import { notify } from "../toast";
import { ask } from "./connection";
import { setProject, useFiles, type OpenedProject, type ProjectDraft } from "./state";

/** The drafts from before a reload, until their projects are looked at. */
export const recalledDrafts = new Map<string, ProjectDraft>();

let queue: Promise<unknown> = Promise.resolve();

/** So that an older look at the files never overtakes a newer one, or a save. */
export function inOrder<Value>(work: () => Promise<Value>): Promise<Value> {
  const result = queue.then(work);
  queue = result.catch(() => undefined);
  return result;
}

/** The steps to undo get the change too. Otherwise an undo would take a rule that Claude Code added out of the draft. */
function showRebased({ folder, draft, base }: OpenedProject, oldBase: ClaudePolicy): void {
  const { id, policy } = useOpenPolicy.getState();
  if (id !== FILES_ID + folder || !policy) return;
  const { pastStates, futureStates } = useOpenPolicy.temporal.getState();
  const rebased = (steps: typeof pastStates): typeof pastStates =>
    steps.flatMap(({ policy: mine, message }) => {
      const step =
        mine && isClaudePolicy(mine) && rebase({ base: oldBase, mine, theirs: base }, "theirs").draft;
      return step && !dequal(step, draft) ? { policy: asEditOf(policy, step), message } : [];
    });
  useOpenPolicy.setState({ policy: asEditOf(policy, draft) });
  useOpenPolicy.temporal.setState({ pastStates: rebased(pastStates), futureStates: rebased(futureStates) });
}

/** Merges the files into the draft. A conflict stops that, until the person names a `winner`. */
export function settle(project: OpenedProject, winner?: Side): OpenedProject {
  const { base, draft: mine, look } = project;
  const theirs = look.files.policy;
  const isCurrent = dequal(base, theirs);
  const { draft, conflicts } = isCurrent
    ? { draft: mine, conflicts: [] }
    : rebase({ base, mine, theirs }, winner ?? "mine");
  const merges = !isCurrent && (conflicts.length === 0 || winner !== undefined);
  const settled = merges ? { ...project, base: theirs, draft, conflicts: [] } : { ...project, conflicts };
  setProject(settled);
  if (merges) showRebased(settled, base);
  return settled;
}

/** Asks for the project's files and prompts as they are now. Call it through `inOrder`. */
export async function lookAt(folder: string, isOwnChange = false): Promise<OpenedProject> {
  const { look } = await ask("look", {
    folder,
    version: useFiles.getState().projects.get(folder)?.look.version,
  });
  const known = useFiles.getState().projects.get(folder);
  if (known && !look) return known;
  if (!look) throw new Error("The server sent no files.");
  const { policy } = look.files;
  const start = known ?? { base: policy, draft: policy, ...recalledDrafts.get(folder) };
  recalledDrafts.delete(folder);
  const project = settle({ conflicts: [], ...start, folder, look });
  const hasChanged = known && differsFromFiles(known.look.files.policy, policy);
  if (
    hasChanged &&
    !isOwnChange &&
    project.conflicts.length === 0 &&
    useOpenPolicy.getState().id === FILES_ID + folder
  )
    notify(
      differsFromFiles(project.draft, policy)
        ? "Your files changed on disk. That change is now in your draft too."
        : "Your files changed on disk. You now see them as they are.",
    );
  return project;
}

/** Puts a project's draft on screen. */
export function openProject(folder: string): Promise<void> {
  return inOrder(async () => {
    // Without the server, the draft that this tab holds is still worth showing.
    const known = useFiles.getState().projects.get(folder);
    const { draft } = await lookAt(folder).catch((error: unknown) => known ?? Promise.reject(error));
    const policy = await loadPolicy(draft);
    useFiles.setState({ folder });
    if (useOpenPolicy.getState().id !== FILES_ID + folder)
      showPolicy({ id: FILES_ID + folder, policy, origin: "files" });
  });
}

useOpenPolicy.subscribe(({ id = "", policy, origin }) => {
  const project = origin === "files" && useFiles.getState().projects.get(id.slice(FILES_ID.length));
  if (!project || !policy || !isClaudePolicy(policy) || policy === project.draft) return;
  setProject({ ...project, draft: policy });
  // An edit can end a conflict. The store has to finish this edit before it takes the merged draft.
  if (project.conflicts.length > 0)
    void inOrder(async () => settle(useFiles.getState().projects.get(project.folder) ?? project));
});
