// usage: npm run --silent record:agent -- AGENT [RELEASE] < scenarios.jsonl > recorded.jsonl
import { text } from "node:stream/consumers";
import { parseLines } from "@/lib/engines/claude/node/recorder/recording";
import { driverNamed } from "@/lib/engines/drivers";
import { engineNamed } from "@/lib/engines/registry";
import { askInJail } from "@/lib/engines/rule-file/node/jail";
import { bashCall, subjectOf, type Call } from "@/lib/trace/call";

const driver = driverNamed(process.argv[2]);
const version = process.argv[3] ?? engineNamed(driver.id).release ?? "";
// A recording can be fed back in.
const scenarios = parseLines<{ policy?: string; calls: (string | Call)[] }>(await text(process.stdin)).map(
  ({ policy = "", calls, ...scenario }) => ({
    ...scenario,
    policy,
    calls: calls.map((call) => (typeof call === "string" ? call : subjectOf(call))),
  }),
);
const answers = await askInJail(driver, version, scenarios, console.error);
for (const [at, { observed, warnings }] of answers.entries()) {
  const calls = scenarios[at]?.calls.map((command, index) => ({
    ...bashCall(command),
    observed: observed[index],
  }));
  const said = warnings.join("\n") || undefined;
  console.log(JSON.stringify({ ...scenarios[at], agent: driver.id, version, warnings: said, calls }));
}
