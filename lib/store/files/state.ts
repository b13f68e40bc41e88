import { create } from "zustand";
import type { ClaudePolicy } from "../../engines/claude";
import type { FileConflict } from "../../workspace/draft";
import type { Look } from "../../workspace/protocol";
import { useOpenPolicy } from "../policy";

export interface ProjectDraft {
  /** The files that the draft was made from. They lag behind `look` only during a conflict. */
  readonly base: ClaudePolicy;
  readonly draft: ClaudePolicy;
}

export interface OpenedProject extends ProjectDraft {
  readonly folder: string;
  readonly look: Look;
  readonly conflicts: readonly FileConflict[];
}

interface FilesState {
  /** Absent unless `whyask open` serves this page. */
  readonly connection?: "live" | "unreachable" | "no-access";
  /** Why the last look at the files failed. */
  readonly problem?: string;
  /** The project that was on screen last. */
  readonly folder?: string;
  readonly projects: ReadonlyMap<string, OpenedProject>;
}

export const useFiles = create<FilesState>(() => ({ projects: new Map() }));

/** The project whose draft is the open policy. */
export function useProject(): OpenedProject | undefined {
  const isOpen = useOpenPolicy(({ origin }) => origin === "files");
  return useFiles(({ folder = "", projects }) => (isOpen ? projects.get(folder) : undefined));
}

export function setProject(project: OpenedProject): void {
  useFiles.setState(({ projects }) => ({ projects: new Map(projects).set(project.folder, project) }));
}
