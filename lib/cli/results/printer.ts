import { appendFile } from "node:fs/promises";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { InputError } from "../../trace/input-error";
import { realPathOf } from "../../workspace/disk";
import { fileError } from "../../workspace/files";
import { repositoryRoot } from "../../workspace/repository";
import { oneOf } from "../arguments";
import { print, printJson } from "../output";
import { toAnnotations } from "./github";
import { toMarkdown } from "./markdown";
import type { Location, NameFile, Report } from "./report";

const FORMATS = ["text", "json", "markdown", "github", "sarif"] as const;
type Format = (typeof FORMATS)[number];

export const FORMAT_FLAGS = { format: { type: "string" }, json: { type: "boolean" } } as const;

export const FORMAT_HELP = `  --format FORMAT  text, json, markdown, sarif, or github: annotations, and in a GitHub Action
                   the job summary`;

/** One answer in each form. Only the one that was asked for is worked out. */
export interface Answer {
  text(): string;
  json(): object;
  report(): Report;
}

export interface Printer {
  readonly format: Format;
  readonly nameFile: NameFile;
  /** A location as the fields of a JSON result. */
  fieldsOf(at: Location): { file: string; line: number; column: number };
  print(answer: Answer): Promise<void>;
}

function namingFrom(folder: string): NameFile {
  return (path) => {
    const inside = [path, realPathOf(path)]
      .map((spelling) => relative(folder, spelling))
      .find((name) => name.split(sep)[0] !== ".." && !isAbsolute(name));
    return inside === undefined ? path : inside.replaceAll(sep, "/") || ".";
  };
}

async function appendToJobSummary(markdown: string): Promise<void> {
  const path = process.env.GITHUB_STEP_SUMMARY;
  if (!path) return;
  await appendFile(path, `${markdown}\n\n`).catch((error: unknown) => {
    throw fileError(path, error);
  });
}

export function printerFor(flags: { format?: string; json?: boolean; cwd?: string }): Printer {
  const format = oneOf("--format", flags.format, FORMATS) ?? (flags.json ? "json" : "text");
  if (flags.json && format !== "json") throw new InputError(`Give --json or --format ${format}, not both.`);
  // A terminal opens a path from where the person stands, and other programs from the top of the repository.
  const folder = realPathOf(resolve(flags.cwd ?? "."));
  const nameFile = namingFrom(format === "text" ? process.cwd() : (repositoryRoot(folder) ?? folder));
  return {
    format,
    nameFile,
    fieldsOf: ({ path, line, column }) => ({ file: nameFile(path), line, column }),
    async print(answer) {
      if (format === "text") return print(answer.text());
      if (format === "json") return printJson(answer.json());
      const report = answer.report();
      if (format === "sarif") return printJson(await (await import("./sarif")).toSarif(report, nameFile));
      if (format === "markdown") return print(toMarkdown(report, nameFile));
      await print(toAnnotations(report, nameFile));
      await appendToJobSummary(toMarkdown(report, nameFile));
    },
  };
}
