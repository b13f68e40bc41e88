import { spawn, spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { InputError } from "../../../../trace/input-error";
import { bare, bundleFolder, checkJail, DRIVER, jailOptions } from "../../../jail/node/bubblewrap";
import { cacheFolder } from "../../../jail/node/packages";
import type { Recording, Scenario } from "./recording";

/** Where docs/contributing/recording.md has pwsh installed. */
const powerShellFolder = (): string => join(cacheFolder(), "powershell", "powershell");

export function canRecordPowerShell(): boolean {
  return existsSync(powerShellFolder());
}

export interface Recorder {
  /** As the program gives it. */
  readonly release: string;
  /** Asks about each call of each scenario. `onRecorded` hears of each scenario as it ends. */
  record(scenarios: readonly Scenario[], onRecorded?: (recording: Recording) => void): Promise<Recording[]>;
}

/** `program` is Claude Code's own executable. It is started nowhere but in the jail. */
export function recorderFor(program: string): Recorder {
  checkJail("Claude Code");
  const options = jailOptions({
    "/opt/claude": realpathSync(program),
    "/opt/node": realpathSync(process.execPath),
    "/opt/driver.mjs": join(bundleFolder(), DRIVER),
    // For the scenarios that install one of whyask's own hooks.
    "/opt/whyask": bundleFolder(),
    ...(canRecordPowerShell() && { "/opt/powershell": powerShellFolder() }),
  });
  const { stdout } = spawnSync("bwrap", [...options, "/opt/claude", "--version"], {
    ...bare(),
    encoding: "utf8",
    timeout: 60_000,
  });
  const [, release] = /^(\d+\.\d+\.\d+)\S* \(Claude Code\)/m.exec(stdout) ?? [];
  if (release === undefined)
    throw new InputError(
      `${program} does not answer as Claude Code in the jail, which holds only that one file. Give its native program, or a release to fetch.`,
    );

  return {
    release,
    async record(scenarios, onRecorded) {
      const driver = spawn("bwrap", [...options, "/opt/node", "/opt/driver.mjs", release], bare());
      const complaint = text(driver.stderr);
      // A driver that has failed reads no more, and says why.
      driver.stdin.on("error", () => {}).end(JSON.stringify(scenarios));
      const recordings: Recording[] = [];
      for await (const line of createInterface({ input: driver.stdout })) {
        const recording = JSON.parse(line) as Recording;
        recordings.push(recording);
        onRecorded?.(recording);
      }
      if (recordings.length < scenarios.length)
        throw new InputError(`Claude Code ${release} could not be asked. ${(await complaint).trim()}`);
      return recordings;
    },
  };
}
