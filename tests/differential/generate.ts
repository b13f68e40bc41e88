// usage: npm run --silent generate -- SEED [CALLS] [AREA] > scenarios.jsonl
import { drawKeyScenarios } from "./malformed-keys";
import { drawPathScenarios, drawSandboxScenarios } from "./odd-areas";
import { OTHER_AGENTS } from "./other-agents";
import { drawPowerShellScenarios } from "./powershell";
import { drawScenarios } from "./scenarios";

const AREAS: Record<string, (seed: number, calls: number) => object[]> = {
  everyday: drawScenarios,
  sandbox: drawSandboxScenarios,
  powershell: drawPowerShellScenarios,
  paths: drawPathScenarios,
  keys: drawKeyScenarios,
  ...OTHER_AGENTS,
};

const [seed = NaN, calls = 5000] = process.argv.slice(2, 4).map(Number);
const draw = AREAS[process.argv[4] ?? "everyday"];
if (!Number.isInteger(seed) || !Number.isInteger(calls) || !draw) {
  console.error(`usage: npm run --silent generate -- SEED [CALLS] [${Object.keys(AREAS).join(" | ")}]`);
  process.exit(2);
}
for (const scenario of draw(seed, calls)) console.log(JSON.stringify(scenario));
