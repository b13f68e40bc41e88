// The entry point inside the jail. It reads a list of scenarios, and prints a recording of each.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { bashCall } from "../../../../../trace/call";
import { PROJECT } from "../layout";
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

/** A release that ignored the guard would run each command that it allows. So a harmless one goes first. */
async function checkGuard(version: string): Promise<void> {
  const mark = join(PROJECT, "has-run");
  const settings = { project: { permissions: { allow: ["Bash"] } } };
  const { calls } = await record({ settings, mode: "default", calls: [`touch ${mark}`] }, version);
  if (calls[0]?.observed.decision !== "allow") throw new Error("It does not answer as the recorder expects.");
  if (existsSync(mark))
    throw new Error(
      "It runs commands by a way that the recorder cannot stop, so it was given none of yours.",
    );
}

async function recordAll(scenarios: readonly Scenario[], version: string): Promise<void> {
  if (scenarios.some(({ checksGuard }) => checksGuard)) await checkGuard(version);
  for (const scenario of scenarios) console.log(JSON.stringify(await record(scenario, version)));
}

// It empties /etc, /home and /tmp, so it must never start outside the jail.
if (process.execPath !== "/opt/node" || process.argv[1] !== "/opt/driver.mjs")
  throw new Error("This runs only in the jail. Use `whyask verify`.");

const [first = "", ...rest] = process.argv.slice(2);
if (first === "mcp") await serveTools(rest);
else
  await recordAll((await json(process.stdin)) as Scenario[], first).catch(({ message }: Error) => {
    console.error(message);
    process.exit(1);
  });
