import { EXAMPLES } from "../policy/examples";
import { startAutosave } from "./autosave";
import { openLatest } from "./library";
import { openCall } from "./playground";
import { useOpenPolicy } from "./policy";
import { followLinks } from "./preview";
import { recallTab, rememberTabOnLeaving } from "./tab-memory";

let starting: Promise<void> | undefined;

async function start(): Promise<void> {
  const memory = recallTab();
  startAutosave();
  rememberTabOnLeaving();
  await openLatest(memory?.policyId);
  openCall(memory?.call ?? EXAMPLES[useOpenPolicy.getState().policy?.kind ?? "claude"][0].call);
  await followLinks();
}

/** Opens the first policy and begins to save. It runs once, however often it is called. */
export function startApp(): Promise<void> {
  return (starting ??= start());
}
