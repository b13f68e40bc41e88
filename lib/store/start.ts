import * as z from "zod/mini";
import { DEFAULT_ENGINE, engineOf } from "../engines/registry";
import { TICKET_PREFIX } from "../workspace/ticket-prefix";
import { startAutosave } from "./autosave";
import { openCall, resumePlayground, usePlayground } from "./playground";
import { useOpenPolicy } from "./policy";
import { recall, remember, startTabMemory } from "./tab-memory";
import { currentView, showView, usePreview, viewSchema } from "./view";

const tabSchema = z.extend(viewSchema, { covered: z.optional(z.array(viewSchema)) });

let starting: Promise<void> | undefined;

/** The server of `whyask open` names itself in a header of each page, which saves asking it. */
function hasRealFiles(): boolean {
  const [page] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return location.hash.startsWith(TICKET_PREFIX) || page?.serverTiming?.[0]?.name === "whyask-open";
}

async function start(): Promise<void> {
  const { covered = [], ...view } = recall("tab", tabSchema) ?? {};
  startAutosave();
  startTabMemory();
  const files = hasRealFiles() ? await import("./files/start") : undefined;
  const policyId = await files?.startRealFiles(view.policyId);
  await (policyId === undefined || policyId === view.policyId
    ? showView(view, covered)
    : showView({ policyId }, []));
  remember("tab", () => ({ ...currentView(), covered: usePreview.getState().covered }));
  const { example } = engineOf(useOpenPolicy.getState().policy ?? DEFAULT_ENGINE.example.policy);
  openCall(example.calls[0].call);
  resumePlayground();
  const { call, text } = usePlayground.getState();
  if (text === "" || call === example.calls[0].call) files?.openLatestPrompt();
  useOpenPolicy.subscribe(({ id }, before) => {
    if (id !== before.id) usePlayground.setState({ triedMode: undefined });
  });
  // The first screen waits for this only if it may be a preview.
  const previews = import("./preview").then(({ startPreviews }) => startPreviews());
  if (location.hash || view.preview) await previews;
}

/** Opens the first policy and begins to save. It runs once, however often it is called. */
export function startApp(): Promise<void> {
  return (starting ??= start());
}
