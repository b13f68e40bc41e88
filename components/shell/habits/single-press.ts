const PRESSING_KEYS = ["Enter", "Delete", "Backspace"];

function ignoreOnControl(event: Event): void {
  const control = event.target instanceof Element && event.target.closest("button, a");
  if (!control || control.hasAttribute("data-repeats")) return;
  event.preventDefault();
  event.stopPropagation();
}

/**
 * A double click or a held key presses once. The first press often puts another control in the same place,
 * such as the next rule's bin. A button marked `data-repeats` takes every press.
 */
export function ignoreRepeatedPresses(): void {
  addEventListener("click", (event) => event.detail > 1 && ignoreOnControl(event), { capture: true });
  addEventListener(
    "keydown",
    (event) => event.repeat && PRESSING_KEYS.includes(event.key) && ignoreOnControl(event),
    { capture: true },
  );
}
