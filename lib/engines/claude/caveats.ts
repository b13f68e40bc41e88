import { subjectOf, type Call } from "../../trace/call";
import { rootOutcome, type Note, type Outcome } from "../../trace/trace";
import { isCausedBy, isCritical } from "./causes";
import type { CallKind, CompiledClaude } from "./compiled";
import { mayBeSuspended } from "./rules/auto-suspension";
import { canDecideCalls } from "./settings/settings";
import { isWindowsPath } from "./windows-paths";

function restsOnHook(outcome: Outcome | undefined): boolean {
  return outcome !== undefined && (outcome.check.endsWith("-hook") || restsOnHook(outcome.overrode));
}

function hasUnansweredHook({ files, context }: CompiledClaude): boolean {
  if (context.preToolUse || context.permissionRequest) return false;
  return files.some(({ status, hooks }) => status === "loaded" && hooks.some(canDecideCalls));
}

/** Says where a verdict rests on the documentation alone, or on something that we cannot see. */
export function caveatsFor(compiled: CompiledClaude, call: Call, kind: CallKind, outcome: Outcome): Note[] {
  const notes: Note[] = [];
  const documented = (topic: string): number =>
    notes.push({ kind: "documented", text: `${topic}, which we could not record.` });
  const unseen = (text: string): number => notes.push({ kind: "unseen", text });

  if ((kind === "file" && isWindowsPath(subjectOf(call))) || compiled.isForWindows)
    documented("This follows the documentation for Windows paths");
  if (call.tool === "Grep" || call.tool === "Glob" || call.tool === "RemoteTrigger")
    documented(`This follows what is published about ${call.tool}`);
  if (compiled.context.session === "terminal" && compiled.mode.usesClassifier) {
    if (isCritical(rootOutcome(outcome)))
      documented("This follows the documentation for a terminal's timed prompt");
    if (isCausedBy(outcome, "not-plain"))
      documented("A headless run denies this. We assume that a terminal prompts");
    if (isCausedBy(outcome, "auto-read"))
      documented("The documentation says that a terminal asks about the first such read");
  }
  const { machine } = compiled.context;
  if (
    kind === "file" &&
    outcome.decision === "allow" &&
    rootOutcome(outcome).rule?.tier !== "tool" &&
    !compiled.links.readDisk
  )
    unseen(
      `We cannot see ${machine ? "all " : ""}symbolic links. If this path goes through one, its real location must pass too.`,
    );
  for (const { text, decisions, tools } of machine?.unseen ?? [])
    if (decisions.includes(outcome.decision) && (tools?.some((tool) => call.tool.startsWith(tool)) ?? true))
      unseen(text);
  if (call.tool === "Skill" && isCausedBy(outcome, "harmless-tool"))
    unseen(
      "We cannot see the skill's file. The documentation says that a skill may prompt, and the plain ones that we recorded did not.",
    );
  if (
    compiled.mode.usesClassifier &&
    outcome.decision === "allow" &&
    outcome.rule?.tier === "exact" &&
    mayBeSuspended(outcome.rule.text)
  )
    unseen(
      "Auto mode suspends some exact rules that hold shell syntax, and we cannot tell which. If it suspends this one, the call goes to the classifier.",
    );
  if (isCausedBy(outcome, "blocked-shell-read") && outcome.detail?.includes("/"))
    unseen(
      "We cannot see which files exist. For a program that it does not know, Claude Code lets a missing one pass.",
    );
  if (isCausedBy(outcome, "sandboxed"))
    unseen(
      "We cannot see whether the sandbox starts. Without bubblewrap and socat on Linux it is off, and this call is judged as usual.",
    );
  if (kind === "command" && compiled.sandbox.whyOff)
    notes.push({
      kind: "mode",
      text: `The sandbox is enabled, but would be off: ${compiled.sandbox.whyOff}.`,
    });
  if (restsOnHook(outcome))
    unseen("This rests on the answer that you picked for the hook. We never run one.");
  else if (outcome.decision !== "deny" && hasUnansweredHook(compiled))
    unseen(
      "These settings have a hook that could change the verdict. We never run one, and assume that it stays silent.",
    );
  return notes;
}
