import { MAX_NESTING } from "../../shell/bash/nesting";
import type { Decision } from "../../trace/decision";
import { InputError } from "../../trace/input-error";
import { remembered } from "../../trace/remembered";
import type { Cause, Check, Judgement, Note, Outcome } from "../../trace/trace";
import { commandsOf, parseLine, hasRedirect } from "../rule-file/commands";
import {
  matchesOf,
  outcomeOfRule,
  partTrace,
  RULES_CHECK,
  strictestOf,
  syntaxNotes,
} from "../rule-file/judging";
import type { JudgedLine } from "../rule-file/model";
import type { RuleFilePolicy } from "../rule-file/policy";
import { isDangerous, isReadOnly, runsGit, wordsOf } from "./built-in-lists";
import { CAUSES } from "./causes";
import { substitutionIn, unwrapped } from "./line-text";
import type { GeminiRule } from "./rules";

export const ORDER = "the highest tier and priority wins, and in a tie the first rule";

export const CHECKS: readonly Check[] = [
  { id: RULES_CHECK, label: "Rules, by tier and priority" },
  { id: "mode", label: "The mode's own rule" },
  { id: "lists", label: "Built-in lists of harmless and dangerous commands", revises: true },
  { id: "syntax", label: "Redirects and unreadable lines", revises: true },
  { id: "substitution", label: "Command substitution", revises: true },
];

const ADMIN_TIER: Note = {
  kind: "documented",
  text: "That the admin tier outranks the user's is documented, and not recorded.",
};
const MODE_DECISIONS: Partial<Record<string, Decision>> = { yolo: "allow", plan: "deny" };
/** `${X@P}` can run a command, so Gemini CLI treats it as a syntax error. */
const PROMPT_EXPANSION = /@P\}$/i;

function revised(overrode: Outcome, decision: Decision, cause: Cause, check = "syntax"): Outcome {
  return overrode.decision === decision ? overrode : { decision, check, cause, overrode };
}

export function judge(all: readonly GeminiRule[], policy: RuleFilePolicy): (line: string) => JudgedLine {
  const { mode, options, context } = policy;
  const rules = all
    .filter(({ modes }) => modes.length === 0 || modes.includes(mode))
    .sort((one, other) => other.rank - one.rank);
  const mindsRedirects = mode !== "autoEdit" && mode !== "yolo";

  function withoutRule(text: string): Outcome {
    const decision = MODE_DECISIONS[mode];
    return decision
      ? { decision, check: "mode", cause: CAUSES.mode, detail: mode }
      : { decision: "ask", check: "mode", cause: CAUSES.unmatched, detail: text };
  }

  function afterLists(outcome: Outcome, line: string): Outcome {
    const words = wordsOf(line);
    const found = { check: "lists", detail: words[0] };
    if (options.trusted === false && runsGit(words))
      return { ...found, decision: "ask", cause: CAUSES.untrustedGit };
    if (isDangerous(words))
      return outcome.decision === "allow" && mode !== "yolo"
        ? { ...found, decision: "ask", cause: CAUSES.dangerous }
        : outcome;
    return outcome.decision === "ask" && isReadOnly(words, context)
      ? { ...found, decision: "allow", cause: CAUSES.readOnly }
      : outcome;
  }

  /** The text has to pass as a whole, and then each of its commands does, by the rules alone. */
  function judgeText(text: string, depth: number, known: Map<string, JudgedLine>): JudgedLine {
    if (depth > MAX_NESTING) throw new InputError("This command is nested too deeply to judge.");
    const inner = (piece: string): JudgedLine =>
      remembered(known, piece, () => judgeText(piece, depth + 1, known));
    const json = `{\0"command":${JSON.stringify(text)}\0}`;
    const matching = rules.filter(({ test }) => test?.(json) ?? true);
    const [winner] = matching;
    const matches = matchesOf(matching, ORDER);
    const byRule = winner ? outcomeOfRule(winner) : withoutRule(text);
    const own =
      depth === 0 && !winner?.test && byRule.decision !== "deny" ? afterLists(byRule, text) : byRule;

    const script = parseLine(text);
    const commands = commandsOf(script, text);
    const notes = syntaxNotes(script);
    const expansions = script.parts.flatMap(({ words }) => words.flatMap((word) => word.expansions));
    if (
      script.errors.length > 0 ||
      commands.length === 0 ||
      expansions.some((one) => PROMPT_EXPANSION.test(one.text))
    ) {
      const decision = mode !== "yolo" ? "ask" : winner?.test ? "deny" : "allow";
      const outcome = own.decision === "deny" ? own : revised(own, decision, CAUSES.unparsed);
      return { outcome, matches, parts: [], notes };
    }

    const asks =
      own.decision === "allow" && mindsRedirects && !winner?.allowsRedirects && hasRedirect(script);
    const whole: Judgement = { outcome: asks ? revised(own, "ask", CAUSES.redirect) : own, matches };
    const parts = commands.map((command) => {
      const piece = text.slice(command.start, command.end);
      const judged = piece === text ? whole : inner(piece);
      const wrapped = unwrapped(piece);
      // The whole line's verdict stands for its only command, unless that is stricter by itself.
      const first = commands.length === 1 ? whole : judged;
      return partTrace(
        command,
        piece,
        strictestOf(first, judged, ...(wrapped === piece ? [] : [inner(wrapped)])),
      );
    });
    const [first = whole, ...others] = parts;
    return { ...strictestOf(first, ...others, whole), parts, notes };
  }

  return (line) => {
    const judged = judgeText(line, 0, new Map());
    const isRefused = substitutionIn(unwrapped(line)) !== undefined;
    return {
      ...judged,
      outcome: isRefused
        ? revised(judged.outcome, "deny", CAUSES.substitution, "substitution")
        : judged.outcome,
      notes: [
        ...(judged.notes ?? []),
        ...(judged.matches.some(({ rule }) => rule.source === "admin") ? [ADMIN_TIER] : []),
      ],
    };
  };
}
