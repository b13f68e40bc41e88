import type { ReactNode } from "react";
import { RuleDialog } from "@/components/engines/claude/builder/rule-dialog";
import { PacksDialog } from "@/components/engines/claude/rules/packs-dialog";
import type { ClaudePolicy } from "@/lib/engines/claude/policy";
import type { ClaudeDialogRequest } from "./state";

export function ClaudeDialog({
  policy,
  request,
}: {
  readonly policy: ClaudePolicy;
  readonly request: unknown;
}): ReactNode {
  const wanted = request as ClaudeDialogRequest;
  return wanted.name === "packs" ? (
    <PacksDialog policy={policy} />
  ) : (
    <RuleDialog policy={policy} {...wanted} />
  );
}
