import type { Call } from "../../trace/call";

/** "foreign-shell" takes a command in a language that we do not parse. */
export type ToolKind = "shell" | "foreign-shell" | "read" | "write" | "other";

const NAMES: Record<Exclude<ToolKind, "other">, readonly string[]> = {
  shell: ["bash", "shell", "monitor"],
  "foreign-shell": ["powershell"],
  read: ["read", "read_file", "grep", "glob", "ls", "lsp", "notebookread"],
  write: ["write", "write_file", "edit", "edit_file", "multiedit", "notebookedit"],
};

const KINDS = new Map(
  Object.entries(NAMES).flatMap(([kind, names]) => names.map((name) => [name, kind as ToolKind])),
);

export function kindOf({ tool }: Call): ToolKind {
  return KINDS.get(tool.toLowerCase()) ?? "other";
}

export function commandOf({ input }: Call): string {
  return typeof input.command === "string" ? input.command : "";
}

export function filePathOf({ input }: Call): string | undefined {
  return [input.file_path, input.notebook_path, input.path].find((path) => typeof path === "string");
}
