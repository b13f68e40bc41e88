import * as z from "zod/mini";
import { create } from "zustand";
import { MODES, SOURCES } from "@/lib/engines/claude";
import { keepInTab } from "@/lib/store/tab-memory";

const fileSchema = z.object({
  fileName: z.optional(z.string()),
  text: z.string(),
  refusal: z.optional(z.string()),
});

const schema = z.object({
  isOpen: z.boolean(),
  old: z.optional(fileSchema),
  new: z.optional(fileSchema),
  source: z.enum(SOURCES),
  /** Absent: default mode, and those that the files ask for. */
  mode: z.optional(z.enum(MODES)),
});

/** The dialog "Compare two files". It outlasts a look at an example, Back and a reload. */
export const useComparedFiles = create<z.infer<typeof schema>>(() => ({
  isOpen: false,
  source: "project",
}));
keepInTab("compared-files", useComparedFiles, schema);
