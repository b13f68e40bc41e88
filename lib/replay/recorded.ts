import type { Decision } from "../trace/decision";
import type { Circumstances } from "./log";
import { fieldsOf, textOf, type Fields } from "./transcript-format";

/** How older transcripts word a call that was stopped. In them an approved prompt leaves no sign. */
const WORDINGS: readonly (readonly [RegExp, Decision])[] = [
  [/^Permission for this action was denied by the Claude Code auto mode classifier/, "classifier"],
  [/^Permission to use \S+ (with command|has been denied)/, "deny"],
  [
    /^(This command requires approval|This Bash command contains multiple operations|Claude requested permissions to)/,
    "ask",
  ],
  [/^\S+ (in|to) '.*' was blocked\. For security/, "ask"],
];

/** An interruption is worded the same, so this shows a refusal but not that there was a prompt. */
const REFUSAL = /^(The user doesn't want to |Permission for this tool use was denied)/;

export function isAnsweredByHook(line: Fields): boolean {
  const { source, reasonType } = fieldsOf(line.permissionDecision);
  return source === "hook" || reasonType === "hook";
}

/** The person allowed something for the rest of the session, which no file records. */
export function grantsForSession(line: Fields): boolean {
  return fieldsOf(line.permissionDecision).grantScope === "session";
}

function statedDecision({ decision, source, reasonType }: Fields): Decision | undefined {
  // A rule in the person's own files is put down to the person too, although nobody was asked.
  if (textOf(source)?.startsWith("user") && (reasonType === undefined || decision !== "accept")) return "ask";
  if (reasonType === "classifier") return "classifier";
  // A hook's answer is not the policy's.
  if (source === "hook" || reasonType === "hook") return undefined;
  return decision === "accept" ? "allow" : decision === "reject" ? "deny" : undefined;
}

function errorText({ is_error, content }: Fields): string {
  if (is_error !== true) return "";
  return (textOf(Array.isArray(content) ? fieldsOf(content[0]).text : content) ?? "").slice(0, 500);
}

/** What a `tool_result` block, and the line that holds it, tell of the real decision. */
export function readResult(line: Fields, block: Fields): Pick<Circumstances, "recorded" | "refused"> {
  const stated = fieldsOf(line.permissionDecision);
  const text = errorText(block);
  const worded = textOf(line.toolDenialKind)?.startsWith("automode")
    ? "classifier"
    : WORDINGS.find(([wording]) => wording.test(text))?.[1];
  return {
    recorded: stated.source === undefined ? worded : statedDecision(stated),
    refused: stated.source === "user_reject" || REFUSAL.test(text),
  };
}
