/** One use of a tool, as an agent proposes it. */
export interface Call {
  readonly tool: string;
  readonly input: Readonly<Record<string, unknown>>;
}

/** The input field that says what a call acts on. */
const MAIN_FIELDS = new Map([
  ["Bash", "command"],
  ["Monitor", "command"],
  ["PowerShell", "command"],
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

export function mainFieldOf(tool: string): string | undefined {
  return MAIN_FIELDS.get(tool);
}

/** A call whose only input is its command, path, URL or name. */
export function callOf(tool: string, subject: string): Call {
  const field = mainFieldOf(tool);
  return { tool, input: field === undefined ? {} : { [field]: subject } };
}

export function bashCall(command: string): Call {
  return { tool: "Bash", input: { command } };
}

/** The call's command, path, URL or name. Empty for a tool that has none. */
export function subjectOf(call: Call): string {
  const subject = call.input[mainFieldOf(call.tool) ?? ""];
  return typeof subject === "string" ? subject : "";
}

/** One line that stands for the call in a list. */
export function describeCall(call: Call): string {
  const subject = subjectOf(call);
  if (call.tool === "Bash") return subject;
  return subject === "" ? call.tool : `${call.tool} ${subject}`;
}
