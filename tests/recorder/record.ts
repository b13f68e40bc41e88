// usage: npm run --silent record -- [RELEASE] < scenarios.jsonl > recorded.jsonl
import { text } from "node:stream/consumers";
import { MODELLED_RELEASE } from "@/lib/engines/claude/context";
import { recorderFor } from "./jail";
import { parseLines, type Scenario } from "./recording";

const record = recorderFor(process.argv[2] ?? MODELLED_RELEASE);
for (const recording of record(parseLines<Scenario>(await text(process.stdin))))
  console.log(JSON.stringify(recording));
