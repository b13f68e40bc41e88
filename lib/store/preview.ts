import * as z from "zod/mini";
import { create } from "zustand";
import { policySchema } from "../engines/registry";
import { LINK_PREFIX } from "../formats/link-prefix";
import type { Policy } from "../policy/policy";
import { openLatest, openNew } from "./library";
import { openCall } from "./playground";
import { useOpenPolicy } from "./policy";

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
type View = z.infer<typeof viewSchema>;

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
  const unstored = policy && origin !== "own" ? { policy, origin } : undefined;
  return { policyId: id, unstored, preview: usePreview.getState().preview };
}

export async function showView(
  { policyId, unstored, preview }: View,
  covered: readonly View[],
): Promise<void> {
  await (unstored ? openNew(unstored.policy, unstored.origin) : openLatest(policyId));
  usePreview.setState({ preview, covered });
}

/** Shows a policy without storing it, over the open one. It takes the place of a preview of its own sort. */
export function openPreview(policy: Policy, preview: NonNullable<View["preview"]>): Promise<void> {
  const { preview: open, covered } = usePreview.getState();
  const replaces = open && !open.link === !preview.link;
  const view = { unstored: { policy, origin: "link" as const }, preview };
  return showView(view, replaces ? covered : [...covered, currentView()]);
}

export function closePreview(): Promise<void> {
  const { covered } = usePreview.getState();
  return showView(covered.at(-1) ?? {}, covered.slice(0, -1));
}

/** Takes the link out of the address, so that a reload does not open it again. */
export function forgetLink(): void {
  usePreview.setState({ problem: undefined });
  if (location.hash.startsWith(LINK_PREFIX)) history.replaceState(history.state, "", location.pathname);
}

export async function previewLink(link: string): Promise<void> {
  try {
    const { decodeLink } = await import("../formats/link");
    const { policy, call } = await decodeLink(link);
    await openPreview(policy, { subject: "a shared policy", link });
    if (call) openCall(call);
    usePreview.setState({ problem: undefined });
  } catch (error) {
    usePreview.setState({ problem: (error as Error).message });
  }
}

/** After Back or a reload the address names the link that is open already, which must keep its edits. */
async function followAddress(): Promise<void> {
  const { hash } = location;
  const isOpen = [currentView(), ...usePreview.getState().covered].some(
    (view) => view.preview?.link === hash,
  );
  if (hash.startsWith(LINK_PREFIX) && !isOpen) await previewLink(hash);
}

/** Previews the link in the address, now and whenever another is pasted there. */
export function startPreviews(): Promise<void> {
  addEventListener("hashchange", () => void followAddress());
  addEventListener("popstate", () => {
    const { preview } = usePreview.getState();
    if (preview?.from === location.pathname && !preview.isEdited) void closePreview();
  });
  useOpenPolicy.subscribe((now, before) => {
    const { preview } = usePreview.getState();
    if (!preview) return;
    if (now.origin !== "link") {
      usePreview.setState({ preview: undefined, covered: [] });
      forgetLink();
    } else if (now.id === before.id) usePreview.setState({ preview: { ...preview, isEdited: true } });
  });
  return followAddress();
}
