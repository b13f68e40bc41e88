import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";

/** Where whyask keeps checkpoints and the model guardian's failures. */
export function stateFolder(): string {
  const base = process.env.XDG_STATE_HOME ?? "";
  // The XDG specification has a relative path ignored.
  return join(isAbsolute(base) ? base : join(homedir(), ".local", "state"), "whyask");
}
