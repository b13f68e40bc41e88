const HOLDER = "data-holds-focus";

/** The element that last had the focus, and then all that were around it, from the inside out. */
let trail: HTMLElement[] = [];

function followFocus(): void {
  trail = [];
  let element = document.activeElement;
  for (; element instanceof HTMLElement && element !== document.body; element = element.parentElement)
    trail.push(element);
}

function holdFocus(element: HTMLElement): void {
  if (!element.hasAttribute("tabindex")) {
    element.tabIndex = -1;
    element.setAttribute(HOLDER, "");
    const release = (): void => ["tabindex", HOLDER].forEach((name) => element.removeAttribute(name));
    element.addEventListener("blur", release, { once: true });
  }
  element.focus({ preventScroll: true });
}

function catchFallingFocus(): void {
  const [last, ...around] = trail;
  if (!last || (last.isConnected && !last.matches(":disabled"))) return;
  if (document.activeElement !== document.body && document.activeElement !== last) return;
  const nearest = around.find((element) => element.isConnected && element.getClientRects().length > 0);
  if (nearest) holdFocus(nearest);
}

/**
 * When the control that has the focus goes away or is disabled, the nearest thing that was around it takes the
 * focus. A keyboard or a screen reader would otherwise start again from the top of the page.
 */
export function keepFocusInPlace(): void {
  followFocus();
  addEventListener("focusin", followFocus);
  new MutationObserver(catchFallingFocus).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["disabled"],
  });
}
