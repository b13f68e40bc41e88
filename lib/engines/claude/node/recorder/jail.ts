import { execFileSync, spawn, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { InputError } from "../../../../trace/input-error";
import type { Recording, Scenario } from "./recording";
import { cacheFolder } from "./releases";

const DRIVER = "driver.mjs";
const ELSEWHERE =
  "whyask's GitHub Action can run it, with its input `verify`. See docs/guides/check-an-upgrade.md.";

/** Where docs/contributing/recording.md has pwsh installed. */
const powerShellFolder = (): string => join(cacheFolder(), "powershell", "powershell");

export function canRecordPowerShell(): boolean {
  return existsSync(powerShellFolder());
}

let bundled: string | undefined;

/** whyask as the package ships it, with the driver that runs inside the jail. From a checkout, it is bundled first. */
export function bundleFolder(): string {
  if (existsSync(join(import.meta.dirname, DRIVER))) return import.meta.dirname;
  if (bundled !== undefined) return bundled;
  const folder = mkdtempSync(join(tmpdir(), "whyask-bundle-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  const script = "await (await import('./scripts/bundle.mjs')).bundle(process.argv[1])";
  execFileSync(process.execPath, ["--input-type=module", "-e", script, folder], {
    cwd: join(import.meta.dirname, "../../../../.."),
  });
  return (bundled = folder);
}

/** No network, no environment, no home. Of this machine only /usr is there, read-only. */
export function jailOptions(visibleFiles: Record<string, string>): string[] {
  return [
    ["--unshare-all", "--clearenv", "--new-session", "--die-with-parent"],
    ["--uid", "1000", "--gid", "1000"],
    ["--ro-bind", "/usr", "/usr"],
    ...["bin", "lib", "lib64"].map((folder) => ["--symlink", `usr/${folder}`, `/${folder}`]),
    ["--proc", "/proc", "--dev", "/dev"],
    ...["/etc", "/home", "/tmp"].map((folder) => ["--tmpfs", folder]),
    ...Object.entries(visibleFiles).map(([inside, outside]) => ["--ro-bind", outside, inside]),
  ].flat();
}

/** The jail's first process is bubblewrap itself, whose environment can be read from inside. So it gets none either. */
export function bare(): { env: NodeJS.ProcessEnv } {
  return { env: { PATH: process.env.PATH } as Partial<NodeJS.ProcessEnv> as NodeJS.ProcessEnv };
}

/** Throws an `InputError` that says what this machine lacks. */
export function checkJail(agent = "Claude Code"): void {
  const lacking = (what: string): InputError =>
    new InputError(`Asking ${agent} itself needs ${what} ${ELSEWHERE}`);
  if (process.platform !== "linux") throw lacking("Linux and bubblewrap, for its jail.");
  const { error, status, stderr } = spawnSync("bwrap", [...jailOptions({}), "/usr/bin/git", "--version"], {
    ...bare(),
    encoding: "utf8",
  });
  if (error) throw lacking("bubblewrap, for its jail: apt-get install bubblewrap.");
  if (status !== 0)
    throw lacking(`a jail with /usr/bin/git in it, and none can be made here (${stderr.trim()}).`);
}

export interface Recorder {
  /** As the program gives it. */
  readonly release: string;
  /** Asks about each call of each scenario. `onRecorded` hears of each scenario as it ends. */
  record(scenarios: readonly Scenario[], onRecorded?: (recording: Recording) => void): Promise<Recording[]>;
}

/** `program` is Claude Code's own executable. It is started nowhere but in the jail. */
export function recorderFor(program: string): Recorder {
  checkJail();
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
