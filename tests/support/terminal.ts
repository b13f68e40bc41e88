import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { bundle } from "../../scripts/bundle.mjs";

export const CHECKOUT = resolve(import.meta.dirname, "../..");

/** On a busy machine, Node has been seen to hang as it loads a module, with all of its worker threads asleep. */
export const ONE_WORKER_THREAD = { UV_THREADPOOL_SIZE: "1" };

/** The home folder as output shows it, whichever temporary folder it really is. */
const SHOWN_HOME = "/home/dev";

const BUNDLED = "WHYASK_TEST_BUNDLE";

/** Bundles whyask once for a whole run of tests, and returns the way to clean up. */
export async function setup() {
  const folder = mkdtempSync(join(tmpdir(), "whyask-bundle-"));
  await bundle(folder);
  process.env[BUNDLED] = folder;
  return () => rmSync(folder, { recursive: true, force: true });
}

/**
 * A temporary folder with whyask installed in it, bundled as in the package so that it starts quickly.
 * With `checkout`, it is the whyask of that other checkout, run from its sources.
 */
export async function installWhyask(checkout?: string) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "whyask-")));
  const installed = join(root, "node_modules/whyask");
  if (!checkout) {
    const bundled = process.env[BUNDLED];
    if (bundled) cpSync(bundled, join(installed, "dist/js"), { recursive: true });
    else await bundle(join(installed, "dist/js"));
    for (const name of ["package.json", "docs"]) symlinkSync(join(CHECKOUT, name), join(installed, name));
  }
  const program = checkout ? join(checkout, "scripts/whyask.mjs") : join(installed, "dist/js/whyask.js");
  const launcher = `#!/bin/sh\nexec "${process.execPath}" "${program}" "$@"\n`;
  mkdirSync(join(root, "bin"));
  writeFileSync(join(root, "bin/whyask"), launcher, { mode: 0o755 });
  return {
    program,
    /** Gives it a site to serve: the built one, or one of the test's own. */
    serveSite: (folder: string) => symlinkSync(folder, join(installed, "out")),
    openTerminal: () => openTerminal(root),
    remove: () => rmSync(root, { recursive: true, force: true }),
  };
}
export type Installation = Awaited<ReturnType<typeof installWhyask>>;

/** A shell in an empty project. Only PATH is inherited, so it sees no API key and no real settings. */
function openTerminal(root: string) {
  const home = mkdtempSync(join(root, "home-"));
  const cwd = join(home, "project");
  mkdirSync(join(cwd, ".git"), { recursive: true });
  const env = {
    PATH: [join(root, "bin"), process.env.PATH].join(delimiter),
    HOME: home,
    TZ: "UTC",
    ...ONE_WORKER_THREAD,
    WHYASK_MANAGED_SETTINGS: join(home, "managed.json"),
  } as never as NodeJS.ProcessEnv;
  const shown = (output: string) => output.replaceAll(home, SHOWN_HOME);
  return {
    home,
    cwd,
    run(line: string) {
      const { status, stdout, stderr } = spawnSync("bash", ["--norc", "-c", line], {
        cwd,
        env,
        encoding: "utf8",
      });
      return { code: status, stdout: shown(stdout), stderr: shown(stderr) };
    },
  };
}
export type Terminal = ReturnType<typeof openTerminal>;
