import { readSettings, type SettingsFile, type Source } from "@/lib/engines/claude";
import { readImport } from "@/lib/formats/import";
import type { Policy } from "@/lib/policy/policy";
import { attempt } from "@/lib/store/attempt";
import { checkFileSize } from "@/lib/trace/limits";

/** A file or a paste that waits in the import dialog. */
export interface Staged {
  /** Absent for pasted text. */
  readonly fileName?: string;
  readonly text: string;
  readonly source: Source;
  /** Why the file was not read. */
  readonly refusal?: string;
}

export type StagedContent =
  | { readonly kind: "refused"; readonly problem: string }
  | { readonly kind: "policy"; readonly policy: Policy }
  | {
      readonly kind: "settings";
      readonly text: string;
      readonly file: SettingsFile;
      readonly wrapped: boolean;
    };

export function readStaged({ fileName, text, source, refusal }: Staged): StagedContent {
  if (refusal) return { kind: "refused", problem: refusal };
  const { value, problem } = attempt((): StagedContent => {
    const imported = readImport(text, fileName);
    return imported.kind === "policy" ? imported : { ...imported, file: readSettings(imported.text, source) };
  });
  return problem === undefined ? value : { kind: "refused", problem };
}

// The byte-order mark is kept, and bytes that are not UTF-8 are refused, so that an export gives back the same file.
const decoder = new TextDecoder("utf-8", { ignoreBOM: true, fatal: true });

export async function stageFile(file: File, source: Source): Promise<Staged> {
  const staged = { fileName: file.name, text: "", source };
  const { problem } = attempt(() => checkFileSize(file.size, file.name));
  if (problem) return { ...staged, refusal: problem };
  try {
    return { ...staged, text: decoder.decode(await file.arrayBuffer()) };
  } catch (error) {
    const cause =
      error instanceof TypeError
        ? "is not UTF-8 text. Save it as UTF-8"
        : "cannot be read. If it is a folder, pick the file inside";
    return { ...staged, refusal: `${file.name} ${cause}.` };
  }
}

/** What stands in the way of importing these together. */
export function clashAmong(readings: readonly StagedContent[]): string | undefined {
  if (readings.length > 1 && readings.some(({ kind }) => kind === "policy"))
    return "A policy file is a whole policy. Import it by itself.";
  const sources = readings.flatMap((reading) => (reading.kind === "settings" ? [reading.file.source] : []));
  const repeated = sources.find((source, index) => sources.indexOf(source) < index);
  return repeated && `Two of these are set as the ${repeated} settings. Each source takes one file.`;
}
