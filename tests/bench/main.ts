// Prints the table of docs/reference/speed.md. Name groups to run only those: npm run bench -- decisions replay
import { cpus, totalmem } from "node:os";
import { auditRows } from "./audit";
import { browserRows } from "./browser";
import { decisionRows } from "./decisions";
import { findingsRows } from "./findings";
import { historyRows } from "./history";
import { hookRows } from "./hook";
import type { Row } from "./measure";
import { planRows, replayRows } from "./replay";
import { savingRows } from "./saving";
import { translationRows } from "./translation";

const GROUPS: Record<string, () => Row[] | Promise<Row[]>> = {
  decisions: decisionRows,
  findings: findingsRows,
  audit: auditRows,
  translation: translationRows,
  replay: replayRows,
  plan: planRows,
  saving: savingRows,
  history: historyRows,
  hook: hookRows,
  browser: browserRows,
};

/** With its columns padded as Prettier pads them. */
function markdownTable([head, ...rows]: string[][]) {
  const widths = head.map((_, column) => Math.max(...[head, ...rows].map((cells) => cells[column].length)));
  const line = (cells: string[]) =>
    `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`;
  return [head, widths.map((width) => "-".repeat(width)), ...rows].map(line).join("\n");
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(GROUPS);
const unknown = names.find((name) => !Object.hasOwn(GROUPS, name));
if (unknown)
  throw new Error(`There is no group "${unknown}". The groups are ${Object.keys(GROUPS).join(", ")}.`);

const table = [["Work", "Measured", "Target", "Holds"]];
for (const name of names) {
  console.error(`Measuring ${name}…`);
  for (const { work, measured, target, holds } of await GROUPS[name]())
    table.push([work, measured, target, holds ? "yes" : "no"]);
}
const machine = `${cpus().length} cores of ${cpus()[0].model.trim()} with ${Math.round(totalmem() / 2 ** 30)} GB of memory`;
console.log(`${markdownTable(table)}\n\nMeasured with Node ${process.versions.node} on ${machine}.`);
