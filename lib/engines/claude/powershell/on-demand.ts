import { InputError } from "../../../trace/input-error";
import type * as whole from "./judge";

// What the site gets for `#powershell`. It keeps the grammar and the tables out of the first download.

let loaded: typeof whole | undefined;
let loading: Promise<void> | undefined;

/** Gives the same promise each time, so that a component can wait for it, and nothing once it has loaded. */
export function loadPowerShell(): Promise<void> | undefined {
  if (loaded) return undefined;
  return (loading ??= import("./judge").then((module) => void (loaded = module)));
}

export const judgePowerShell: typeof whole.judgePowerShell = (...given) => {
  if (!loaded) throw new InputError("Loading the PowerShell grammar. If this stays, reload the page.");
  return loaded.judgePowerShell(...given);
};
