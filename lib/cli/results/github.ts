// GitHub's workflow commands. The runner obeys what a step prints, so no text of a pull request may begin a command.
import { plainText, type Sentence } from "../../trace/sentence";
import { oneLine } from "../output";
import type { NameFile, Remark, Report } from "./report";

const COMMANDS = { error: "error", warning: "warning", info: "notice" } as const;

const escapeData = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);
const lineOf = (words: Sentence): string => oneLine(plainText(words));

function annotation({ id, severity, at, message, details = [] }: Remark, nameFile: NameFile): string {
  const place = `file=${escapeProperty(nameFile(at.path))},line=${at.line},col=${at.column}`;
  const text = [message, ...details].map(lineOf).join("\n");
  return `::${COMMANDS[severity]} ${place},title=${escapeProperty(`whyask: ${id}`)}::${escapeData(text)}`;
}

export function toAnnotations({ command, headline, remarks }: Report, nameFile: NameFile): string {
  // An older form of command, `##[name]`, counts anywhere in a line that is not a command itself.
  const last = `whyask ${command}: ${lineOf(headline).replaceAll("##[", "## [")}`;
  return [...remarks.map((remark) => annotation(remark, nameFile)), last].join("\n");
}
