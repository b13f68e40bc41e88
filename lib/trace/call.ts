/** One use of a tool, as an agent proposes it. */
export interface Call {
  readonly tool: string;
  readonly input: Readonly<Record<string, unknown>>;
}

export type ShellLanguage = "bash" | "powershell";

/** The tools that take a command, and the language that it is written in. */
export const COMMAND_LANGUAGES: ReadonlyMap<string, ShellLanguage> = new Map([
  ["Bash", "bash"],
  ["Monitor", "bash"],
  ["PowerShell", "powershell"],
]);

const LANGUAGES_BY_LOWERCASE_NAME = new Map<string, ShellLanguage>([
  ...[...COMMAND_LANGUAGES].map(([tool, language]) => [tool.toLowerCase(), language] as const),
  ["shell", "bash"],
]);

/** Absent for a tool that takes no command. Other agents write these names in any case, and call Bash `shell`. */
export function commandLanguageOf(tool: string): ShellLanguage | undefined {
  return COMMAND_LANGUAGES.get(tool) ?? LANGUAGES_BY_LOWERCASE_NAME.get(tool.toLowerCase());
}

const MAIN_FIELDS = new Map([
  ...[...COMMAND_LANGUAGES.keys()].map((tool) => [tool, "command"] as const),
  ["Read", "file_path"],
  ["Edit", "file_path"],
  ["MultiEdit", "file_path"],
  ["Write", "file_path"],
  ["NotebookEdit", "notebook_path"],
  ["Grep", "path"],
  ["Glob", "path"],
  ["LSP", "filePath"],
  ["WebFetch", "url"],
  ["WebSearch", "query"],
  ["Agent", "subagent_type"],
  ["Task", "subagent_type"],
  ["Skill", "skill"],
]);

/** The main input of one of Claude Code's own tools. It has none called `shell`, so `shell(command:x)` is an ordinary rule. */
export function mainFieldOf(tool: string): string | undefined {
  return MAIN_FIELDS.get(tool);
}

/** The input field that says what a call acts on, whichever agent made it. */
export function subjectFieldOf(tool: string): string | undefined {
  return mainFieldOf(tool) ?? (commandLanguageOf(tool) && "command");
}

/** A call whose only input is its command, path, URL or name. */
export function callOf(tool: string, subject: string): Call {
  const field = subjectFieldOf(tool);
  return { tool, input: field === undefined ? {} : { [field]: subject } };
}

export function bashCall(command: string): Call {
  return { tool: "Bash", input: { command } };
}

/** The call's command, path, URL or name. Empty for a tool that has none. */
export function subjectOf(call: Call): string {
  const subject = call.input[subjectFieldOf(call.tool) ?? ""];
  return typeof subject === "string" ? subject : "";
}

/** One line that stands for the call in a list. */
export function describeCall(call: Call): string {
  const subject = subjectOf(call);
  if (call.tool === "Bash") return subject;
  return subject === "" ? call.tool : `${call.tool} ${subject}`;
}
