import { DEFAULT_ENGINE, engineOf } from "../engines/registry";
import { startAutosave } from "./autosave";
import { openLatest } from "./library";
import { openCall } from "./playground";
import { useOpenPolicy } from "./policy";
import { followShareLinks } from "./preview";
import { recallTab, rememberTabOnLeaving } from "./tab-memory";

let starting: Promise<void> | undefined;

async function start(): Promise<void> {
  const memory = recallTab();
  startAutosave();
  rememberTabOnLeaving();
  await openLatest(memory?.policyId);
  const { example } = engineOf(useOpenPolicy.getState().policy ?? DEFAULT_ENGINE.example.policy);
  openCall(memory?.call ?? example.calls[0].call);
  await followShareLinks();
}

/** Opens the first policy and begins to save. It runs once, however often it is called. */
export function startApp(): Promise<void> {
  return (starting ??= start());
}
