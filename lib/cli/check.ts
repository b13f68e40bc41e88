import { traceToMarkdown } from "../formats/markdown";
import { callOf } from "../trace/call";
import { InputError } from "../trace/input-error";
import { whyUnclear } from "../trace/unclear";
import { readText } from "../workspace/files";
import { readFlags, required } from "./arguments";
import { checkCall, checkedToJson } from "./checked";
import { EXIT } from "./exit-codes";
import { print, printJson, write } from "./output";
import { traceLines } from "./print-trace";
import { policyFromFlags, SETTINGS_FLAGS, SETTINGS_FLAGS_HELP } from "./settings-flags";

export const help = `Show what a policy decides for one command, and why. The command is never run.

Usage: whyask check [SETTINGS] [--tool NAME] [--json | --markdown] 'COMMAND'
       whyask check --agent NAME [FILE] 'COMMAND'

  COMMAND      or -, to read it from standard input, where it needs no quotes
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

/** Blank lines at the end are no part of the command, and would change the verdict. */
async function readCommand(): Promise<string> {
  const command = (await readText(process.stdin, "Standard input")).replace(/^\uFEFF/, "").trimEnd();
  if (/[\0\uFFFD]/.test(command)) throw new InputError("Standard input is not UTF-8 text.");
  if (command === "") throw new InputError("Standard input holds no command.");
  return command;
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = readFlags(args, OPTIONS, { allowPositionals: true });
  const hasFile = values.agent !== undefined && values.policy === undefined && positionals.length === 2;
  const policy = hasFile ? positionals.shift() : values.policy;
  // Joining the words would lose their quoting, and with it perhaps the verdict.
  if (positionals.length > 1) throw new InputError("Put the whole command in quotes, as one argument.");
  const given = values.tool === "Bash" ? required("COMMAND", positionals[0]) : (positionals[0] ?? "");
  const subject = given === "-" ? await readCommand() : given;
  const call = callOf(values.tool, subject);
  const unclear = whyUnclear(call);
  if (unclear) throw new InputError(unclear);
  const checked = await checkCall(await policyFromFlags({ ...values, policy }), call);
  if (values.json) await printJson(checkedToJson(checked));
  else if (values.markdown) await write(traceToMarkdown(checked.trace, checked.advice));
  else await print(traceLines(checked).join("\n"));
  return EXIT.ok;
}
