// What `lint`, `diff`, `test` and `audit` have to say, in a form that every output format can be written from.
import type { Severity } from "../../analysis/findings/finding";
import type { Sentence } from "../../trace/sentence";

/** Lines and columns start at 1. */
export interface Location {
  /** Absolute. */
  readonly path: string;
  readonly line: number;
  readonly column: number;
}

export interface Remark {
  /** Never changes, and has a section in the reference that `whyask explain` prints. */
  readonly id: string;
  readonly severity: Severity;
  readonly at: Location;
  readonly message: Sentence;
  readonly details?: readonly Sentence[];
  /** What it is about, in words that stay the same while lines move. By default, its message. */
  readonly subject?: string;
}

export interface Report {
  /** The subcommand. */
  readonly command: string;
  readonly headline: Sentence;
  /** The first row holds the headings. */
  readonly table?: readonly (readonly Sentence[])[];
  readonly remarks: readonly Remark[];
  /** Paragraphs that close the report, such as the limits of a proof. */
  readonly notes?: readonly Sentence[];
}

/** How a path is written in a report. */
export type NameFile = (path: string) => string;

export function describeLocation({ path, line, column }: Location, nameFile: NameFile): string {
  return `${nameFile(path)}:${line}:${column}`;
}
