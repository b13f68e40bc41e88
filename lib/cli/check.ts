import { summariseTrace, type TraceSummary } from "../effects/summary";
import { deciderFor, loadAdvisor } from "../engines/load";
import { traceToMarkdown } from "../formats/markdown";
import { settingOf } from "../policy/policy";
import { explainAdvice, type Advice } from "../trace/advice";
import { callOf } from "../trace/call";
import { explainTrace } from "../trace/explain";
import { InputError } from "../trace/input-error";
import { plainText } from "../trace/sentence";
import type { Trace } from "../trace/trace";
import { whyUnclear } from "../trace/unclear";
import { readFlags, required } from "./arguments";
import { EXIT } from "./exit-codes";
import { print, printJson, write } from "./output";
import { traceLines } from "./print-trace";
import { policyFromFlags, SETTINGS_FLAGS, SETTINGS_FLAGS_HELP } from "./settings-flags";
import { verdictOf } from "./verdict";

export const help = `Show what a policy decides for one command, and why. The command is never run.

Usage: whyask check [SETTINGS] [--tool NAME] [--json | --markdown] 'COMMAND'

  --tool NAME  judge a call of this tool (default: Bash); COMMAND is then its path, URL or name
  --json       print the verdict and the whole trace as JSON
  --markdown   print the trace for a bug report or a review

${SETTINGS_FLAGS_HELP}

It exits 0 whatever the verdict. To fail on one, use whyask test.`;

const OPTIONS = {
  ...SETTINGS_FLAGS,
  tool: { type: "string", default: "Bash" },
  json: { type: "boolean" },
  markdown: { type: "boolean" },
} as const;

function toJson(trace: Trace, advice: Advice, summary: TraceSummary): object {
  const { remedy, add, missed } = advice;
  return {
    ...verdictOf(trace),
    effects: summary.whole.effects,
    why: [explainTrace(trace), ...explainAdvice(advice, trace)].map(plainText).join(" "),
    advice: remedy && { text: plainText(remedy), ...add },
    missed: missed.map(({ rule, explanation }) => ({ rule, why: plainText(explanation) })),
    trace,
  };
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = readFlags(args, OPTIONS, { allowPositionals: true });
  // Joining the words would lose their quoting, and with it perhaps the verdict.
  if (positionals.length > 1) throw new InputError("Put the whole command in quotes, as one argument.");
  const subject = values.tool === "Bash" ? required("COMMAND", positionals[0]) : (positionals[0] ?? "");
  const call = callOf(values.tool, subject);
  const unclear = whyUnclear(call);
  if (unclear) throw new InputError(unclear);
  const policy = await policyFromFlags(values);
  const trace = deciderFor(policy)(call);
  const advice = (await loadAdvisor(policy)).advise(policy, trace);
  const summary = summariseTrace(trace, settingOf(policy));
  if (values.json) await printJson(toJson(trace, advice, summary));
  else if (values.markdown) await write(traceToMarkdown(trace, advice));
  else await print(traceLines(trace, advice, summary).join("\n"));
  return EXIT.ok;
}
