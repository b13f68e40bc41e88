import * as z from "zod/mini";
import { create } from "zustand";
import { policySchema } from "../engines/registry";
import { openLatest, openNew } from "./library";
import { FILES_ID, useOpenPolicy } from "./policy";

const text = z.optional(z.string());

/** A policy that is or was on screen, with all that it takes to show it again. */
export const viewSchema = z.object({
  policyId: text,
  /** For a policy that storage does not hold. */
  unstored: z.optional(z.object({ policy: policySchema, origin: z.enum(["example", "deleted", "link"]) })),
  preview: z.optional(
    z.object({
      /** "a shared policy". */
      subject: z.string(),
      /** The fragment of the link that it came in. */
      link: text,
      /** Else the path of the screen that opened it. */
      from: text,
      isEdited: z.optional(z.boolean()),
    }),
  ),
});
export type View = z.infer<typeof viewSchema>;

interface PreviewState {
  /** Why the link in the address bar could not be opened. */
  readonly problem?: string;
  readonly preview?: View["preview"];
  /** What the preview covers, the latest last. A comparison's preview can cover a link's. */
  readonly covered: readonly View[];
}

export const usePreview = create<PreviewState>(() => ({ covered: [] }));

export function currentView(): View {
  const { id, policy, origin = "own" } = useOpenPolicy.getState();
  const unstored = policy && origin !== "own" && origin !== "files" ? { policy, origin } : undefined;
  return { policyId: id, unstored, preview: usePreview.getState().preview };
}

export async function showView(
  { policyId, unstored, preview }: View,
  covered: readonly View[],
): Promise<void> {
  const isShown =
    policyId?.startsWith(FILES_ID) && (await (await import("./files/start")).showProject(policyId));
  if (!isShown) await (unstored ? openNew(unstored.policy, unstored.origin) : openLatest(policyId));
  usePreview.setState({ preview, covered });
}
