import { constants } from "node:os";
import { DEFAULT_HARNESS, HARNESS_MODES, isHarnessPolicy, type HarnessConfig } from "../engines/harness";
import { FORWARDED_SIGNALS, gateForOneCall, runShell } from "../engines/harness/node";
import { engineOf } from "../engines/registry";
import { quoteWord } from "../shell/bash/quote";
import { InputError } from "../trace/input-error";
import type { Trace } from "../trace/trace";
import { fileError } from "../workspace/files";
import { oneOf, readFlags, required } from "./arguments";
import { readPolicyAt } from "./read-policy";
import { gapWarning } from "./not-covered";
import { oneLine, printError, printWarning } from "./output";
import { askPerson, hasTerminal } from "./prompt";

export const help = `Run a shell command if a harness policy lets it.

Usage: whyask run [OPTIONS] -- 'COMMAND'

  --policy FILE      a harness policy (default: the built-in lists)
  --mode MODE        ${HARNESS_MODES.join(", ")}
  --allow REGEX      add to the allowlist; repeats
  --unattended       the guardian answers an ask, instead of you
  --checkpoint PATH  also save this file or folder first; repeats

An ask prompts on a terminal. With no terminal and no --unattended, it is a refusal.
A refused command exits 126. One that runs passes on its output, exit code and signals.

Redirect targets and the files given to rm, mv, cp, sed -i and the like are saved first, for
whyask undo. If the command may change anything else, a warning says so before it runs.
Name such files with --checkpoint.`;

const OPTIONS = {
  policy: { type: "string" },
  mode: { type: "string" },
  allow: { type: "string", multiple: true },
  unattended: { type: "boolean" },
  checkpoint: { type: "string", multiple: true },
} as const;

async function loadHarness(path: string | undefined): Promise<HarnessConfig> {
  if (path === undefined) return DEFAULT_HARNESS;
  const policy = await readPolicyAt(path);
  if (isHarnessPolicy(policy)) return policy.harness;
  throw new InputError(`${path} is a ${engineOf(policy).noun}. Only a harness policy can gate a command.`);
}

/** Ends as the command did, so that a calling shell sees an interrupt as one. */
function endBy(signal: NodeJS.Signals): number {
  // Node would answer SIGUSR1 by starting its debugger.
  if (signal !== "SIGUSR1" && FORWARDED_SIGNALS.includes(signal)) process.kill(process.pid, signal);
  return 128 + constants.signals[signal];
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = readFlags(args, OPTIONS, { allowPositionals: true });
  // Several words have been through the user's shell already, and must not be split or expanded again.
  const command = required(
    "COMMAND",
    positionals.length > 1 ? positionals.map(quoteWord).join(" ") : positionals[0],
  );
  if (values.checkpoint?.includes("")) throw new InputError("--checkpoint needs a path.");
  const saved = await loadHarness(values.policy);
  const mode = oneOf("--mode", values.mode, HARNESS_MODES) ?? saved.mode;
  const gate = gateForOneCall(
    { ...saved, mode, allowlist: [...saved.allowlist, ...(values.allow ?? [])] },
    {
      unattended: values.unattended,
      ask: hasTerminal() ? (trace: Trace) => askPerson(trace, process.stdin, process.stderr) : undefined,
    },
  );
  const admission = await gate.admit(command, values.checkpoint);
  if (!admission.isApproved) {
    printError(oneLine(admission.stderr));
    return admission.exitCode;
  }
  if (admission.notCovered) printWarning(oneLine(gapWarning(admission.notCovered)));
  const ending = await runShell(command).catch((error: unknown) => {
    throw fileError("bash", error);
  });
  return "code" in ending ? ending.code : endBy(ending.signal);
}
