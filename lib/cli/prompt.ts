import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { isatty } from "node:tty";
import { describeCall } from "../trace/call";
import { explainTrace } from "../trace/explain";
import { plainText } from "../trace/sentence";
import type { Trace } from "../trace/trace";
import { visible } from "../trace/visible";
import { oneLine } from "./output";

/** Not `process.stdin.isTTY`: opening that stream would make a pipe non-blocking for a command that we start. */
export function hasTerminal(): boolean {
  return isatty(0) && isatty(2);
}

/** Only "y" or "yes" agrees. */
export async function confirm(question: string, input: Readable, output: Writable): Promise<boolean> {
  output.write(`${question} [y/N] `);
  const lines = createInterface({ input, terminal: false });
  const { value = "" } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  return /^\s*y(es)?\s*$/i.test(value);
}

/** Shows the whole command and why it asks. */
export function askPerson(trace: Trace, input: Readable, output: Writable): Promise<boolean> {
  const command = visible(describeCall(trace.call)).replace(/^/gm, "  │ ");
  return confirm(`${command}\n${oneLine(plainText(explainTrace(trace)))}\nRun it?`, input, output);
}
