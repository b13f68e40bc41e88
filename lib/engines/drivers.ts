import { codexDriver } from "./codex/node";
import { geminiDriver } from "./gemini/node";
import { opencodeDriver } from "./opencode/node";
import type { Driver } from "./rule-file/node/driver";
import { InputError } from "../trace/input-error";

/** The registry of what needs Node: an agent has a place here if its program can be asked. */
const DRIVERS: readonly Driver[] = [codexDriver, geminiDriver, opencodeDriver];

export function driverNamed(id: string | undefined): Driver {
  const driver = DRIVERS.find((one) => one.id === id);
  if (!driver) throw new InputError(`whyask cannot ask the program of "${id}".`);
  return driver;
}
