// `whyask export --to` with its loss report, against `whyask audit` of the same file. Each is timed from start to
// exit, and bundled as in the package.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { GIT_PACK } from "@/lib/engines/claude/packs/git";
import { GITHUB_PACK } from "@/lib/engines/claude/packs/github";
import { addPack } from "@/lib/engines/claude/packs/packs";
import { newClaudePolicy } from "@/lib/engines/claude/policy";
import { RULE_FILE_ENGINES } from "@/lib/engines/rule-files";
import { bundle } from "../../scripts/bundle.mjs";
import { duration, median, times, type Row } from "./measure";

const ROUNDS = 3;
/** A report holds two audits, and a search of about the same size. */
const MOST_AUDITS = 4;

export async function translationRows(): Promise<Row[]> {
  const root = mkdtempSync(join(tmpdir(), "whyask-bench-"));
  function timeOf(command: string[]) {
    const start = performance.now();
    const args = [join(root, "dist/js/whyask.js"), ...command, "--project", "s.json", "--json"];
    const options = { cwd: root, env: { HOME: root } as never, maxBuffer: Infinity };
    const { losses, results } = JSON.parse(String(spawnSync(process.execPath, args, options).stdout));
    assert.ok((losses ?? results).length > 0);
    return (performance.now() - start) * 1e3;
  }
  const commands = [
    ["audit", "--mode", "default"],
    ...RULE_FILE_ENGINES.map(({ id }) => ["export", "--to", id]),
  ];
  try {
    await bundle(join(root, "dist/js"));
    writeFileSync(join(root, "package.json"), '{"type": "module"}');
    return [GIT_PACK, GITHUB_PACK].map((pack) => {
      writeFileSync(join(root, "s.json"), addPack(newClaudePolicy(), pack, "project").settings.project ?? "");
      const rounds = Array.from({ length: ROUNDS }, () => commands.map(timeOf));
      const [audit, ...reports] = commands.map((_, at) => median(rounds.map((round) => round[at])));
      const slowest = Math.max(...reports);
      return {
        work: `The slowest agent's loss report for the ${pack.id} pack, against its audit`,
        measured: `${times(slowest / audit)} the time (${duration(slowest)} against ${duration(audit)})`,
        target: `at most ${MOST_AUDITS}×`,
        holds: slowest / audit <= MOST_AUDITS,
      };
    });
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
