// usage: npx tsx tests/conformance/print-oddity-scenarios.ts | npm run --silent record > tests/conformance/decisions/oddities.jsonl
import { ODDITY_SCENARIOS } from "./oddity-scenarios";

for (const { scenario } of ODDITY_SCENARIOS) console.log(JSON.stringify(scenario));
