import { createInterface } from "node:readline";
import * as z from "zod/mini";
import { scenarioSchema, setUpScenario } from "../engines/claude/scenario";
import { DEFAULT_HARNESS } from "../engines/harness/config";
import { newClaudePolicy, newHarnessPolicy } from "../policy/create";
import { compiledFor, deciderFor, loadEngine } from "../policy/judge";
import type { Policy } from "../policy/policy";
import { harnessSchema } from "../policy/schema";
import { validate } from "../policy/validate";
import { InputError } from "../trace/input-error";
import { readArguments } from "./arguments";
import { EXIT } from "./exit-codes";
import { printError, printJson, printWarning } from "./output";
import { verdictOf, type Verdict } from "./verdict";

export const help = `Judge scenarios from standard input, one JSON object a line, and print a line for each.

Usage: whyask batch < SCENARIOS

  in   {"mode":"default","settings":{"user":{"permissions":{"ask":["Bash(gh *)"]}}},"calls":["gh pr view"]}
  out  {"calls":[{"decision":"ask","rule":"Bash(gh *)","tier":"prefix","lost":[]}]}

  calls               Bash commands, or {"tool":"Read","input":{"file_path":"…"}}
  settings            by source: an object, or a string with the file's exact text
  mode                as given to --permission-mode
  hookDecision        what a PreToolUse hook answers: allow, ask or deny
  promptHookDecision  what a PermissionRequest hook answers: allow or deny
  trusted             false for a workspace that was never trusted
  harness             a harness policy instead: {"mode":"default","allowlist":["^pytest"]}

The run is headless, in /home/dev/project. A bad line prints {"error":"…"} in its place,
the others are still judged, and the exit code is 2.`;

const lineSchema = z.extend(scenarioSchema, { harness: z.optional(z.partial(harnessSchema)) });

function parseLine(line: string): unknown {
  try {
    return JSON.parse(line.replace(/^\uFEFF/, ""));
  } catch (error) {
    throw new InputError(`This is not JSON: ${(error as Error).message}.`);
  }
}

async function judgeLine(line: string, warn: (text: string) => void): Promise<Verdict[]> {
  const { harness, ...scenario } = validate(lineSchema, parseLine(line), "This is not a scenario");
  const policy: Policy = harness
    ? { ...newHarnessPolicy(), harness: { ...DEFAULT_HARNESS, ...harness } }
    : { ...newClaudePolicy(), ...setUpScenario(scenario) };
  if (policy.kind === "claude")
    for (const { kind, text } of compiledFor(policy).notes) if (kind === "settings") warn(text);
  await loadEngine(policy);
  return scenario.calls.map(deciderFor(policy)).map(verdictOf);
}

export async function run(args: string[]): Promise<number> {
  readArguments(args, {});
  let exitCode: number = EXIT.ok;
  let number = 0;
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    const place = `line ${++number}`;
    if (line.trim() === "") continue;
    try {
      await printJson({ calls: await judgeLine(line, (text) => printWarning(`${place}: ${text}`)) });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      printError(`${place}: ${error.message}`);
      await printJson({ error: error.message });
      exitCode = EXIT.badInput;
    }
  }
  return exitCode;
}
