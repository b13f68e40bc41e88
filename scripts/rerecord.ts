// usage: npm run rerecord -- RELEASE [TOPIC…] [--write]
// Records the conformance cases again, and lists each decision that changed. Exits 1 if any did.
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { fetchRelease, recorderFor } from "@/lib/engines/claude/node";
import { describeCall } from "@/lib/trace/call";
import { fileOf, LAYOUT_TOPICS, readTopic, TOPICS as PLAIN_TOPICS } from "../tests/conformance/topics";

const TOPICS = [...PLAIN_TOPICS, ...LAYOUT_TOPICS];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { write: { type: "boolean" } },
});
const [release, ...named] = positionals;
if (!release || named.some((topic) => !TOPICS.includes(topic))) {
  console.error(`usage: npm run rerecord -- RELEASE [TOPIC…] [--write]\ntopics: ${TOPICS.join(" ")}`);
  process.exit(2);
}

const { record } = recorderFor(fetchRelease(release, console.error));
let [total, changed] = [0, 0];
for (const topic of named.length > 0 ? named : TOPICS) {
  console.error(`Recording ${topic}…`);
  const before = readTopic(topic);
  const after = await record(before);
  before.forEach(({ name, calls }, line) =>
    calls.forEach((call, index) => {
      const [was, now] = [call.observed.decision, after[line]!.calls[index]!.observed.decision];
      total++;
      if (was === now) return;
      changed++;
      console.log(`${topic}:${line + 1} (${name}): ${was} → ${now}: ${JSON.stringify(describeCall(call))}`);
    }),
  );
  if (values.write)
    writeFileSync(fileOf(topic), after.map((recording) => `${JSON.stringify(recording)}\n`).join(""));
}
console.log(`${changed} of ${total} decisions changed in ${release}.`);
process.exitCode = changed > 0 ? 1 : 0;
