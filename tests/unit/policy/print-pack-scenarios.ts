// The recorder's input for tests/fixtures/packs.jsonl.
import { PACK_CASES } from "./pack-scenarios";

for (const { scenario } of PACK_CASES) console.log(JSON.stringify(scenario));
