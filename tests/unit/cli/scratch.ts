import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { afterAll, onTestFinished } from "vitest";
import { installWhyask, ONE_WORKER_THREAD } from "../../support/terminal";

const { program: PROGRAM, remove } = await installWhyask();
afterAll(remove);

/** The folder of the package. */
export const INSTALLED = resolve(PROGRAM, "../../..");

/**
 * A throwaway home and project for one test, and the command line run inside them.
 * Nothing of the real environment but PATH is passed on, so no API key and no real settings.
 */
export function scratch() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "whyask-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const home = join(root, "home");
  const cwd = join(home, "project");
  mkdirSync(join(cwd, ".git"), { recursive: true });
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    WHYASK_MANAGED_SETTINGS: join(root, "managed.json"),
    ...ONE_WORKER_THREAD,
  };
  const optionsWith = (extra?: Record<string, string>) => ({
    cwd,
    env: { ...env, ...extra } as unknown as NodeJS.ProcessEnv,
  });

  return {
    root,
    home,
    cwd,
    /** Writes a file, relative to the project, and returns its path. Anything but text or bytes becomes JSON. */
    write(name: string, content: unknown) {
      const path = resolve(cwd, name);
      mkdirSync(dirname(path), { recursive: true });
      const isRaw = typeof content === "string" || content instanceof Uint8Array;
      writeFileSync(path, isRaw ? content : `${JSON.stringify(content, null, 2)}\n`);
      return path;
    },
    /** Runs whyask to its end. */
    whyask(
      args: string[],
      { input = "", env, ...where }: { input?: string; env?: Record<string, string>; cwd?: string } = {},
    ) {
      const options = { ...optionsWith(env), ...where, input, encoding: "utf8", maxBuffer: 2 ** 28 } as const;
      const { status, stdout, stderr } = spawnSync(process.execPath, [PROGRAM, ...args], options);
      return { code: status, stdout, stderr };
    },
    /** Starts whyask, for a test that talks to it or signals it. */
    start(args: string[], { env }: { env?: Record<string, string> } = {}) {
      const child = spawn(process.execPath, [PROGRAM, ...args], optionsWith(env));
      onTestFinished(() => void child.kill());
      return child;
    },
  };
}
