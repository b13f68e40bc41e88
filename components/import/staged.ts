import {
  readSettings,
  sourceOfFileName,
  type ClaudePolicy,
  type SettingsFile,
  type Source,
} from "@/lib/engines/claude";
import { notSettings, readImport } from "@/lib/formats/import";
import type { Policy } from "@/lib/policy/policy";
import { attempt } from "@/lib/store/attempt";
import { checkFileSize } from "@/lib/trace/limits";
import { kindOf } from "./send-files";

/** A file or a paste that waits in the import dialog. */
export interface Staged {
  /** Absent for pasted text. */
  readonly fileName?: string;
  readonly text: string;
  /** The source that the user chose. */
  readonly source?: Source;
  /** The text is no longer that of the file. */
  readonly isRepaired?: boolean;
  /** Set for a file that Replay may be able to read. */
  readonly forReplay?: File;
  /** Why the file was not read. */
  readonly refusal?: string;
}

export interface SettingsReading {
  readonly kind: "settings";
  readonly text: string;
  readonly file: SettingsFile;
  readonly wrapped: boolean;
  readonly isRepaired: boolean;
}

export type StagedContent =
  | { readonly kind: "refused"; readonly problem: string }
  | { readonly kind: "policy"; readonly policy: Policy }
  | SettingsReading;

export function readStaged(
  { fileName, text, refusal, isRepaired = false }: Staged,
  source: Source,
): StagedContent {
  if (refusal) return { kind: "refused", problem: refusal };
  const { value, problem } = attempt((): StagedContent => {
    const imported = readImport(text, fileName);
    if (imported.kind === "policy") return imported;
    return { ...imported, isRepaired, file: readSettings(imported.text, source) };
  });
  return problem === undefined ? value : { kind: "refused", problem };
}

/**
 * Each with its source, or with none when the user has to say. `settings.json` is the name of both the user's and
 * the project's file, so it is taken for the project's only when no other file could be that.
 */
export function sourcesOf(staged: readonly Staged[], into: ClaudePolicy): [Staged, Source | undefined][] {
  const told = staged.map(({ source, fileName = "" }) => source ?? sourceOfFileName(fileName));
  const rivals = told.filter(
    (source, index) => (source ?? "project") === "project" && !staged[index]?.refusal,
  );
  const guess = rivals.length > 1 || "project" in into.settings ? undefined : "project";
  return staged.map((each, index) => [each, told[index] ?? guess]);
}

// The byte-order mark is kept, and bytes that are not UTF-8 are refused, so that an export gives back the same file.
const decoder = new TextDecoder("utf-8", { ignoreBOM: true, fatal: true });

export async function stageFile(file: File): Promise<Staged> {
  const kind = await kindOf(file);
  const staged = { fileName: file.name, text: "", forReplay: kind === "settings" ? undefined : file };
  if (kind === "history") return { ...staged, refusal: notSettings(file.name, kind) };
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
export function clashAmong(
  readings: readonly StagedContent[],
  settings: readonly SettingsReading[],
): string | undefined {
  if (readings.length > 1 && readings.some(({ kind }) => kind === "policy"))
    return "A policy file is a whole policy. Import it by itself.";
  const sources = settings.map(({ file }) => file.source);
  const repeated = sources.find((source, index) => sources.indexOf(source) < index);
  return repeated && `Two of these are set as the ${repeated} settings. Each source takes one file.`;
}
