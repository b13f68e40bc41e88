import { MODES, type Mode } from "../engines/claude";
import type { Call } from "../trace/call";
import { remembered } from "../trace/remembered";
import { IdSet } from "./id-set";
import type { Circumstances, Era } from "./log";
import { projectAt } from "./project";
import { grantsForSession, isAnsweredByHook, readResult } from "./recorded";
import { fieldsOf, textOf, type Fields } from "./transcript-format";

/** A running agent notices a changed settings file only after a moment. */
const RELOAD_SECONDS = 5;

/** A result comes soon after its call. Past this many later calls, a call is logged without one. */
const MAX_WAITING = 2_000;

/** Which call of a transcript it is, and what became of it. */
export interface CallMark {
  readonly id?: string;
  readonly timestamp: string;
  readonly sessionStart?: number;
  /** A result is on record, or a sign that the call has started. */
  readonly isAnswered: boolean;
  readonly isAnsweredByHook?: boolean;
  readonly grantsForSession?: boolean;
}

export interface CallSink {
  add(call: Call, circumstances: Circumstances, mark: CallMark): void;
}

export interface Waiting {
  readonly call: Call;
  readonly circumstances: Circumstances;
  readonly mark: CallMark;
}

/** What a session's own file says, and its subagents' files do not. */
interface Session {
  project?: string;
  startedAt?: number;
  readonly modeChanges: { since: string; mode: Mode }[];
}

/** By the session's id, or for lines that have none by their file. */
export type Sessions = Map<unknown, Session>;

/** When the settings that judge a project's calls last changed. */
export type SettingsChange = (project: string | undefined) => number | undefined;

function modeNamed(name: unknown): Mode | undefined {
  return name === "manual" ? "default" : MODES.find((mode) => mode === name);
}

/** Turns the lines of any number of transcripts into logged calls. */
export class TranscriptReader {
  repeatedIds = 0;
  subagentCalls = 0;

  readonly #log: CallSink;
  readonly #settingsChange: SettingsChange | undefined;
  readonly #ids = new IdSet();
  readonly #sessions: Sessions;
  #waiting = new Map<string, Waiting>();
  #waitingLonger = new Map<string, Waiting>();
  #mode: Mode | undefined;
  #timestamp = "";
  #fileName = "";

  constructor(log: CallSink, settingsChange?: SettingsChange, sessions: Sessions = new Map()) {
    this.#sessions = sessions;
    this.#log = log;
    this.#settingsChange = settingsChange;
  }

  /** The calls that have no result yet. */
  get waiting(): Waiting[] {
    return [...this.#waitingLonger.values(), ...this.#waiting.values()];
  }

  /** Returns what is wrong with the line, if anything. A line of a type that holds no call is passed over. */
  readLine(line: Fields): string | undefined {
    this.#timestamp = textOf(line.timestamp) ?? this.#timestamp;
    const session = this.#sessionOf(line);
    const mode = modeNamed(line.permissionMode);
    if (mode && mode !== this.#mode) {
      this.#mode = mode;
      session.modeChanges.push({ since: this.#timestamp, mode });
    }
    if (line.type === "call-started") this.#readStart(textOf(line.toolUseId) ?? "");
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

  startFile(name: string): void {
    this.#fileName = name;
  }

  endFile(): void {
    this.#stopWaiting();
    this.#stopWaiting();
    this.#mode = undefined;
    this.#timestamp = "";
  }

  #sessionOf({ sessionId, cwd }: Fields): Session {
    const session = remembered(this.#sessions, sessionId ?? this.#fileName, (): Session => ({
      modeChanges: [],
    }));
    if (typeof cwd === "string" && cwd !== "") session.project ??= projectAt(cwd, this.#fileName);
    session.startedAt ??= Date.parse(this.#timestamp) || undefined;
    return session;
  }

  #readCall(line: Fields, call: Call, id: string | undefined): void {
    if (id !== undefined && !this.#ids.add(id)) return void this.repeatedIds++;
    if (line.isSidechain === true || line.type === "progress") this.subagentCalls++;
    const circumstances = this.#circumstancesOf(line);
    const { startedAt } = this.#sessionOf(line);
    const mark = { id, timestamp: this.#timestamp, sessionStart: startedAt, isAnswered: false };
    if (id === undefined) return this.#log.add(call, circumstances, mark);
    if (this.#waiting.size >= MAX_WAITING) this.#stopWaiting();
    this.#waiting.set(id, { call, circumstances, mark });
  }

  #readStart(id: string): void {
    const waiting = this.#waiting.get(id);
    if (waiting) Object.assign(waiting.mark, { isAnswered: true });
  }

  #readResult(line: Fields, block: Fields): void {
    const id = textOf(block.tool_use_id) ?? "";
    const waiting = this.#waiting.get(id) ?? this.#waitingLonger.get(id);
    if (!waiting) return;
    if (!this.#waiting.delete(id)) this.#waitingLonger.delete(id);
    const { call, circumstances, mark } = waiting;
    Object.assign(mark, {
      isAnswered: true,
      isAnsweredByHook: isAnsweredByHook(line),
      grantsForSession: grantsForSession(line),
    });
    this.#log.add(call, Object.assign(circumstances, readResult(line, block)), mark);
  }

  /** Gives up on the calls that have waited longest. */
  #stopWaiting(): void {
    for (const { call, circumstances, mark } of this.#waitingLonger.values())
      this.#log.add(call, circumstances, mark);
    [this.#waitingLonger, this.#waiting] = [this.#waiting, new Map()];
  }

  #circumstancesOf(line: Fields): Circumstances {
    const { project, modeChanges } = this.#sessionOf(line);
    const mode = this.#mode ?? modeChanges.findLast(({ since }) => since <= this.#timestamp)?.mode;
    // A release that names no mode is older than the terminal's auto default, so it started as a headless run does.
    const isHeadless = mode === undefined || textOf(line.entrypoint)?.startsWith("sdk") === true;
    const session = isHeadless ? "headless" : "terminal";
    return {
      project,
      cwd: textOf(line.cwd),
      mode,
      session,
      release: textOf(line.version),
      era: this.#era(project),
    };
  }

  #era(project: string | undefined): Era {
    const changedAt = this.#settingsChange?.(project);
    if (changedAt === undefined) return "current";
    const seconds = (Date.parse(this.#timestamp) - changedAt) / 1000;
    return seconds < 0 ? "before-change" : seconds <= RELOAD_SECONDS ? "during-reload" : "current";
  }
}
