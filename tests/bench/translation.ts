// `whyask export --to` with its loss report, from start to exit and bundled as in the package.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { GIT_PACK } from "@/lib/engines/claude/packs/git";
import { addPack, PACKS } from "@/lib/engines/claude/packs/packs";
import { newClaudePolicy } from "@/lib/engines/claude/policy";
import { RULE_FILE_ENGINES } from "@/lib/engines/rule-files";
import { bundle } from "../../scripts/bundle.mjs";
import { duration, median, type Row } from "./measure";

const ROUNDS = 3;
const SIZES = [
  { name: "the git pack", packs: [GIT_PACK], mostSeconds: 3 },
  { name: "all eight packs together", packs: PACKS, mostSeconds: 10 },
];

export async function translationRows(): Promise<Row[]> {
  const root = mkdtempSync(join(tmpdir(), "whyask-bench-"));
  function timeOf(agent: string) {
    const start = performance.now();
    const args = [join(root, "dist/js/whyask.js"), "export", "--to", agent, "--project", "s.json", "--json"];
    const options = { cwd: root, env: { HOME: root } as never, maxBuffer: Infinity };
    assert.ok(JSON.parse(String(spawnSync(process.execPath, args, options).stdout)).losses.length > 0);
    return (performance.now() - start) * 1e3;
  }
  try {
    await bundle(join(root, "dist/js"));
    writeFileSync(join(root, "package.json"), '{"type": "module"}');
    return SIZES.map(({ name, packs, mostSeconds }) => {
      const policy = packs.reduce((next, pack) => addPack(next, pack, "project"), newClaudePolicy());
      writeFileSync(join(root, "s.json"), policy.settings.project ?? "");
      const medians = RULE_FILE_ENGINES.map(({ id }) =>
        median(Array.from({ length: ROUNDS }, () => timeOf(id))),
      );
      const slowest = Math.max(...medians);
      return {
        work: `The loss report of ${name}, for the slowest of the three agents`,
        measured: duration(slowest),
        target: `at most ${mostSeconds} s`,
        holds: slowest <= mostSeconds * 1e6,
      };
    });
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
