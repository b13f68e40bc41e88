// usage: npm run --silent record -- [RELEASE] < scenarios.jsonl > recorded.jsonl
import { text } from "node:stream/consumers";
import { MODELLED_RELEASE } from "@/lib/engines/claude";
import { fetchRelease, recorderFor } from "@/lib/engines/claude/node";
import { parseLines, type Scenario } from "@/lib/engines/claude/node/recorder/recording";

const { record } = recorderFor(fetchRelease(process.argv[2] ?? MODELLED_RELEASE, console.error));
await record(parseLines<Scenario>(await text(process.stdin)), (recording) =>
  console.log(JSON.stringify(recording)),
);
