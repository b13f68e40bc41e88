import type { Dropped } from "@/components/ui/drop-zone";
import { entriesIn, fileOf } from "@/components/ui/folder-entries";
import { isTranscriptName } from "@/lib/replay/transcript-format";

export interface PickedFile {
  /** With the folders below the one that was picked. */
  readonly name: string;
  readonly file: File;
}

export function fromPicker(files: readonly File[]): PickedFile[] {
  return files
    .filter(({ name, webkitRelativePath }) => webkitRelativePath === "" || isTranscriptName(name))
    .map((file) => ({ name: file.webkitRelativePath || file.name, file }));
}

async function transcriptsIn(entry: FileSystemEntry): Promise<PickedFile[]> {
  if (!entry.isFile) return (await Promise.all((await entriesIn(entry)).map(transcriptsIn))).flat();
  return isTranscriptName(entry.name) ? [{ name: entry.fullPath.slice(1), file: await fileOf(entry) }] : [];
}

/** Dropped files as they are, and the transcripts inside dropped folders. */
export async function filesIn(dropped: readonly Dropped[]): Promise<PickedFile[]> {
  const picks = dropped.map(({ file, entry }) =>
    entry?.isDirectory ? transcriptsIn(entry) : fromPicker([file]),
  );
  return (await Promise.all(picks)).flat();
}

export async function sampleFiles(): Promise<PickedFile[]> {
  const { sampleTranscript } = await import("@/lib/replay/sample");
  return [{ name: "sample.jsonl", file: new File([sampleTranscript()], "sample.jsonl") }];
}
