import { dequal } from "dequal/lite";
import * as z from "zod/mini";
import { isClaudePolicy } from "../../engines/claude";
import { policySchema } from "../../engines/registry";
import { differsFromFiles } from "../../workspace/draft";
import { TICKET_PREFIX } from "../../workspace/ticket-prefix";
import { openCall, usePlayground } from "../playground";
import { FILES_ID, useOpenPolicy } from "../policy";
import { recall, remember } from "../tab-memory";
import { ApiError, connect, STATUS } from "./connection";
import { inOrder, lookAt, openProject, recalledDrafts } from "./projects";
import { useFiles, type ProjectDraft } from "./state";

const LOOK_EVERY_MS = 500;
const WHILE_HIDDEN_MS = 5_000;

const draftsSchema = z.record(z.string(), z.object({ base: policySchema, draft: policySchema }));

function allDrafts(): [string, ProjectDraft][] {
  return [...recalledDrafts, ...useFiles.getState().projects]
    .filter(([, { base, draft }]) => !dequal(base, draft))
    .map(([folder, { base, draft }]) => [folder, { base, draft }]);
}

function keepDrafts(): void {
  for (const [folder, { base, draft }] of Object.entries(recall("file drafts", draftsSchema) ?? {}))
    if (isClaudePolicy(base) && isClaudePolicy(draft)) recalledDrafts.set(folder, { base, draft });
  remember("file drafts", () => Object.fromEntries(allDrafts()));
  addEventListener("beforeunload", (event) => {
    if (allDrafts().some(([, { base, draft }]) => differsFromFiles(draft, base))) event.preventDefault();
  });
}

function noteFailure(error: Error): void {
  const status = error instanceof ApiError ? error.status : undefined;
  if (status === STATUS.unreachable) useFiles.setState({ connection: "unreachable" });
  else if (status === STATUS.noAccess) useFiles.setState({ connection: "no-access" });
  else useFiles.setState({ connection: "live", problem: error.message });
}

/** After a restart of whyask, the tab that it opens lets this one in again. */
async function regainAccess(): Promise<void> {
  const admission = await connect();
  if (!admission) return;
  useFiles.setState({ connection: "live" });
  if (useFiles.getState().folder === undefined)
    await openProject([...recalledDrafts.keys()][0] ?? admission.folder);
}

async function lookAgain(): Promise<void> {
  const { folder, connection } = useFiles.getState();
  if (connection === "no-access") return regainAccess();
  if (folder === undefined) return;
  await inOrder(() => lookAt(folder));
  const { problem, connection: now } = useFiles.getState();
  if (problem !== undefined || now !== "live") useFiles.setState({ connection: "live", problem: undefined });
}

async function keepLooking(): Promise<never> {
  for (;;) {
    const over = AbortSignal.timeout(document.hidden ? WHILE_HIDDEN_MS : LOOK_EVERY_MS);
    await new Promise((resolve) => {
      over.addEventListener("abort", resolve);
      addEventListener("visibilitychange", resolve, { signal: over });
    });
    await lookAgain().catch(noteFailure);
  }
}

/** Returns the id of the policy to show: a project's after a new link, else the one that this tab had. */
export async function startRealFiles(lastId: string | undefined): Promise<string | undefined> {
  const isNewLink = location.hash.startsWith(TICKET_PREFIX);
  keepDrafts();
  const admission = await connect();
  useFiles.setState({ connection: admission ? "live" : "no-access" });
  addEventListener("hashchange", () => {
    if (location.hash.startsWith(TICKET_PREFIX)) regainAccess().catch(noteFailure);
  });
  void keepLooking();
  if (!admission) return lastId;
  useFiles.setState({ folder: admission.folder });
  return isNewLink || lastId === undefined ? FILES_ID + admission.folder : lastId;
}

/** False if the project cannot be read. The notices then say why. */
export function showProject(id: string): Promise<boolean> {
  return openProject(id.slice(FILES_ID.length)).then(
    () => true,
    (error: Error) => (noteFailure(error), false),
  );
}

/** In place of the example's call, and of a transcript's call, which a reload forgets. */
export function openLatestPrompt(): void {
  const { folder = "", projects } = useFiles.getState();
  const [latest] = projects.get(folder)?.look.prompts ?? [];
  if (latest && useOpenPolicy.getState().origin === "files" && usePlayground.getState().view === "trace")
    openCall(latest.call, latest.context);
}
