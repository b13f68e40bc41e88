import { execSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import path from "node:path";

const ROOT = path.dirname(import.meta.dirname);
const SOURCES = ["app", "components", "docs", "lib", "public"];

/** For whyask's own server, which serves out/ at the root. The log goes to standard error, since the output is a result. */
export function buildSite() {
  const { BASE_PATH, SITE_FOLDER, ...env } = process.env;
  execSync("npm run build", {
    cwd: ROOT,
    env: { ...env, NEXT_TELEMETRY_DISABLED: "1" },
    stdio: ["ignore", 2, 2],
  });
}

function changedAt(...names) {
  return statSync(path.join(ROOT, ...names), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/** The page and the server must be of one version, also after a `git pull`. */
export function buildSiteIfStale() {
  const builtAt = changedAt("out", ".nojekyll");
  const isStale = SOURCES.some((folder) =>
    readdirSync(path.join(ROOT, folder), { recursive: true }).some(
      (name) => changedAt(folder, name) > builtAt,
    ),
  );
  if (!isStale) return;
  console.error("Building the dashboard. That takes about a minute, and is needed only once.");
  buildSite();
}
