// usage: npm run --silent generate -- SEED [CALLS] > scenarios.jsonl
import { drawScenarios } from "./scenarios";

const [seed = NaN, calls = 5000] = process.argv.slice(2).map(Number);
if (!Number.isInteger(seed) || !Number.isInteger(calls)) {
  console.error("usage: npm run --silent generate -- SEED [CALLS]");
  process.exit(2);
}
for (const scenario of drawScenarios(seed, calls)) console.log(JSON.stringify(scenario));
