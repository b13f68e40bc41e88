import { bashCall } from "../trace/call";
import { InputError } from "../trace/input-error";
import { commandsIn } from "./history";
import { forEachLine, MAX_LINE_LENGTH, type NumberedLine } from "./lines";
import { CallLog } from "./log";
import { TranscriptReader, type SettingsChange } from "./transcript";
import { fieldsOf, isSubagentName, isTranscriptName } from "./transcript-format";

export interface HistoryFile {
  /** With its folders, if they are known. */
  readonly name: string;
  /** Throws an `InputError` if the file cannot be read. */
  open(): AsyncIterable<Uint8Array>;
}

export interface Damage {
  readonly file: string;
  /** Absent when the whole file, or the rest of it, was skipped. */
  readonly line?: number;
  readonly cause: string;
}

export interface ReadingReport {
  readonly files: number;
  readonly subagentCalls: number;
  readonly repeatedIds: number;
  readonly damagedLines: number;
  /** The first few damaged lines. */
  readonly damage: readonly Damage[];
  readonly skippedFiles: readonly Damage[];
}

export interface History {
  readonly log: CallLog;
  readonly reading: ReadingReport;
}

const DAMAGE_LISTED = 50;

/** A list is split as a whole, since a command may span lines. Transcripts have no limit. */
const MAX_LIST_LENGTH = 20_000_000;

/** Reads a line into the transcript, or says what is wrong with it. */
function readTranscriptLine(
  transcript: TranscriptReader,
  { text, isUnfinished }: NumberedLine,
): string | undefined {
  if (text === undefined) return `It is longer than ${MAX_LINE_LENGTH / 1e6} MB.`;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    if (text.trim() === "") return undefined;
    return isUnfinished ? "It is cut off at the end of the file." : "It is not valid JSON.";
  }
  if (fieldsOf(value) !== value) return "It is not a JSON object.";
  return transcript.readLine(fieldsOf(value));
}

/** Returns the bytes of a list of commands. The lines of a transcript go to `onTranscriptLine` one by one instead. */
async function readFile(
  file: HistoryFile,
  onTranscriptLine: (line: NumberedLine) => void,
): Promise<Uint8Array> {
  const listed: Uint8Array<ArrayBuffer>[] = [];
  let length = 0;
  let isTranscript: boolean | undefined;
  async function* chunks(): AsyncIterable<Uint8Array> {
    for await (const chunk of file.open()) {
      yield chunk;
      if (isTranscript) continue;
      length += chunk.length;
      if (length <= MAX_LIST_LENGTH) listed.push(chunk.slice());
      else if (isTranscript === false) return;
    }
  }
  await forEachLine(chunks(), (line) => {
    const { text } = line;
    if (isTranscript === undefined) {
      if (text?.trim() === "") return;
      if (/^[^{]?.{0,8}\0/s.test(text ?? "")) throw new InputError("It is not UTF-8 text.");
      isTranscript = isTranscriptName(file.name) || /^\s*\{\s*("|$)/.test(text ?? "");
    }
    if (isTranscript) onTranscriptLine(line);
  });
  if (isTranscript) return new Uint8Array();
  if (length > MAX_LIST_LENGTH)
    throw new InputError(`A list of commands can have at most ${MAX_LIST_LENGTH / 1e6} MB.`);
  return new Uint8Array(await new Blob(listed).arrayBuffer());
}

/** Streams transcripts, shell histories and lists of commands into one log. Damage is counted, and reading goes on. */
export async function readHistory(
  files: readonly HistoryFile[],
  settingsChangedAt?: number | SettingsChange,
): Promise<History> {
  const log = new CallLog();
  const transcript = new TranscriptReader(
    log,
    typeof settingsChangedAt === "number" ? () => settingsChangedAt : settingsChangedAt,
  );
  const damage: Damage[] = [];
  const skippedFiles: Damage[] = [];
  let damagedLines = 0;
  // A subagent's mode is that of its session, which must be read first.
  const isSubagent = ({ name }: HistoryFile): number => Number(isSubagentName(name));
  for (const file of files.toSorted((one, other) => isSubagent(one) - isSubagent(other))) {
    const noteDamage = (line: number, cause: string | undefined): void => {
      if (cause && ++damagedLines <= DAMAGE_LISTED) damage.push({ file: file.name, line, cause });
    };
    transcript.startFile(file.name);
    try {
      const listed = await readFile(file, (line) =>
        noteDamage(line.number, readTranscriptLine(transcript, line)),
      );
      const { commands, unreadableLines } = commandsIn(listed, file.name);
      for (const command of commands) log.add(bashCall(command));
      for (const line of unreadableLines) noteDamage(line, "It is not UTF-8 text.");
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      skippedFiles.push({ file: file.name, cause: error.message });
    }
    transcript.endFile();
  }
  const { subagentCalls, repeatedIds } = transcript;
  return {
    log,
    reading: { files: files.length, subagentCalls, repeatedIds, damagedLines, damage, skippedFiles },
  };
}
