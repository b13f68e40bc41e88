import type { Decision } from "../../trace/decision";
import { remembered } from "../../trace/remembered";
import type { Cause, Match, Outcome, Remedy, RuleRef } from "../../trace/trace";

type Row = readonly [decision: Decision, label: string, sentence: string, remedy?: Remedy];

const unvouched = (label: string, sentence: string): Row => ["ask", label, sentence, "exact-rule"];
const unsafe = (label: string, sentence: string, remedy: Remedy = "whole-tool"): Row => [
  "ask",
  label,
  sentence,
  remedy,
];

const IN_BACKGROUND = "The `&` leaves a command running in the background.";

/** Every reason for a decision other than a rule. */
const ROWS = {
  "no-rule": [
    "ask",
    "no rule matches",
    "No rule matches {}, and nothing built in approves it.",
    "allow-rule",
  ],
  "inactive-rule": [
    "ask",
    "rule not in force",
    "Your allow rule {} matches, but is not in force.",
    "allow-rule",
  ],
  "changes-files": ["ask", "changes files", "It changes {}, and no rule allows that.", "allow-rule"],
  "read-only": ["allow", "built-in read-only", "{} is on the built-in list of read-only commands."],
  "runs-nothing": ["allow", "runs nothing", "It runs no command."],
  "accepts-edits": ["allow", "edit accepted", "This mode accepts edits inside the working directories."],
  sandboxed: [
    "allow",
    "sandboxed",
    "It runs in the sandbox, and the settings let sandboxed commands run unasked.",
  ],
  "unsandboxed-retry": [
    "ask",
    "outside the sandbox",
    "It asks to run outside the sandbox, where each command needs an allow rule of its own.",
    "allow-rule",
  ],
  "not-plain": [
    "ask",
    "not a plain line",
    "A built-in approval holds only on a plain line, and this one has {}.",
    "allow-rule",
  ],

  "outside-read": unsafe(
    "reads outside",
    "It reads {}, which is outside the working directories.",
    "path-rule",
  ),
  "outside-write": unsafe(
    "writes outside",
    "It changes {}, which is outside the working directories.",
    "path-rule",
  ),
  redirect: unsafe(
    "writes a file",
    "It redirects output to {}, and a Bash rule does not cover the file.",
    "path-rule",
  ),
  "unknown-path": unsafe("unknown path", "Which file {} names cannot be known before it runs."),
  "wildcard-climbs": unsafe(
    "wildcard before ..",
    "Where {} leads cannot be checked against the Read deny rules.",
    "none",
  ),
  "xargs-read": [
    "ask",
    "xargs reads files",
    "The files that xargs hands to {} cannot be checked against the Read rules, so it needs a rule for `xargs` itself.",
    "allow-rule",
  ],
  "wildcard-write": unsafe(
    "wildcard in a write",
    "What {} would change cannot be checked, since it holds a wildcard.",
  ),
  "copy-options": unsafe(
    "options hide the target",
    "With an option such as {}, the files that change cannot be checked.",
  ),
  "cd-unknown": unsafe(
    "changes directory",
    "The line changes directory, so {} cannot be placed and checked.",
  ),
  "cd-twice": unsafe("changes directory twice", "The line changes directory more than once."),
  "cd-git": unsafe(
    "git after cd",
    "The line changes directory and runs git, which would obey that directory's hooks.",
  ),
  "git-structure": unsafe(
    "git after creating git files",
    "The line creates {} and runs git, which could take the folder for a repository.",
  ),
  // Oddity "background-beats-allow": a whole-tool allow lifts the second of these, and not the first.
  background: unsafe("runs in the background", IN_BACKGROUND, "none"),
  "background-too": unsafe("runs in the background", IN_BACKGROUND),
  group: unsafe("group", "Commands grouped in parentheses are not checked one by one."),
  "nested-pipe": unsafe("nested pipe", "This pipe cannot be checked piece by piece."),
  "stranded-continuation": unsafe(
    "continued line",
    "Claude Code splits the line beside this `\\`, and cannot check the piece that is left with it.",
  ),
  protected: unsafe("protected path", "It changes {}, a protected path.", "none"),
  critical: unsafe(
    "critical removal",
    "It would remove {}, a critical path, or cannot be shown not to.",
    "none",
  ),
  "left-open": unsafe(
    "left open",
    "A substitution is never closed, so a critical removal cannot be ruled out.",
    "none",
  ),

  "powershell-syntax": unsafe(
    "PowerShell syntax",
    "With {} on the line, no rule for a command can allow it.",
  ),
  "risky-cmdlet": unsafe("runs other code", "{} can run or load other code, so no rule for it counts."),
  "cmdlet-write": unsafe(
    "changes files",
    "It changes {}, and a PowerShell rule does not cover the file.",
    "path-rule",
  ),
  "loads-code": unsafe("loads code", "{} can load code before the first command runs.", "none"),

  "too-long": unvouched("too long", "A command of more than 10,000 characters is not analysed."),
  unparsed: unvouched("does not parse", "The command does not parse, so no pattern can vouch for it."),
  variable: unvouched("variable", "The value of {} is not known before the command runs."),
  "set-variable": unvouched("variable", "No pattern vouches for {}, even though this line sets it."),
  substitution: unvouched("substitution", "What {} produces is not known before the command runs."),
  braces: unvouched("braces", "The shell may expand the braces in {} into something else."),
  "joined-braces": unvouched(
    "braces",
    "The braces in {} count as an expansion, because the quotes do not cover the whole word.",
  ),
  "quote-after-pipe": unvouched(
    "quote after a pipe",
    "A heredoc's text does not pass with a double quote after a `|`, as in a Markdown table.",
  ),
  heredoc: unvouched(
    "heredoc",
    "A heredoc passes only with a quoted marker and nothing after it on its line.",
  ),
  "redirect-place": unvouched(
    "misplaced redirect",
    "Claude Code cannot read {} before an argument, a comment, or a heredoc in a list.",
  ),
  syntax: unvouched("shell syntax", "Claude Code does not analyse {}."),
  "odd-text": unvouched("ambiguous text", "Shells could read {} in more than one way."),
  "hidden-comment": unvouched("# line in quotes", "A quoted line that begins with `#` could hide arguments."),
  "shell-variable": unvouched("sensitive variable", "Changing {} changes how later commands run."),
  "runs-others": unvouched("runs other commands", "{} can run other commands, so no pattern vouches for it."),
  "reads-environment": unvouched("reads an environment", "{} exposes a process's environment."),

  "inside-read": ["allow", "read inside", "Reading inside the working directories needs no approval."],
  "own-files": ["allow", "Claude Code's own file", "Claude Code may always use its own working files."],
  "harmless-tool": ["allow", "needs no approval", "{} needs no approval."],
  "known-host": ["allow", "pre-approved host", "{} is one of the pre-approved documentation hosts."],
  "outside-file": [
    "ask",
    "outside the working directories",
    "{} is outside the working directories, and no rule allows it.",
    "allow-rule",
  ],
  "protected-file": ["ask", "protected path", "{} is a protected path.", "none"],
  "network-path": ["ask", "network path", "Reading {} could reach another machine.", "none"],
  "windows-name": [
    "ask",
    "name that Windows misreads",
    "Windows could take {} for another file, so no path rule covers it on any system.",
    "whole-tool",
  ],
  "blocked-outside": [
    "deny",
    "blocked outside",
    "The settings block this outside the working directories.",
    "none",
  ],
  "blocked-shell-read": [
    "ask",
    "blocked outside",
    "`blockReadsOutsideWorkingDirectories` keeps that prompt, since the command might read outside.",
    "none",
  ],
  "not-offered": ["deny", "no such tool", "A headless run has no {} tool.", "none"],
  "sign-in-file": ["deny", "sign-in file", "No tool may write Claude Code's sign-in file.", "none"],
  "refused-link": [
    "deny",
    "symbolic link",
    "{} is a symbolic link, and no tool writes one or follows a circle of them.",
    "none",
  ],
  "link-leaves": [
    "ask",
    "link leads outside",
    "A symbolic link leads to {}, outside the working directories.",
    "path-rule",
  ],
  "plan-edit": [
    "ask",
    "plan mode",
    "Plan mode changes nothing unasked, whatever the allow rules say.",
    "none",
  ],
  interactive: ["ask", "asks the user", "{} exists to put a question to you.", "none"],
  "reviewed-tool": [
    "classifier",
    "classifier",
    "{} runs unasked in other modes, but auto mode shows it to its classifier.",
  ],

  bypass: ["allow", "bypassPermissions", "`bypassPermissions` mode lets it run."],
  "auto-read": ["allow", "read in auto mode", "With auto mode's classifier in use, a read runs unasked."],
  classifier: [
    "classifier",
    "classifier",
    "So it goes to auto mode's classifier, a model whose answer we do not guess.",
  ],
  "dont-ask": ["deny", "dontAsk", "`dontAsk` mode turns that prompt into a denial."],
  "no-prompts": [
    "deny",
    "denyInsteadOfPrompting",
    "`denyInsteadOfPrompting` turns that prompt into a denial.",
  ],
  "no-terminal": ["deny", "no terminal", "With no terminal to ask at, auto mode denies it."],
  "hook-allow": ["allow", "hook", "The PreToolUse hook allows it."],
  "hook-ask": ["ask", "hook", "But the PreToolUse hook asks for a prompt.", "none"],
  "hook-deny": ["deny", "hook", "The PreToolUse hook denies it, whatever the rules say.", "none"],
  "early-hook-allow": [
    "allow",
    "hook, early behaviour",
    "In early releases, the PreToolUse hook's allow skipped that.",
  ],
  "prompt-hook-allow": ["allow", "hook", "The PermissionRequest hook answers the prompt with allow."],
  "prompt-hook-deny": ["deny", "hook", "The PermissionRequest hook answers the prompt with deny."],
} as const satisfies Record<string, Row>;
export type CauseId = keyof typeof ROWS;

/** An outcome as a stage gives it. The id of the stage is added when it is recorded. */
export type StageOutcome = Omit<Outcome, "check">;

const outcomes = new Map<CauseId, StageOutcome>();

function outcomeOf(id: CauseId): StageOutcome {
  return remembered(outcomes, id, () => {
    const [decision, label, sentence, remedy]: Row = ROWS[id];
    return { decision, cause: { id, label, sentence, remedy } };
  });
}

export function because(id: CauseId, detail?: string, overrode?: Outcome): StageOutcome {
  const { decision, cause } = outcomeOf(id);
  return { decision, cause, detail, overrode };
}

export function isCausedBy(outcome: StageOutcome, ...ids: readonly CauseId[]): boolean {
  return (ids as readonly string[]).includes(outcome.cause.id);
}

/** The cause, with another sentence for a special case of it. */
export function reworded(id: CauseId, detail: string, sentence: string): StageOutcome {
  const { decision, cause } = outcomeOf(id);
  return { decision, cause: { ...cause, sentence }, detail };
}

/** The name is the line's own text, or a phrase such as "a heredoc", which is not shown as code. */
export function becauseNotPlain(name: string): StageOutcome {
  const { sentence = "" } = outcomeOf("not-plain").cause;
  return /^an? [a-z]/.test(name)
    ? reworded("not-plain", name, sentence.replace("{}", name))
    : because("not-plain", name);
}

export function becauseReadBlocked(text: string): StageOutcome {
  return reworded(
    "blocked-shell-read",
    text,
    "`blockReadsOutsideWorkingDirectories` prompts for {}, which might read outside.",
  );
}

/** Nothing approves the call, which goes by `name`. That is not to say that no rule matches it. */
export function becauseUnapproved(name: string, matches: readonly Match[]): StageOutcome {
  const allow = matches.find(({ rule, inactive, clears }) => rule.list === "allow" && inactive && !clears);
  if (allow)
    return reworded(
      "inactive-rule",
      allow.rule.text,
      `Your allow rule {} (${allow.rule.place}) matches, but ${allow.inactive}.`,
    );
  return matches.some(({ rule }) => rule.list !== "allow")
    ? reworded("no-rule", name, "No allow rule matches {}, and nothing built in approves it.")
    : because("no-rule", name);
}

export function isUnapproved(outcome: StageOutcome): boolean {
  return isCausedBy(outcome, "no-rule", "inactive-rule");
}

const ALLOWING_RULE: Cause = { id: "rule", label: "by rule" };
const STOPPING_RULE: Cause = { ...ALLOWING_RULE, remedy: "change-rule" };

export function byRule(rule: RuleRef, detail?: string): StageOutcome {
  return { decision: rule.list, cause: rule.list === "allow" ? ALLOWING_RULE : STOPPING_RULE, rule, detail };
}

/** Whether the prompt guards against a critical removal, which no rule, hook or mode may approve. */
export function isCritical(outcome: StageOutcome): boolean {
  return isCausedBy(outcome, "critical", "left-open");
}
