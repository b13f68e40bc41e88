import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { verdictIn } from "@/lib/analysis/guarantees/verdict";
import { claudeAnalysis } from "@/lib/engines/claude/analysis/analysis";
import { claudeDecider, newClaudePolicy } from "@/lib/engines/claude";
import { scenarioSchema, setUpScenario } from "@/lib/engines/claude/scenario";
import { parseLines } from "@/lib/engines/claude/node/recorder/recording";

const FOLDER = "tests/conformance/decisions";

// The recorded scenarios have rules of every kind beside the commands that they bear on.
test("a verdict that is shared between policies is the one that each would reach alone", () => {
  const scenarios = readdirSync(FOLDER)
    .filter((name) => name.endsWith(".jsonl"))
    .flatMap((name) => parseLines(readFileSync(`${FOLDER}/${name}`, "utf8")))
    .map((line) => scenarioSchema.parse(line));
  const step = Number(process.env.STEP ?? 4);
  const wrong: unknown[] = [];
  let tried = 0;
  for (const scenario of scenarios.filter((_, index) => index % step === 0)) {
    const policy = { ...newClaudePolicy(), ...setUpScenario(scenario) };
    const calls = scenario.calls.filter(({ tool }) => tool === "Bash");
    // The policy without its files leaves verdicts behind for the one with them, and that one for the next.
    for (const one of [{ ...policy, settings: {} }, policy]) {
      const [judge, decide] = [claudeAnalysis.judgeFor!(one), claudeDecider(one)];
      for (const call of calls)
        if (JSON.stringify(judge(call)) !== JSON.stringify(verdictIn(decide(call))))
          wrong.push([one.settings, call]);
      tried += calls.length;
    }
  }
  expect([tried > 2_000, wrong]).toEqual([true, []]);
});
