import { quoteWord } from "../../../shell/bash/quote";
import { InputError } from "../../../trace/input-error";
import type { HookEvent, HookInstall } from "../../engine";

export interface HookGroup {
  readonly matcher: string;
  readonly hooks: readonly {
    readonly type: "command";
    readonly command: string;
    readonly onFailure?: "block";
  }[];
}

/** A hook runs wherever the agent has moved to, so a relative path needs an anchor. */
function anchored(path: string): string {
  if (path.startsWith("/")) return quoteWord(path);
  if (path.startsWith("~/")) return `"$HOME"/${quoteWord(path.slice(2))}`;
  return `"$CLAUDE_PROJECT_DIR"/${quoteWord(path.replace(/^(\.|\$CLAUDE_PROJECT_DIR)\//, ""))}`;
}

function hookCommand(install: HookInstall): string {
  const [program, policyFile] = [install.program.trim(), install.policyFile.trim()];
  if (program === "") throw new InputError("The hook needs the path of the whyask program.");
  if (policyFile === "") throw new InputError("The hook needs the path of the policy file.");
  const start = program.includes("/") ? anchored(program) : quoteWord(program);
  return `${start} hook --policy ${anchored(policyFile)}${install.unattended ? " --unattended" : ""}`;
}

/** Whether a hook's command is one that `hookGroup` wrote, so that installing again can replace it. */
function isOurHook(command: unknown): boolean {
  return typeof command === "string" && /^("\$\w+"\/)?(\S+|'.*') hook --policy /.test(command);
}

/** The same for a whole entry of `hooks.<event>`, as read from any settings file. */
export function isOurGroup(group: unknown): boolean {
  const hooks = (group as { hooks?: unknown } | null | undefined)?.hooks;
  return Array.isArray(hooks) && hooks.length === 1 && isOurHook(hooks[0]?.command);
}

/** One entry of the list at `hooks.<event>` in a settings file. */
export function hookGroup(event: HookEvent, install: HookInstall): HookGroup {
  const hook = { type: "command", command: hookCommand(install) } as const;
  // A gate that fails must block the call. An exception that fails must only leave the prompt standing.
  return { matcher: "*", hooks: [event === "PreToolUse" ? { ...hook, onFailure: "block" } : hook] };
}
