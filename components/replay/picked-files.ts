import type { Dropped } from "@/components/ui/drop-zone";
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
  if (entry.isFile) {
    if (!isTranscriptName(entry.name)) return [];
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ name: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: PickedFile[][] = [];
  // A reader hands over a folder's entries about a hundred at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (entries.length === 0) return found.flat();
    found.push(...(await Promise.all(entries.map(transcriptsIn))));
  }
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
