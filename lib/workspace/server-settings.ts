import { join } from "node:path";
import { MAX_FILE_BYTES } from "../trace/limits";
import { jsonIn, startOfFile } from "./disk";
import { configFolder } from "./places";

export function serverSettingsPath(home: string): string {
  return join(configFolder(home), "remote-settings.json");
}

/** Claude Code's copy of what an organisation's server sent. No server could be recorded, so it is only a warning sign. */
export function serverSettings(home: string): object {
  return Object(jsonIn(startOfFile(serverSettingsPath(home), MAX_FILE_BYTES)));
}
