// The entry point inside the jail. It reads a list of scenarios, and prints a recording of each.
import { existsSync } from "node:fs";
import { json } from "node:stream/consumers";
import { bashCall } from "@/lib/trace/call";
import type { Observed, Recording, Scenario, ScriptedCall } from "../recording";
import { whatWasKept } from "./kept";
import { serveTools } from "./mcp-server";
import { runOnce } from "./run";
import { runInTerminal } from "./terminal";

async function record(scenario: Scenario, version: string): Promise<Recording> {
  const calls = scenario.calls.map((call): ScriptedCall =>
    typeof call === "string" ? bashCall(call) : call,
  );
  // Without socat the program turns its sandbox off, and the recording would not show it.
  if (/\bsandbox\\?":/.test(JSON.stringify(scenario.settings ?? {})) && !existsSync("/usr/bin/socat"))
    throw new Error("Sandbox settings need socat: apt-get install socat");
  const observed: Observed[] = [];
  let startedIn: string | undefined;
  while (observed.length < calls.length) {
    const run = await (scenario.terminal ? runInTerminal : runOnce)(scenario, calls.slice(observed.length));
    startedIn ??= run.startedIn;
    observed.push(...run.observed);
    if (run.observed.length === 0)
      observed.push({ decision: "not-judged", reason: "The program ended without a result." });
  }
  return {
    ...scenario,
    version,
    startedIn,
    kept: scenario.keep ? whatWasKept(scenario) : undefined,
    calls: calls.map((call, index) => ({ ...call, observed: observed[index]! })),
  };
}

// It empties /etc, /home and /tmp, so it must never start outside the jail.
if (process.execPath !== "/opt/node" || process.argv[1] !== "/opt/driver.mjs")
  throw new Error("Use `npm run record`.");

const [first = "", ...rest] = process.argv.slice(2);
if (first === "mcp") await serveTools(rest);
else
  for (const scenario of (await json(process.stdin)) as Scenario[])
    console.log(JSON.stringify(await record(scenario, first)));
