import { execFileSync } from "node:child_process";
import { existsSync, realpathSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { parseLines, type Recording, type Scenario } from "./recording";

const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "whyask");
/** Where docs/contributing/recording.md has pwsh installed. */
const POWERSHELL = join(CACHE, "powershell", "powershell");

function cacheFor(release: string) {
  return join(CACHE, "releases", release);
}

/** The program of one published release. Its install scripts are not run. */
function install(release: string) {
  const name = `@anthropic-ai/claude-code-linux-${process.arch}`;
  const program = join(cacheFor(release), "node_modules", name, "claude");
  const options = ["--prefix", cacheFor(release), "--ignore-scripts", "--no-audit", "--no-fund"];
  if (!existsSync(program))
    execFileSync("npm", ["install", ...options, `${name}@${release}`], { stdio: ["ignore", 2, 2] });
  return program;
}

function bundleDriver(release: string) {
  const outfile = join(cacheFor(release), "driver.mjs");
  buildSync({
    entryPoints: [join(import.meta.dirname, "jailed/main.ts")],
    outfile,
    bundle: true,
    platform: "node",
    format: "esm",
  });
  return outfile;
}

/** Our own command line, as the package ships it, for the scenarios that install one of its hooks. */
function bundleWhyask() {
  const folder = join(CACHE, "whyask");
  rmSync(folder, { recursive: true, force: true });
  const script = "await (await import('./scripts/bundle.mjs')).bundle(process.argv[1])";
  execFileSync(process.execPath, ["--input-type=module", "-e", script, folder], {
    cwd: join(import.meta.dirname, "../.."),
  });
  return folder;
}

/** No network, no environment, no home. Of this machine only /usr is there, read-only. */
function jailOptions(visibleFiles: Record<string, string>) {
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

/** Makes a function that asks one release of Claude Code about each call of each scenario. */
export function recorderFor(release: string): (scenarios: Scenario[]) => Recording[] {
  try {
    execFileSync("bwrap", ["--version"]);
  } catch {
    throw new Error("Recording needs Linux and bubblewrap: apt-get install bubblewrap");
  }
  const options = jailOptions({
    "/opt/claude": install(release),
    "/opt/node": realpathSync(process.execPath),
    "/opt/driver.mjs": bundleDriver(release),
    "/opt/whyask": bundleWhyask(),
    ...(existsSync(POWERSHELL) && { "/opt/powershell": POWERSHELL }),
  });
  return (scenarios) =>
    parseLines(
      execFileSync("bwrap", [...options, "/opt/node", "/opt/driver.mjs", release], {
        input: JSON.stringify(scenarios),
        encoding: "utf8",
        maxBuffer: Infinity,
        stdio: ["pipe", "pipe", "inherit"],
      }),
    );
}
