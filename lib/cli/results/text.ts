import { oneLine, paint, paintSentence } from "../output";
import { describeLocation, type NameFile, type Remark, type Report } from "./report";

function remarkText({ id, severity, at, message, details = [] }: Remark, nameFile: NameFile): string {
  return [
    `${oneLine(describeLocation(at, nameFile))}: ${paint("bold", severity)}: ${paintSentence(message)} ${paint("dim", `[${id}]`)}`,
    ...details.map((detail) => `  ${paintSentence(detail)}`),
  ].join("\n");
}

export function toText({ headline, remarks, notes = [] }: Report, nameFile: NameFile): string {
  return [
    paintSentence(headline),
    ...remarks.map((remark) => remarkText(remark, nameFile)),
    ...notes.map(paintSentence),
  ].join("\n\n");
}
