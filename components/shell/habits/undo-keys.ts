import { redo, undo } from "@/lib/store/policy";

const HAS_ITS_OWN_UNDO = "textarea, input:not([type=checkbox], [type=radio]), [contenteditable]";

/** Ctrl+Z and Ctrl+Shift+Z undo and redo edits of the policy, on every screen, but never behind a dialog. */
export function listenForUndoKeys(): void {
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    if (event.target instanceof Element && event.target.closest(HAS_ITS_OWN_UNDO)) return;
    if (document.querySelector("dialog[open]")) return;
    event.preventDefault();
    if (event.shiftKey) redo();
    else undo();
  });
}
