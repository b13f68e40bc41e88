import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { describeCall } from "../trace/call";
import { explainTrace } from "../trace/explain";
import { plainText } from "../trace/sentence";
import type { Trace } from "../trace/trace";
import { visible } from "../trace/visible";
import { oneLine } from "./output";

/** Shows the whole command and why it asks. Only "y" or "yes" approves. */
export async function askPerson(trace: Trace, input: Readable, output: Writable): Promise<boolean> {
  const command = visible(describeCall(trace.call)).replace(/^/gm, "  │ ");
  output.write(`${command}\n${oneLine(plainText(explainTrace(trace)))}\nRun it? [y/N] `);
  const lines = createInterface({ input, terminal: false });
  const { value = "" } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  return /^\s*y(es)?\s*$/i.test(value);
}
