import { commandLanguageOf, type Call } from "../../trace/call";

/** "foreign-shell" takes a command in a language that we do not parse. */
export type ToolKind = "shell" | "foreign-shell" | "read" | "write" | "bookkeeping" | "other";

const TOOLS = {
  read: ["read", "read_file", "grep", "glob", "ls", "lsp", "notebookread"],
  write: ["write", "write_file", "edit", "edit_file", "multiedit", "notebookedit"],
  // These keep the agent's own notes, and look up its own tasks and tools. They start nothing and change no file of yours.
  bookkeeping:
    `todowrite todoread toolsearch taskcreate taskget tasklist taskupdate taskoutput bashoutput cronlist
    listagents listmcpresourcestool waitformcpservers enterplanmode reportfindings subagenthandback`.split(
      /\s+/,
    ),
};

const KINDS = new Map(
  Object.entries(TOOLS).flatMap(([kind, names]) => names.map((name) => [name, kind as ToolKind])),
);

export function kindOf({ tool }: Call): ToolKind {
  const language = commandLanguageOf(tool);
  if (language) return language === "bash" ? "shell" : "foreign-shell";
  return KINDS.get(tool.toLowerCase()) ?? "other";
}

export function commandOf({ input }: Call): string {
  return typeof input.command === "string" ? input.command : "";
}

export function filePathOf({ input }: Call): string | undefined {
  return [input.file_path, input.notebook_path, input.path].find((path) => typeof path === "string");
}
