import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import type { ArtifactLocation, Log, ReportingDescriptor, Result } from "sarif";
import packageJson from "../../../package.json" with { type: "json" };
import { plainText } from "../../trace/sentence";
import { oneLine } from "../output";
import { readReference, sectionText, type Section } from "../reference";
import { fingerprintsOf } from "./fingerprint";
import type { NameFile, Remark, Report } from "./report";

const SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json";
const LEVELS = { error: "error", warning: "warning", info: "note" } as const;

/** Its first sentence, after the one in bold that gives the severity. */
const SUMMARY = /^\*\*[^]*?\*\*\s+([^]*?\.)(\s|$)/;

function ruleOf(id: string, sections: readonly Section[]): ReportingDescriptor {
  const section = sections.find((one) => one.engine === undefined && one.id === id);
  if (!section) throw new Error(`The reference has no section for ${id}.`);
  const tokens = section.tokens.slice(1);
  const markdown = tokens
    .map(({ raw }) => raw)
    .join("")
    // The links lead to other pages of the docs, which the reader does not have.
    .replace(/\[([^\]\n]+)\]\([\w./#-]+\)/g, "$1")
    .trim();
  const [, summary = id] = SUMMARY.exec(markdown) ?? [];
  const text = sectionText(tokens);
  return {
    id,
    shortDescription: { text: summary.replaceAll("\n", " ") },
    fullDescription: { text: (text.split("\n\n")[0] ?? "").replaceAll("\n", " ") },
    help: { text, markdown },
  };
}

/** Even in plain text, SARIF reads `[a](b)` as a link and `{0}` as a placeholder. */
function literal(text: string): string {
  const unlinked = text.includes("](") ? text.replace(/[\\[\]]/g, "\\$&") : text;
  return /\{\d+\}/.test(text) ? unlinked.replace(/[{}]/g, "$&$&") : unlinked;
}

function artifactAt(name: string): ArtifactLocation {
  return isAbsolute(name)
    ? { uri: pathToFileURL(name).href }
    : { uri: name.split("/").map(encodeURIComponent).join("/"), uriBaseId: "%SRCROOT%" };
}

function resultOf({ id, severity, at, message, details = [] }: Remark, nameFile: NameFile): Result {
  const region = { startLine: at.line, startColumn: at.column };
  return {
    ruleId: id,
    level: LEVELS[severity],
    message: { text: literal([message, ...details].map((words) => oneLine(plainText(words))).join("\n")) },
    locations: [{ physicalLocation: { artifactLocation: artifactAt(nameFile(at.path)), region } }],
  };
}

export async function toSarif({ command, remarks }: Report, nameFile: NameFile): Promise<Log> {
  const ids = [...new Set(remarks.map(({ id }) => id))].sort();
  const [sections, fingerprints] = [await readReference(), fingerprintsOf(remarks)];
  const driver = {
    name: "whyask",
    version: packageJson.version,
    rules: ids.map((id) => ruleOf(id, sections)),
  };
  const results = remarks.map((remark, index) => ({
    ...resultOf(remark, nameFile),
    ruleIndex: ids.indexOf(remark.id),
    partialFingerprints: { "whyask/v1": fingerprints[index] ?? "" },
  }));
  return {
    $schema: SCHEMA,
    version: "2.1.0",
    runs: [
      {
        tool: { driver },
        automationDetails: { id: `whyask-${command}/` },
        columnKind: "utf16CodeUnits",
        results,
      },
    ],
  };
}
