// What the page and the server of `whyask open` say to each other.
import type { ClaudePolicy } from "../engines/claude";
import type { Policy } from "../policy/policy";
import type { LoggedCall } from "../replay/log";
import type { ReadingReport } from "../replay/read";
import type { DraftFile, FileChange } from "./draft";
import type { Prompt } from "./prompt";
import type { Project } from "./sessions";

export const API_PATH = "/api/";

/** What a ticket buys. */
export interface Admission {
  /** Goes with each request. It is held in memory only. */
  readonly secret: string;
  /** The ticket with which this page gets in again after a reload. */
  readonly spareTicket: string;
  /** The project that whyask was started for. */
  readonly folder: string;
}

/** A project's files as the page may see them. */
export interface ProjectFiles {
  readonly policy: ClaudePolicy;
  readonly paths: Readonly<Partial<Record<DraftFile, string>>>;
  /** The file for tests, families and guarantees exists. */
  readonly keeps: boolean;
  /** Why that file cannot be read. */
  readonly keptProblem?: string;
  /** When a settings file last changed. */
  readonly changedAt?: number;
}

/** A file of another agent: only what decides in it, or else why it cannot be read. */
export interface AgentFile {
  readonly agent: string;
  readonly path: string;
  readonly policy?: Policy;
  readonly problem?: string;
}

export interface Look {
  /** Differs whenever anything else here does. */
  readonly version: string;
  readonly files: ProjectFiles;
  readonly prompts: readonly Prompt[];
}

export interface ProjectChange extends FileChange {
  readonly folder: string;
}

export interface Save {
  readonly id: number;
  readonly time: number;
  readonly label: string;
  readonly paths: readonly string[];
}

/** One line of the answer to `history`. */
export type HistoryPiece =
  | { readonly share: number }
  | { readonly calls: readonly LoggedCall[] }
  | { readonly reading: ReadingReport };

/** Each is a POST to its name. A refusal has the body `{"problem": …}`, and status 409 if a file has changed. */
export interface Api {
  /** For another tab. */
  ticket(request: object): { ticket: string };
  projects(request: object): { projects: Project[] };
  /** Leaves out what has the version that the page holds. */
  look(request: { folder: string; version?: string }): { look?: Look };
  agentFiles(request: { folder: string }): { files: AgentFile[] };
  save(request: { changes: readonly ProjectChange[] }): { id: number };
  saves(request: { folder: string }): { saves: Save[] };
  /** What an undo of that save would write now. */
  reversal(request: { folder: string; id: number }): { changes: FileChange[]; otherPaths: string[] };
  /** `changes` are the ones that the person has seen. */
  undo(request: { folder: string; id: number; changes: readonly FileChange[] }): { id: number };
}
