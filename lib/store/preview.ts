import { LINK_PREFIX } from "../formats/link-prefix";
import type { Policy } from "../policy/policy";
import { openCall } from "./playground";
import { useOpenPolicy } from "./policy";
import { currentView, showView, usePreview, type View } from "./view";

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
