import { spawnSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { HOME, layOut, MANAGED_FILE, startOf } from "@/lib/engines/claude/node/recorder/layout";
import type { Recording } from "@/lib/engines/claude/node/recorder/recording";
import { ONE_WORKER_THREAD } from "../support/terminal";

/** Lays a recording's folders out in a scratch folder, and gives the recording with its paths moved there. */
export function inScratch(recording: Recording) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "whyask-")));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(root, { recursive: true, force: true });
  });
  const moved = (text: string) =>
    text
      .replace(/\/(home\/dev|etc\/claude-code|tmp\/(answer-|flag))/g, `${root}$&`)
      // The folder of a project's history is named after its path.
      .replaceAll("/-home-dev-", `/${root.replace(/\W/g, "-")}-home-dev-`);
  layOut(recording, moved);
  const place = { home: moved(HOME), cwd: moved(startOf(recording)) };
  const env = {
    HOME: place.home,
    WHYASK_MANAGED_SETTINGS: moved(MANAGED_FILE),
    CLAUDE_CONFIG_DIR: moved(recording.configDir ?? ""),
  };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  return {
    place,
    calls: JSON.parse(moved(JSON.stringify(recording.calls))) as Recording["calls"],
    /** Runs the command line where the recorded session began. */
    run: (program: string, args: string[], input = "") =>
      spawnSync(process.execPath, [program, ...args], {
        cwd: place.cwd,
        input,
        env: { PATH: process.env.PATH, ...ONE_WORKER_THREAD, CLAUDE_PROJECT_DIR: place.cwd, ...env } as never,
        encoding: "utf8",
      }),
  };
}
