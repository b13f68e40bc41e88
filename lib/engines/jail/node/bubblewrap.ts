// The jail in which any agent's real program is asked.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InputError } from "../../../trace/input-error";

export const DRIVER = "driver.mjs";
const ELSEWHERE =
  "whyask's GitHub Action can run it, with its input `verify`. See docs/guides/check-an-upgrade.md.";

let bundled: string | undefined;

/** whyask as the package ships it, with the driver that runs inside the jail. From a checkout, it is bundled first. */
export function bundleFolder(): string {
  if (existsSync(join(import.meta.dirname, DRIVER))) return import.meta.dirname;
  if (bundled !== undefined) return bundled;
  const folder = mkdtempSync(join(tmpdir(), "whyask-bundle-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  const script = "await (await import('./scripts/bundle.mjs')).bundle(process.argv[1])";
  execFileSync(process.execPath, ["--input-type=module", "-e", script, folder], {
    cwd: join(import.meta.dirname, "../../../.."),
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
export function checkJail(agent: string): void {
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
