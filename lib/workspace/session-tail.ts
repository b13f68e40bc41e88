import { createReadStream } from "node:fs";
import { forEachLine } from "../replay/lines";
import { parametersOf } from "../replay/log";
import { TranscriptReader, type CallSink, type Sessions, type Waiting } from "../replay/transcript";
import { fieldsIn, textOf } from "../replay/transcript-format";
import { callOf, subjectOf } from "../trace/call";
import type { TranscriptFile } from "./sessions";

const FIRST_WINDOW = 128_000;
const GROWTH = 4;
const LINE_BREAK = 0x0a;

/** The lines of one transcript, from some point on. */
class FileTail {
  readonly #answered: Waiting[] = [];
  readonly #reader: TranscriptReader;
  #position: number;
  /** The time of the first line that was read. Absent when that is the file's first. */
  since: number | undefined;

  constructor(start: number, sessions: Sessions) {
    this.#position = start;
    this.since = start === 0 ? undefined : Infinity;
    const add: CallSink["add"] = (call, circumstances, mark) => {
      const input = { ...callOf(call.tool, subjectOf(call)).input, ...parametersOf(call) };
      this.#answered.push({ call: { tool: call.tool, input }, circumstances, mark });
    };
    this.#reader = new TranscriptReader({ add }, undefined, sessions);
  }

  get calls(): Waiting[] {
    return [...this.#answered, ...this.#reader.waiting];
  }

  hasShrunk({ size }: TranscriptFile): boolean {
    return size < this.#position;
  }

  /** A line that is still being written is read again next time. */
  async readOn({ path, size }: TranscriptFile): Promise<void> {
    if (size <= this.#position) return;
    let [offset, endOfLines] = [this.#position, this.#position];
    async function* chunks(): AsyncIterable<Uint8Array> {
      for await (const chunk of createReadStream(path, { start: offset, end: size - 1 })) {
        const last = (chunk as Buffer).lastIndexOf(LINE_BREAK);
        if (last >= 0) endOfLines = offset + last + 1;
        offset += (chunk as Buffer).length;
        yield chunk;
      }
    }
    await forEachLine(chunks(), ({ text }) => {
      const line = fieldsIn(text);
      if (this.since === Infinity) this.since = Date.parse(textOf(line.timestamp) ?? "") || Infinity;
      this.#reader.readLine(line);
    });
    this.#position = endOfLines;
  }
}

/** The end of a session with its subagents. It reads further back only when asked, since a session can be huge. */
export class SessionTail {
  readonly #tails = new Map<string, FileTail>();
  #sessions: Sessions = new Map();
  #window = FIRST_WINDOW;

  /** How many bytes it reads from the end of each file. */
  get window(): number {
    return this.#window;
  }

  get calls(): Waiting[] {
    return [...this.#tails.values()].flatMap(({ calls }) => calls);
  }

  /** Every call after this time is among `calls`. */
  get completeSince(): number {
    return Math.max(...[...this.#tails.values()].map(({ since }) => since ?? -Infinity));
  }

  /** The session's own file comes first, since it names the modes. */
  async update(files: readonly TranscriptFile[]): Promise<void> {
    if (files.some((file) => this.#tails.get(file.path)?.hasShrunk(file))) this.#forget();
    for (const file of files) {
      const tail =
        this.#tails.get(file.path) ?? new FileTail(Math.max(0, file.size - this.#window), this.#sessions);
      this.#tails.set(file.path, tail);
      await tail.readOn(file);
    }
  }

  async widen(files: readonly TranscriptFile[]): Promise<void> {
    this.#window *= GROWTH;
    this.#forget();
    await this.update(files);
  }

  #forget(): void {
    this.#tails.clear();
    this.#sessions = new Map();
  }
}
