import { COMMAND_LANGUAGES } from "../../trace/call";
import { words } from "./word-lists";

const ALIASES = new Map([
  ["Task", "Agent"],
  ["KillShell", "TaskStop"],
]);

export const FORMER_TOOL_NAMES: readonly string[] = [...ALIASES.keys()];

export function canonicalTool(name: string): string {
  return ALIASES.get(name) ?? name;
}

/** Tools that take a command. Bash rules govern Monitor too. */
export const COMMAND_TOOLS: ReadonlySet<string> = new Set(COMMAND_LANGUAGES.keys());

/** Tools whose path `Read(…)` rules govern. */
export const READING_TOOLS = words("Read Grep Glob LSP");

/** Tools whose path `Edit(…)` rules govern. */
export const EDITING_TOOLS = words("Edit Write MultiEdit NotebookEdit");

/** Tools that run unasked in every mode but auto, which shows them to its classifier. */
export const REVIEWED_IN_AUTO = words("Agent CronCreate ScheduleWakeup RemoteTrigger SendMessage");

/** Tools that need no approval. */
export const HARMLESS_TOOLS = words(`
  CronDelete CronList EndConversation EnterPlanMode ExitWorktree ListAgents ListMcpResourcesTool PushNotification
  ReadMcpResourceTool ReportFindings SendFeedback SendUserFile Skill SubagentHandback TaskCreate TaskGet TaskList
  TaskOutput TaskStop TaskUpdate TodoWrite ToolSearch WaitForMcpServers`);

/** The tools of the task list. A headless run was recorded to lack them. */
export const TASK_LIST_TOOLS = words("TaskCreate TaskGet TaskList TaskUpdate");

/** Tools that exist to put a question to the user, so that nothing approves them. */
export const INTERACTIVE_TOOLS = words("AskUserQuestion ExitPlanMode");

/** Every name that a rule can usefully have, MCP tools aside. */
export const KNOWN_TOOLS: ReadonlySet<string> = new Set([
  ...words(`
    Artifact Cd EnterWorktree REPL ShareOnboardingGuide WebFetch WebSearch Workflow`),
  ...COMMAND_TOOLS,
  ...READING_TOOLS,
  ...EDITING_TOOLS,
  ...REVIEWED_IN_AUTO,
  ...HARMLESS_TOOLS,
  ...INTERACTIVE_TOOLS,
]);
