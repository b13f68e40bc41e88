import { resolvePath } from "../../shell/paths";
import { subjectOf, type Call } from "../../trace/call";
import type { Judgement, Match, Outcome } from "../../trace/trace";
import { matchOf, ruleOutcome } from "./rules/call-rules";
import { because } from "./causes";
import type { CompiledClaude } from "./compile";
import { toPosixPath } from "./rules/path-pattern";
import { isInWorkingDirectories, rulesForPath, type Access } from "./rules/path-rules";
import { isOwnFile, isProtected } from "./protected-paths";
import { READING_TOOLS } from "./tools";

function matchPathRules(compiled: CompiledClaude, call: Call, access: Access, path: string): Match[] {
  // An Edit allow that wins lets the file be read too, and a Read deny stops all edits but a notebook's.
  const others = rulesForPath(compiled, access === "Read" ? "Edit" : "Read", path);
  const isEditable = others.every(({ ref, inactive }) => ref.list === "allow" || inactive !== undefined);
  const crossing = others.filter(({ ref }) =>
    access === "Read"
      ? ref.list === "allow" && isEditable
      : ref.list === "deny" && call.tool !== "NotebookEdit",
  );
  return [...rulesForPath(compiled, access, path), ...crossing].map((rule) => matchOf(rule, rule.ref.list));
}

function judgeRead(compiled: CompiledClaude, path: string, matches: readonly Match[]): Outcome {
  if (/^\/net\//.test(path)) return because("network-path", path);
  const allowed = ruleOutcome(matches, "allow");
  if (allowed) return allowed;
  if (isInWorkingDirectories(compiled, path)) return because("inside-read");
  if (isOwnFile(path, "Read", compiled.context)) return because("own-files");
  const prompt = because("outside-file", path);
  return compiled.mode.usesClassifier ? because("auto-read", undefined, prompt) : prompt;
}

function judgeEdit(compiled: CompiledClaude, path: string, matches: readonly Match[]): Outcome {
  const { mode } = compiled.mode;
  if (isOwnFile(path, "Edit", compiled.context)) return because("own-files");
  if (isProtected(path)) return because("protected-file", path);
  if (mode === "plan") return because("plan-edit");
  const allowed = ruleOutcome(matches, "allow");
  if (allowed) return allowed;
  if (!isInWorkingDirectories(compiled, path)) return because("outside-file", path);
  return mode === "acceptEdits" || mode === "auto"
    ? because("accepts-edits")
    : because("changes-files", path);
}

/** Judges a tool that reads or edits one path. */
export function judgeFileTool(
  compiled: CompiledClaude,
  call: Call,
  callMatches: readonly Match[],
): Judgement {
  const access = READING_TOOLS.has(call.tool) ? "Read" : "Edit";
  const path = resolvePath(toPosixPath(subjectOf(call)), compiled.context);
  const matches = [...callMatches, ...matchPathRules(compiled, call, access, path)];
  const blocksOutside = compiled.switches[access === "Read" ? "blockReadsOutside" : "blockWritesOutside"];
  const isBlocked =
    blocksOutside && !isInWorkingDirectories(compiled, path) && !isOwnFile(path, access, compiled.context);
  const outcome =
    ruleOutcome(matches, "deny") ??
    (isBlocked ? because("blocked-outside") : undefined) ??
    (access === "Edit" && path === `${compiled.context.home}/.claude/.credentials.json`
      ? because("sign-in-file")
      : undefined) ??
    ruleOutcome(matches, "ask") ??
    (access === "Read" ? judgeRead : judgeEdit)(compiled, path, matches);
  return { outcome, matches };
}
