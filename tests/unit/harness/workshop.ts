import { spawnSync } from "node:child_process";
import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";

/** Everything under a folder: names, modes, contents and link targets. */
export function picture(path: string): unknown {
  const stats = lstatSync(path);
  if (stats.isSymbolicLink()) return `-> ${readlinkSync(path)}`;
  if (stats.isFile()) return [stats.mode, readFileSync(path, "latin1")];
  if (!stats.isDirectory()) return stats.mode;
  return [stats.mode, Object.fromEntries(readdirSync(path).map((name) => [name, picture(join(path, name))]))];
}

export function bash(command: string, cwd: string, home: string) {
  const env = { PATH: process.env.PATH, HOME: home } as never;
  return spawnSync("bash", ["--norc", "-c", command], { cwd, env, stdio: "ignore" });
}
