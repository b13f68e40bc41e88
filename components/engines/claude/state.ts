import { SOURCES, type ClaudeContext, type Source } from "@/lib/engines/claude/context";
import type { RuleRow } from "@/lib/engines/claude/editing/rows";
import { claudeEngine } from "@/lib/engines/claude/engine";
import { isClaudePolicy, type ClaudePolicy } from "@/lib/engines/claude/policy";
import { compiledFor } from "@/lib/engines/claude/read-policy";
import { fileForNewRule } from "@/lib/engines/claude/suggest/file";
import { openDialog } from "@/lib/store/dialog";
import { dropCallContext } from "@/lib/store/playground";
import { updatePolicy, type EditOptions } from "@/lib/store/policy";
import type { Call } from "@/lib/trace/call";
import type { RuleList } from "@/lib/trace/trace";

/** What the rule builder starts from: a rule to change, or else a list and a call to make one for. */
export interface RuleStart {
  readonly row?: RuleRow;
  readonly list?: RuleList;
  readonly call?: Call;
}

export type ClaudeDialogRequest = { readonly name: "packs" } | ({ readonly name: "rule" } & RuleStart);

export function openClaudeDialog(request: ClaudeDialogRequest): void {
  openDialog({ name: "engine", engine: claudeEngine.id, request });
}

/** `updatePolicy` for an edit that only a Claude Code policy can take. */
export function updateClaudePolicy(
  edit: (policy: ClaudePolicy) => ClaudePolicy,
  options?: EditOptions,
): boolean {
  return updatePolicy((policy) => (isClaudePolicy(policy) ? edit(policy) : policy), options);
}

export function changeContext(change: Partial<ClaudeContext>): void {
  dropCallContext();
  updateClaudePolicy((policy) => ({ ...policy, context: { ...policy.context, ...change } }));
}

/** Where a new rule goes unless the user says otherwise: the file on screen, or else one where it is in force. */
export function sourceToEdit(policy: ClaudePolicy, shown: string): Source {
  return SOURCES.find((source) => source === shown) ?? fileForNewRule(compiledFor(policy)) ?? "managed";
}
