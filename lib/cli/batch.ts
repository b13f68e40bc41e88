import { createInterface } from "node:readline";
import * as z from "zod/mini";
import type { Effect } from "../effects/effect";
import type { Engine } from "../engines/engine";
import { deciderFor, loadPolicy } from "../engines/load";
import { DEFAULT_ENGINE, ENGINE_IDS, engineNamed, engineOf, ENGINES } from "../engines/registry";
import { NOT_A_SCENARIO, scenarioCallSchema } from "../policy/scenario";
import { POLICY_FIELDS } from "../policy/schema";
import { validate } from "../policy/validate";
import { InputError } from "../trace/input-error";
import { readFlags } from "./arguments";
import { EXIT } from "./exit-codes";
import { printError, printJson, warnOfSettings } from "./output";
import { verdictOf, type BriefVerdict } from "./verdict";

export const help = `Judge scenarios from standard input, one JSON object a line, and print a line for each.

Usage: whyask batch [--effects] < SCENARIOS

  in   {"mode":"default","settings":{"user":{"permissions":{"ask":["Bash(gh *)"]}}},"calls":["gh pr view"]}
  out  {"calls":[{"decision":"ask","rule":"Bash(gh *)","tier":"prefix","lost":[]}]}

  calls               Bash commands, or {"tool":"Read","input":{"file_path":"…"}}
  settings            by source: an object, or a string with the file's exact text
  mode                as given to --permission-mode
  hookDecision        what a PreToolUse hook answers: allow, ask or deny
  promptHookDecision  what a PermissionRequest hook answers: allow or deny
  trusted             false for a workspace that was never trusted
  harness             a harness policy instead: {"mode":"default","allowlist":["^pytest"]}
  agent               the engine, where no other key shows it: ${ENGINE_IDS.join(", ")}
  policy              with another agent, the exact text of its file. Its options are keys too
  programs            what your own programs do, for --effects: {"ship prod":["publishes"]}

  --effects           add what each call does to its verdict: "effects":["publishes"]

The run is headless, in /home/dev/project. A bad line prints {"error":"…"} in its place,
the others are still judged, and the exit code is 2.`;

const lineSchema = z.looseObject({
  agent: z.optional(z.string()),
  programs: POLICY_FIELDS.programs,
  calls: z.array(scenarioCallSchema),
});

/** For what is not modelled of another agent, or a file with which it does not start. The line itself is good. */
interface NoVerdict {
  readonly decision: "not-judged";
  readonly reason: string;
}

function parseLine(line: string): unknown {
  try {
    return JSON.parse(line.replace(/^\uFEFF/, ""));
  } catch (error) {
    throw new InputError(`This is not JSON: ${(error as Error).message}.`);
  }
}

/** A line names its engine in `agent`, or by a key such as `harness`. */
function engineFor(line: z.infer<typeof lineSchema>): Engine {
  if (line.agent !== undefined) return engineNamed(line.agent);
  return ENGINES.find((engine) => engine !== DEFAULT_ENGINE && engine.id in line) ?? DEFAULT_ENGINE;
}

async function judgeLine(
  text: string,
  place: string,
  withEffects: boolean,
): Promise<((BriefVerdict & { effects?: Effect[] }) | NoVerdict)[]> {
  const given = parseLine(text);
  const line = validate(lineSchema, given, NOT_A_SCENARIO);
  const policy = await loadPolicy(engineFor(line).fromScenario(given));
  warnOfSettings(policy, `${place}: `);
  const { isShellOnly } = engineOf(policy);
  // A policy that is past a limit is a bad line, even one with no calls.
  if (!isShellOnly) deciderFor(policy);
  const catalogue = withEffects ? await import("../effects/classify") : undefined;
  const setting = { ...policy.context, programs: line.programs };
  return line.calls.map((call) => {
    try {
      return { ...verdictOf(deciderFor(policy)(call)), effects: catalogue?.effectsOf(call, setting) };
    } catch (error) {
      if (!isShellOnly || !(error instanceof InputError)) throw error;
      return { decision: "not-judged", reason: error.message };
    }
  });
}

export async function run(args: string[]): Promise<number> {
  const { values } = readFlags(args, { effects: { type: "boolean", default: false } });
  let exitCode: number = EXIT.ok;
  let number = 0;
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    const place = `line ${++number}`;
    if (line.trim() === "") continue;
    try {
      await printJson({ calls: await judgeLine(line, place, values.effects) });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      printError(`${place}: ${error.message}`);
      await printJson({ error: error.message });
      exitCode = EXIT.badInput;
    }
  }
  return exitCode;
}
