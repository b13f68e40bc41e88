// usage: npm run --silent score -- RECORDED.jsonl…
// Lists each disagreement, worst first, and the agreement. With --shrink, prints each as a small scenario of its own.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { describeCall } from "@/lib/trace/call";
import { rootOutcome } from "@/lib/trace/trace";
import { compareAgent, isOfAgent, type AgentRecording } from "../conformance/agent-recordings";
import { compare } from "../conformance/compare";
import { parseLines, type Recording } from "@/lib/engines/claude/node/recorder/recording";
import { shrink } from "./shrink";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { shrink: { type: "boolean" } },
});
const recordings = positionals.flatMap((file) =>
  parseLines<Recording | AgentRecording>(readFileSync(file, "utf8")),
);
const compared = recordings.map(async (recording) =>
  (isOfAgent(recording) ? await compareAgent(recording) : compare(recording)).map((result) => ({
    ...result,
    recording,
  })),
);
const results = (await Promise.all(compared)).flat();
const wrong = results.filter(({ agrees }) => !agrees);
const saidToRun = wrong.filter(({ trace }) => trace.outcome.decision === "allow");
const saidToStop = wrong.filter(({ observed }) => observed.decision === "allow");

for (const { call, observed, trace, recording } of new Set([...saidToRun, ...saidToStop, ...wrong])) {
  const ours = `${trace.outcome.decision} (${rootOutcome(trace.outcome).cause.id})`;
  console.error(
    `${recording.name}: recorded ${observed.decision}, we say ${ours}: ${JSON.stringify(describeCall(call))}`,
  );
  if (values.shrink && !isOfAgent(recording)) console.log(JSON.stringify(await shrink(recording, call)));
}
const agreed = results.length - wrong.length;
console.error(
  `${agreed} of ${results.length} agree (${((100 * agreed) / results.length).toFixed(2)}%). ` +
    `${saidToRun.length} said to run that do not, and ${saidToStop.length} said not to run that do.`,
);
