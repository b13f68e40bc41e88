import { isClaudePolicy } from "../../engines/claude";
import { withFilesOf } from "../../workspace/draft";
import type { ProjectChange } from "../../workspace/protocol";
import { undo, updatePolicy } from "../policy";
import { notify } from "../toast";
import { ApiError, ask, STATUS } from "./connection";
import { inOrder, lookAt } from "./projects";
import { useFiles, type OpenedProject } from "./state";

/** The files are looked at again whatever happens, so that the screen shows what is really there. */
function writing(write: () => Promise<{ id: number }>): Promise<number> {
  return inOrder(async () => {
    try {
      return (await write()).id;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.status === STATUS.changed)
        throw new Error(`${error.message} The differences are now up to date, so look them over again.`);
      if (error.status !== STATUS.unreachable) throw error;
      throw new Error(`${error.message} It is not known whether the files were written.`);
    } finally {
      for (const folder of useFiles.getState().projects.keys())
        await lookAt(folder, true).catch(() => undefined);
    }
  });
}

/** Resolves to the number of the checkpoint. */
export function saveChanges(changes: readonly ProjectChange[]): Promise<number> {
  return writing(() => ask("save", { changes }));
}

export function undoSave(request: Parameters<typeof ask<"undo">>[1]): Promise<number> {
  return writing(() => ask("undo", request));
}

export function discardDraft({ base }: OpenedProject): void {
  updatePolicy((draft) => (isClaudePolicy(draft) ? withFilesOf(draft, base) : draft), {
    checkpoint: "Before discarding the draft",
  });
  notify("The draft was discarded.", { label: "Undo", run: undo });
}
