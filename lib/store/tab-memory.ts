// What a tab shows besides its stored policy is put in session storage as the tab leaves, so that it survives a reload.
import type * as z from "zod/mini";
import type { StoreApi } from "zustand";

const remembered = new Map<string, () => unknown>();

/** What this tab remembered under the name before it was reloaded. */
export function recall<Value>(name: string, schema: z.ZodMiniType<Value>): Value | undefined {
  try {
    return schema.parse(JSON.parse(sessionStorage.getItem(`whyask-${name}`) ?? ""));
  } catch {
    return undefined;
  }
}

export function remember(name: string, current: () => unknown): void {
  remembered.set(name, current);
}

/** Gives a store its state from before the reload, and keeps it for the next. */
export function keepInTab<State>(name: string, store: StoreApi<State>, schema: z.ZodMiniType<State>): void {
  store.setState(recall(name, schema) ?? {});
  remember(name, store.getState);
}

function writeAll(event: Event): void {
  for (const [name, current] of remembered)
    try {
      // If the new value does not fit, the old one must not come back in its place.
      sessionStorage.removeItem(`whyask-${name}`);
      sessionStorage.setItem(`whyask-${name}`, JSON.stringify(current()));
    } catch (error) {
      // The browser then asks before it leaves. With storage blocked it would ask every time.
      if ((error as Error).name === "QuotaExceededError") event.preventDefault();
    }
}

export function startTabMemory(): void {
  // A hidden tab may be discarded without a further event.
  for (const type of ["beforeunload", "pagehide", "visibilitychange"]) addEventListener(type, writeAll);
}
