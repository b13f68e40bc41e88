import * as z from "zod/mini";
import { create } from "zustand";
import { keepInTab } from "@/lib/store/tab-memory";

const folderSchema = z.object({
  name: z.string(),
  project: z.optional(z.string()),
  local: z.optional(z.string()),
  kept: z.optional(z.string()),
  /** Those of the other agents, by name. */
  agentFiles: z.optional(z.record(z.string(), z.string())),
  /** Why one of its files was not read. */
  refusal: z.optional(z.string()),
});

/** A repository that was dropped or picked, with the texts of its files. */
export type PickedFolder = z.infer<typeof folderSchema>;

const schema = z.object({ isOpen: z.boolean(), folders: z.array(folderSchema) });

/** The table of repositories on Findings. It outlasts a look at a trace, Back and a reload. */
export const useRepositories = create<z.infer<typeof schema>>(() => ({ isOpen: false, folders: [] }));
keepInTab("repositories", useRepositories, schema);

/** A folder that is dropped again takes the place of its old row. */
export function showFolders(added: readonly PickedFolder[]): void {
  useRepositories.setState(({ folders }) => ({
    isOpen: true,
    folders: [...new Map([...folders, ...added].map((folder) => [folder.name, folder])).values()],
  }));
}
