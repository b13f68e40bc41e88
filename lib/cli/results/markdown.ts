import { markdownOf } from "../../formats/markdown";
import { count, type Sentence } from "../../trace/sentence";
import { describeLocation, type NameFile, type Remark, type Report } from "./report";

const WORDS = { error: "Error", warning: "Warning", info: "Note" } as const;
/** GitHub refuses a job summary of more than 1 MiB. */
const MOST_BYTES = 900_000;

function tableOf([headings = [], ...rows]: readonly (readonly Sentence[])[]): string {
  // A bar ends a cell even inside code.
  const cell = (words: Sentence): string => markdownOf(words).replaceAll("|", "\\|");
  const lines = [headings.map(cell), headings.map(() => "---"), ...rows.map((row) => row.map(cell))];
  return lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function itemOf({ id, severity, at, message, details = [] }: Remark, nameFile: NameFile): string {
  const place = markdownOf([{ code: describeLocation(at, nameFile) }]);
  return [
    `- **${WORDS[severity]}** at ${place} (${id}): ${markdownOf(message)}`,
    ...details.map((detail) => `  - ${markdownOf(detail)}`),
  ].join("\n");
}

export function toMarkdown(
  { command, headline, table, remarks, notes = [] }: Report,
  nameFile: NameFile,
): string {
  const start = [`### whyask ${command}: ${markdownOf(headline)}`, ...(table ? [tableOf(table)] : [])];
  let bytes = Buffer.byteLength(start.join());
  const items = remarks
    .map((remark) => itemOf(remark, nameFile))
    .filter((item) => (bytes += Buffer.byteLength(item) + 1) < MOST_BYTES);
  const leftOut = remarks.length - items.length;
  return [
    ...start,
    ...(items.length > 0 ? [items.join("\n")] : []),
    ...(leftOut > 0
      ? [`${count(leftOut, "more result")} did not fit. The other formats have them all.`]
      : []),
    ...notes.map(markdownOf),
  ].join("\n\n");
}
