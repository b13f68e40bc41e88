// Writes the whole trace of every conformance call. Run it on a release: npx tsx tests/released/freeze-traces.ts
import { writeFileSync } from "node:fs";
import { brotliCompressSync } from "node:zlib";
import { compare } from "../conformance/compare";
import { readTopic, TOPICS } from "../conformance/topics";
import { TRACES_FILE } from "./frozen-traces";

const lines = TOPICS.flatMap((topic) =>
  readTopic(topic).map((recording, line) =>
    JSON.stringify({ topic, line, traces: compare(recording).map(({ trace }) => trace) }),
  ),
);
writeFileSync(TRACES_FILE, brotliCompressSync(lines.join("\n")));
