import { useEffect } from "react";
import { redo, undo } from "@/lib/store/policy";

const HAS_ITS_OWN_UNDO = "textarea, input:not([type=checkbox], [type=radio]), [contenteditable], dialog";

function handleKey(event: KeyboardEvent): void {
  if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
  if (event.target instanceof Element && event.target.closest(HAS_ITS_OWN_UNDO)) return;
  event.preventDefault();
  if (event.shiftKey) redo();
  else undo();
}

/** Ctrl+Z and Ctrl+Shift+Z undo and redo edits of the policy, on every screen. */
export function useUndoKeys(): void {
  useEffect(() => {
    addEventListener("keydown", handleKey);
    return () => removeEventListener("keydown", handleKey);
  }, []);
}
