import { isWithin, type Place } from "../../shell/paths";
import type { Construct, Expansion, Redirect, Span, Word } from "../../shell/bash/syntax";
import type { Cause } from "../../trace/trace";
import { CAUSES } from "./causes";
import type { Step } from "../../effects/line";
import { unsafeArgumentOf } from "./unsafe-argument";
import { isSocket, locate, writtenBy } from "../../shell/bash/locate";

/** A reason why a listed command is not vouched for after all. */
export interface Hazard {
  readonly cause: Cause;
  readonly span: Span;
}

/** `${X}`, `${#X}`, `${X:-y}`, `${X%.*}`, `${X/a/b}`. The other forms can assign, or evaluate a value as code. */
const PLAIN_PARAMETER = /^\$\{#?(\w+|[@*?#])(\}|:?[-+?]|[#%/^,])/;
const NESTED_EVALUATION = /.\$(\{|\[|\(\()/s;

function evaluates({ kind, text }: Expansion): boolean {
  if (kind === "arithmetic") return /[^\d\s$()[\]+*/%-]/.test(text);
  return kind === "parameter" && (!PLAIN_PARAMETER.test(text) || NESTED_EVALUATION.test(text));
}

function evaluationIn(words: readonly Word[]): Hazard | undefined {
  const span = words.flatMap(({ expansions }) => expansions).find(evaluates);
  return span && { cause: CAUSES.evaluation, span };
}

function wordsOf(redirects: readonly Redirect[]): Word[] {
  return redirects.flatMap(({ target, heredoc }) => target ?? heredoc?.body ?? []);
}

function isComputed({ expansions }: Word): boolean {
  return expansions.some(({ kind }) => kind !== "ansi-c" && kind !== "process");
}

/** It writes a file, sets a variable, or may open a connection. */
function hasEffect(redirect: Redirect): boolean {
  const { operator, descriptor, target } = redirect;
  const mayBeSocket = operator === "<" && target !== undefined && isComputed(target);
  return (
    writtenBy(redirect) !== undefined || isSocket(redirect) || mayBeSocket || /\D/.test(descriptor ?? "")
  );
}

function argumentHazard({ runs: [run] }: Step): Hazard | undefined {
  const unsafe = run && unsafeArgumentOf(run);
  return (
    unsafe && {
      cause: unsafe.isComputed ? CAUSES.computedArgument : CAUSES.unsafeArgument,
      span: unsafe.word,
    }
  );
}

/** What keeps a part that starts with a safe command from being safe. */
export function safeCommandHazard(step: Step): Hazard | undefined {
  const { part, redirects, runs, inner } = step;
  const [assignment] = part.assignments;
  if (assignment) return { cause: CAUSES.variable, span: assignment };
  const redirect = redirects.find(hasEffect);
  if (redirect) return { cause: CAUSES.redirect, span: redirect };
  if (runs.length > 1 || inner.length > 0) return { cause: CAUSES.launcher, span: runs[1]?.name ?? part };
  return argumentHazard(step) ?? evaluationIn([...part.words, ...wordsOf(redirects)]);
}

/** Hidden files hold hooks and settings, so writing one can run code later. */
function writesOrdinaryFile(redirect: Redirect, { where }: Step, { cwd }: Place): boolean {
  const target = writtenBy(redirect);
  const path = target && !target.hasGlob && locate(target, where);
  return !!path && !isSocket(redirect) && isWithin(path, cwd) && !path.slice(cwd.length).includes("/.");
}

/** What an allowlist regex does not vouch for, unless its match takes that text in. */
export function allowlistHazard(step: Step, place: Place, matched: Span | undefined): Hazard | undefined {
  const isMatched = ({ start, end }: Span): boolean =>
    !!matched && matched.start <= start && end <= matched.end;
  const [name] = step.part.words;
  // `pytest=1 make` starts with "pytest" too.
  const [assignment] = step.part.assignments;
  if (assignment && name && (matched?.end ?? 0) <= name.start)
    return { cause: CAUSES.variable, span: assignment };
  if (name && isComputed(name) && !isMatched(name)) return { cause: CAUSES.computedProgram, span: name };
  const redirect = step.redirects.find(
    (one) => hasEffect(one) && !isMatched(one) && !writesOrdinaryFile(one, step, place),
  );
  if (redirect) return { cause: CAUSES.farRedirect, span: redirect };
  return evaluationIn([...step.part.words, ...wordsOf(step.redirects)].filter((word) => !isMatched(word)));
}

function actsByItself({ kind, name = "", words, redirects, start, end }: Construct, line: string): boolean {
  switch (kind) {
    case "function":
    case "coproc":
    case "arithmetic":
    case "arithmetic-for":
      return true;
    case "for":
    case "select":
      // Variables in capitals, such as PATH, steer other programs.
      return !/[a-z]/.test(name) && name.length > 1;
    case "test":
    case "case":
      // These may hold no command that would answer for their redirects.
      return (
        redirects.some(hasEffect) ||
        evaluationIn([...words, ...wordsOf(redirects)]) !== undefined ||
        (kind === "test" && /\s-(eq|ne|lt|le|gt|ge|v)\s/.test(line.slice(start, end)))
      );
    default:
      return false;
  }
}

/** Shell syntax that does something even when every command in it is harmless. */
export function syntaxHazard(constructs: readonly Construct[], line: string): Hazard | undefined {
  const span = constructs.find((construct) => actsByItself(construct, line));
  return span ? { cause: CAUSES.syntax, span } : evaluationIn(constructs.flatMap(({ words }) => words));
}
