import { parseShell } from "../../shell/bash/parse";
import { subjectOf, type Call } from "../../trace/call";
import { remembered } from "../../trace/remembered";
import type { Cause, Check, Decide, Note, Outcome, RuleRef, Trace } from "../../trace/trace";
import { compileClaude, withOnlyRules } from "./compile";
import type { CompiledClaude } from "./compiled";
import { forRulesAlone, type ClaudeContext } from "./context";
import { decideClaude } from "./decide";
import { parseRule, whyDead } from "./rules/rule";

/** "Ask, except when…": both are whole rules, such as `Bash(gh api * -f *)` and `Bash(gh api -X GET *)`. */
export interface Exception {
  readonly ask: string;
  readonly except: string;
}

const CHECK: Check = { id: "exception", label: "Exceptions, through a hook", revises: true };

const CAUSE: Cause = {
  id: "exception",
  label: "exception",
  sentence: "Its exception {} matches too, so the `whyask` hook answers the prompt.",
};

/** Whether `whyask hook` answers the prompt for this call. */
export function approvedByException({ outcome }: Trace): boolean {
  return outcome.cause.id === CAUSE.id;
}

/** Why the exception could never match. Backticks mark code. */
export function exceptionProblem({ except }: Exception): string | undefined {
  const rule = parseRule(except, "allow");
  return rule.kind === "dead" ? whyDead(rule) : undefined;
}

/** The ask rules in force that match. */
function asksIn({ matches }: Trace): RuleRef[] {
  return matches.flatMap(({ rule, inactive }) => (rule.list === "ask" && !inactive ? rule : []));
}

/** What the line holds besides one command and its words. */
function extraIn(call: Call): string | undefined {
  if (call.tool === "PowerShell") return "PowerShell, which is not taken apart here";
  if (call.tool !== "Bash" && call.tool !== "Monitor") return undefined;
  const { parts, constructs, errors } = parseShell(subjectOf(call));
  const [part] = parts;
  if (errors.length > 0 || !part) return "a syntax error";
  if (part.words.some(({ expansions }) => expansions.length > 0)) return "a substitution or a variable";
  if (parts.length > 1) return "a second command";
  if (part.redirects.length > 0) return "a redirect";
  return constructs.length > 0 ? "shell syntax around the command" : undefined;
}

/** A policy of one allow rule, in default mode and without hooks. */
function compileLoneAllow(rule: string, context: ClaudeContext): CompiledClaude {
  const project = JSON.stringify({ permissions: { allow: [rule] } });
  return compileClaude({ project }, { ...forRulesAlone(context), machine: context.machine });
}

/**
 * Decides as Claude Code does with `whyask hook` on its PermissionRequest event. The hook approves only when
 * every ask rule that matches has an exception that matches, and the call would run without those rules.
 */
export function withExceptions(compiled: CompiledClaude, exceptions: readonly Exception[]): Decide {
  if (exceptions.length === 0) return (call) => decideClaude(compiled, call);

  const [loneAllows, withoutAsks] = [new Map<string, CompiledClaude>(), new Map<string, CompiledClaude>()];
  // An exception sees a command as an allow rule does: not through `sudo`, `env` or an unknown variable.
  const asAllowRule = (except: string): CompiledClaude =>
    remembered(loneAllows, except, () => compileLoneAllow(except, compiled.context));
  const without = (asks: readonly string[]): CompiledClaude =>
    remembered(withoutAsks, JSON.stringify(asks), () =>
      withOnlyRules(compiled, ({ ref }) => ref.list !== "ask" || !asks.includes(ref.text)),
    );

  return (call) => {
    const trace = decideClaude(compiled, call);
    if (trace.outcome.decision !== "ask") return trace;
    const asks = asksIn(trace);
    const found = asks.map(({ text }) =>
      exceptions.find(
        ({ ask, except }) => ask === text && decideClaude(asAllowRule(except), call).matches.length > 0,
      ),
    );
    const exception = found.find((one) => one !== undefined);
    if (!exception) return trace;

    const refuse = (why: string): Trace => {
      const note: Note = { kind: "settings", text: `An exception matches, but the prompt stands: ${why}.` };
      return { ...trace, notes: [...trace.notes, note] };
    };
    const extra = extraIn(call);
    if (extra) return refuse(`the line holds ${extra}`);
    if (found.includes(undefined)) return refuse("another ask rule matches too");
    const otherwise = decideClaude(without(asks.map(({ text }) => text)), call).outcome;
    if (otherwise.decision !== "allow")
      return refuse(`the call would not run without the ask rule either (${otherwise.cause.label})`);

    const outcome: Outcome = {
      decision: "allow",
      check: CHECK.id,
      cause: CAUSE,
      detail: exception.except,
      overrode: trace.outcome,
    };
    const parts = trace.parts.map((part) => ({ ...part, outcome }));
    return { ...trace, outcome, parts, objections: [], checks: [...trace.checks, CHECK] };
  };
}
