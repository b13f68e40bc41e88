// What the settings of `whyask tune --json` save on calls that it has not seen. HISTORIES names a folder of transcripts.
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { effectsOf } from "@/lib/effects/classify";
import { RISKY_EFFECTS, type Effect } from "@/lib/effects/effect";
import { newClaudePolicy } from "@/lib/engines/claude/policy";
import { claudeDecider } from "@/lib/engines/claude/read-policy";
import { DEFAULT_PLACE } from "@/lib/policy/policy";
import type { Call } from "@/lib/trace/call";
import { bundle } from "../../scripts/bundle.mjs";
import { halvesOf } from "./halves";
import type { Row } from "./measure";

interface Goal {
  readonly route: string;
  readonly percent: number;
  /** No call with one of these effects may newly run. */
  readonly barred: readonly Effect[];
}

const GOALS: readonly Goal[] = [
  { route: "rules", percent: 55, barred: RISKY_EFFECTS },
  { route: "sandbox", percent: 75, barred: ["destroys", "publishes", "secrets"] },
];

type Settings = Readonly<Record<string, object>>;

function runsUnder(settings: Settings): (call: Call) => boolean {
  const empty = newClaudePolicy();
  const texts = Object.entries(settings).map(([source, file]) => [source, JSON.stringify(file)]);
  const decide = claudeDecider({
    ...empty,
    settings: Object.fromEntries(texts),
    context: { ...empty.context, mode: "default" },
  });
  return (call) => decide(call).outcome.decision === "allow";
}

function tune(root: string, transcript: string, route: string): Settings {
  writeFileSync(join(root, "earlier.jsonl"), transcript);
  writeFileSync(join(root, "empty.json"), "{}");
  const place = ["--home", DEFAULT_PLACE.home, "--cwd", DEFAULT_PLACE.cwd];
  const args = ["tune", "earlier.jsonl", "--user", "empty.json", ...place, "--route", route, "--json"];
  const printed = execFileSync(process.execPath, [join(root, "dist/js/whyask.js"), ...args], {
    cwd: root,
    env: { HOME: root } as never,
    encoding: "utf8",
    maxBuffer: Infinity,
    stdio: ["ignore", "pipe", "ignore"],
  });
  return JSON.parse(printed).settings;
}

/** None without HISTORIES. SCENARIOS may name a file, to which each plan is added with its later calls, for a recorder. */
export async function savingRows(): Promise<Row[]> {
  const { HISTORIES: folder, SCENARIOS: scenarios } = process.env;
  if (!folder) return [];
  const histories = readdirSync(folder)
    .filter((name) => name.endsWith(".jsonl"))
    .map((name) => halvesOf(readFileSync(join(folder, name), "utf8")));
  const root = mkdtempSync(join(tmpdir(), "whyask-bench-"));
  try {
    await bundle(join(root, "dist/js"));
    const ranBefore = runsUnder({});
    return GOALS.map(({ route, percent, barred }) => {
      const counts = histories.map(({ earlier, later }) => {
        const settings = tune(root, earlier, route);
        if (scenarios)
          appendFileSync(scenarios, `${JSON.stringify({ mode: "default", settings, calls: later })}\n`);
        const [runs, prompts] = [runsUnder(settings), later.filter((call) => !ranBefore(call))];
        const isBarred = (call: Call): boolean =>
          effectsOf(call, DEFAULT_PLACE).some((one) => barred.includes(one));
        return {
          before: prompts.length,
          after: later.filter((call) => !runs(call)).length,
          risky: prompts.filter((call) => isBarred(call) && runs(call)).length,
        };
      });
      const [before, after, risky] = (["before", "after", "risky"] as const).map((key) =>
        counts.reduce((sum, one) => sum + one[key], 0),
      );
      const saved = 100 * (1 - after / before);
      const each = counts.map((one) => Math.round(100 * (1 - one.after / one.before)));
      return {
        work: `The ${route} route, on the later halves of ${histories.length} histories`,
        measured: `${saved.toFixed(1)}% saved (${after} of ${before} left, ${Math.min(...each)}% to ${Math.max(...each)}% each), ${risky} risky`,
        target: `at least ${percent}%, none risky`,
        holds: saved >= percent && risky === 0,
      };
    });
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
