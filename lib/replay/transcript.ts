import { MODES, type Mode } from "../engines/claude";
import type { Call } from "../trace/call";
import { IdSet } from "./id-set";
import type { CallLog, Circumstances, Era } from "./log";
import { readResult } from "./recorded";
import { fieldsOf, textOf, type Fields } from "./transcript-format";

/** A running agent notices a changed settings file only after a moment. */
const RELOAD_SECONDS = 5;

/** A result comes soon after its call. Past this many later calls, a call is logged without one. */
const MAX_WAITING = 2_000;

interface Waiting {
  readonly call: Call;
  readonly circumstances: Circumstances;
}

function modeNamed(name: unknown): Mode | undefined {
  return name === "manual" ? "default" : MODES.find((mode) => mode === name);
}

/** Turns the lines of any number of transcripts into logged calls. */
export class TranscriptReader {
  repeatedIds = 0;
  subagentCalls = 0;

  readonly #log: CallLog;
  readonly #settingsChangedAt: number | undefined;
  readonly #ids = new IdSet();
  /** By session, so that a subagent's file, which names no mode, gets the one of its time. */
  readonly #modeChanges = new Map<unknown, { since: string; mode: Mode }[]>();
  #waiting = new Map<string, Waiting>();
  #waitingLonger = new Map<string, Waiting>();
  #mode: Mode | undefined;
  #timestamp = "";

  constructor(log: CallLog, settingsChangedAt?: number) {
    this.#log = log;
    this.#settingsChangedAt = settingsChangedAt;
  }

  /** Returns what is wrong with the line, if anything. A line of a type that holds no call is passed over. */
  readLine(line: Fields): string | undefined {
    this.#timestamp = textOf(line.timestamp) ?? this.#timestamp;
    const mode = modeNamed(line.permissionMode);
    if (mode && mode !== this.#mode) {
      this.#mode = mode;
      const changes = this.#modeChanges.get(line.sessionId) ?? [];
      changes.push({ since: this.#timestamp, mode });
      this.#modeChanges.set(line.sessionId, changes);
    }
    const inner = line.type === "progress" ? fieldsOf(fieldsOf(line.data).message) : line;
    const { content } = fieldsOf(inner.message);
    if (!Array.isArray(content) || !/^(assistant|user|progress)$/.test(textOf(line.type) ?? "")) return;
    let fault: string | undefined;
    for (const block of content.map(fieldsOf)) {
      if (block.type === "tool_result") this.#readResult(inner, block);
      if (block.type !== "tool_use") continue;
      const tool = textOf(block.name);
      if (tool) this.#readCall(line, { tool, input: fieldsOf(block.input) }, textOf(block.id));
      else fault = "It holds a call that names no tool.";
    }
    return fault;
  }

  endFile(): void {
    this.#stopWaiting();
    this.#stopWaiting();
    this.#mode = undefined;
    this.#timestamp = "";
  }

  #readCall(line: Fields, call: Call, id: string | undefined): void {
    if (id !== undefined && !this.#ids.add(id)) return void this.repeatedIds++;
    if (line.isSidechain === true || line.type === "progress") this.subagentCalls++;
    const circumstances = this.#circumstancesOf(line);
    if (id === undefined) return this.#log.add(call, circumstances);
    if (this.#waiting.size >= MAX_WAITING) this.#stopWaiting();
    this.#waiting.set(id, { call, circumstances });
  }

  #readResult(line: Fields, block: Fields): void {
    const id = textOf(block.tool_use_id) ?? "";
    const waiting = this.#waiting.get(id) ?? this.#waitingLonger.get(id);
    if (!waiting) return;
    if (!this.#waiting.delete(id)) this.#waitingLonger.delete(id);
    this.#log.add(waiting.call, Object.assign(waiting.circumstances, readResult(line, block)));
  }

  /** Gives up on the calls that have waited longest. */
  #stopWaiting(): void {
    for (const { call, circumstances } of this.#waitingLonger.values()) this.#log.add(call, circumstances);
    [this.#waitingLonger, this.#waiting] = [this.#waiting, new Map()];
  }

  #circumstancesOf(line: Fields): Circumstances {
    const mode =
      this.#mode ??
      this.#modeChanges.get(line.sessionId)?.findLast(({ since }) => since <= this.#timestamp)?.mode;
    // A release that names no mode is older than the terminal's auto default, so it started as a headless run does.
    const isHeadless = mode === undefined || textOf(line.entrypoint)?.startsWith("sdk") === true;
    const session = isHeadless ? "headless" : "terminal";
    return { cwd: textOf(line.cwd), mode, session, release: textOf(line.version), era: this.#era() };
  }

  #era(): Era {
    if (this.#settingsChangedAt === undefined) return "current";
    const seconds = (Date.parse(this.#timestamp) - this.#settingsChangedAt) / 1000;
    return seconds < 0 ? "before-change" : seconds <= RELOAD_SECONDS ? "during-reload" : "current";
  }
}
