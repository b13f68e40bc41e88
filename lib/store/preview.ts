import { create } from "zustand";
import { LINK_PREFIX } from "../formats/link-prefix";
import { openNew } from "./library";
import { openCall } from "./playground";
import { useOpenPolicy } from "./policy";

interface Preview {
  /** Why the link in the address bar could not be opened. */
  readonly problem?: string;
  /** The user's own policy that was open when the link came. */
  readonly returnTo?: string;
}

export const usePreview = create<Preview>(() => ({}));

function hasLink(): boolean {
  return location.hash.startsWith(LINK_PREFIX);
}

/** Takes the link out of the address, so that a reload does not open it again. */
export function forgetLink(): void {
  usePreview.setState({ problem: undefined });
  if (hasLink()) history.replaceState(history.state, "", location.pathname);
}

async function previewLink(): Promise<void> {
  if (!hasLink()) return;
  const { id, origin } = useOpenPolicy.getState();
  try {
    const { decodeLink } = await import("../formats/link");
    const { policy, call } = await decodeLink(location.hash);
    await openNew(policy, "link");
    if (call) openCall(call);
    usePreview.setState({ problem: undefined, ...(origin === "own" && { returnTo: id }) });
  } catch (error) {
    usePreview.setState({ problem: (error as Error).message });
  }
}

/** Previews the link in the address, now and whenever another is pasted there. */
export function followShareLinks(): Promise<void> {
  addEventListener("hashchange", () => void previewLink());
  useOpenPolicy.subscribe((now, before) => {
    if (before.origin === "link" && now.origin !== "link") forgetLink();
  });
  return previewLink();
}

export function saveCopyOfPreview(): void {
  useOpenPolicy.setState({ origin: "own" });
}
