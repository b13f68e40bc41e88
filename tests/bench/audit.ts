// `whyask audit` on one settings file, on 40 and on 400, each from start to exit and bundled as in the package.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { EVERYDAY_COMMANDS } from "@/lib/analysis/examples/everyday";
import { bundle } from "../../scripts/bundle.mjs";
import { duration, median, times, type Row } from "./measure";

const FILES = 40;
const ROUNDS = 3;

/** From 2 to about 200 rules, cut from everyday commands as "don't ask again" cuts them, and of the team's own tools. */
function madeUpSettings(serial: number) {
  const rules = Array.from(
    { length: Math.ceil(2 * 100 ** ((((serial * 7) % FILES) + 1) / FILES)) },
    (_, index) => {
      const words = EVERYDAY_COMMANDS[(serial * 31 + index * 17) % EVERYDAY_COMMANDS.length].split(" ");
      if (index % 4 === 3) return `Bash(tool${serial}x${index} run *)`;
      return index % 4 === 2
        ? `Bash(${words.join(" ")} ${serial})`
        : `Bash(${words.slice(0, 1 + (index % 3)).join(" ")}:*)`;
    },
  );
  const permissions = {
    allow: rules.filter((_, index) => index % 10 !== 9),
    ask: rules.filter((_, index) => index % 10 === 9),
    deny: serial % 3 === 0 ? ["Read(.env)", `Edit(vendor${serial}/**)`] : [],
    defaultMode: ["default", "acceptEdits"][serial % 8],
  };
  return JSON.stringify({ permissions }, null, 2);
}

/** SETTINGS may name a folder of real files to use instead. */
function settingsTexts(): string[] {
  const folder = process.env.SETTINGS;
  if (!folder) return Array.from({ length: FILES }, (_, serial) => madeUpSettings(serial));
  const names = readdirSync(folder).filter((name) => name.endsWith(".json"));
  return names.map((name) => readFileSync(join(folder, name), "utf8"));
}

export async function auditRows(): Promise<Row[]> {
  const root = mkdtempSync(join(tmpdir(), "whyask-bench-"));
  try {
    await bundle(join(root, "dist/js"));
    writeFileSync(join(root, "package.json"), '{"type": "module"}');
    const texts = settingsTexts();
    // Each copy gets a rule of its own, so that no two files are the same.
    const copies = Array.from({ length: 10 }, (_, copy) =>
      texts.map((text, index) =>
        text.replace(/"allow":\s*\[\s*(?=")/, `$&"Bash(make copy${copy}x${index} *)", `),
      ),
    );
    const ofMiddleSize = texts.toSorted((one, other) => one.length - other.length)[texts.length >> 1];
    const sets = [[ofMiddleSize], texts, copies.flat()];
    sets.forEach((set, at) => {
      mkdirSync(join(root, `set${at}`));
      set.forEach((text, index) => writeFileSync(join(root, `set${at}`, `${index}-settings.json`), text));
    });
    const timeOf = (set: string[], at: number) => {
      const start = performance.now();
      const { stdout } = spawnSync(
        process.execPath,
        [join(root, "dist/js/whyask.js"), "audit", `set${at}`, "--json"],
        {
          cwd: root,
          env: { HOME: root } as never,
          encoding: "utf8",
          maxBuffer: Infinity,
        },
      );
      const microseconds = (performance.now() - start) * 1e3;
      assert.equal(JSON.parse(stdout).results.length, 6 * set.length);
      return microseconds;
    };
    const rounds = Array.from({ length: ROUNDS }, () => sets.map(timeOf));
    const [one, some, many] = sets.map((_, at) => median(rounds.map((round) => round[at])));
    const row = (work: string, time: number, against: number, most: number): Row => ({
      work,
      measured: `${times(time / against)} the time (${duration(time)} against ${duration(against)})`,
      target: `at most ${most}×`,
      holds: time / against <= most,
    });
    return [
      row(
        `An audit of ${texts.length} ${process.env.SETTINGS ? "real" : "made-up"} settings files, against one`,
        some,
        one,
        5,
      ),
      row(`An audit of ${10 * texts.length} of those, against ${texts.length}`, many, some, 12),
    ];
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
