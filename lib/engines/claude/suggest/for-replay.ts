import { programNamed } from "../../../effects/catalogue";
import { effectsOf } from "../../../effects/classify";
import { isRisky, isRiskyAction } from "../../../effects/effect";
import { settingOf } from "../../../policy/policy";
import { callOf, commandLanguageOf, subjectOf, type Call } from "../../../trace/call";
import type { PartTrace, Trace } from "../../../trace/trace";
import type { PromptSaver } from "../../engine";
import type { ClaudePolicy } from "../policy";
import { compiledFor } from "../read-policy";
import { fileForNewRule } from "./file";
import { exactCommandRule, isShell, usualCommandRule, usualToolRule } from "./rules";

/** Classifying each prompt afresh would be slow, so this many answers are kept. */
const MAX_REMEMBERED = 20_000;

const PLAIN_OPERANDS = ["example", "/tmp/script.sh"];

/** No ask rules make a narrow rule of `rm *`, `python3 *`, or all the subcommands of `pnpm *`. */
function isPastHelping(tool: string, words: string, policy: ClaudePolicy): boolean {
  return (
    programNamed(words, commandLanguageOf(tool))?.uses.some(
      (use) => use.words !== "" && isRiskyAction(use),
    ) ||
    PLAIN_OPERANDS.some((operand) =>
      effectsOf(callOf(tool, `${words} ${operand}`), settingOf(policy)).some(isRisky),
    )
  );
}

/** Not for a program that is fed from elsewhere: an exact `python3 -` would allow any script. */
function exactRuleFor(call: Call, { range, operator, seenAs }: PartTrace): string | undefined {
  const isFed = /^\|&?$/.test(operator) || subjectOf(call).slice(range.start, range.end).includes("<");
  return isFed || !seenAs.includes(" ") || seenAs.includes("\n")
    ? undefined
    : exactCommandRule(call.tool, seenAs);
}

/** One rule for all the parts that ask: the usual one, or an exact one where even its plain use is risky. */
function commandRule(
  { call, outcome, parts }: Trace,
  isRiskyRule: (rule: string) => boolean,
): string | undefined {
  if (outcome.cause.remedy !== "allow-rule") return undefined;
  const asking = parts.filter((part) => part.outcome.decision !== "allow");
  const [rule, ...others] = new Set(asking.map(({ seenAs }) => usualCommandRule(call.tool, seenAs)));
  if (!rule || others.length > 0) return undefined;
  return isRiskyRule(rule) ? asking[0] && exactRuleFor(call, asking[0]) : rule;
}

/** A Bash rule concerns only the commands that hold its first two words. */
function mayConcern(rule: string): (call: Call) => boolean {
  if (rule.startsWith("PowerShell(")) return ({ tool }) => tool === "PowerShell";
  const words = /^Bash\(([\w./-]+)(?: ([\w-]+))?/.exec(rule)?.slice(1).filter(Boolean);
  return (call) =>
    words
      ? words.every((word) => subjectOf(call).includes(word))
      : call.tool !== "Bash" || rule.startsWith("Edit");
}

export function promptSaverFor(policy: ClaudePolicy): PromptSaver | undefined {
  const source = fileForNewRule(compiledFor(policy));
  const remembered = new Map<string, boolean>();
  function isRiskyRule(rule: string): boolean {
    const tool = rule.slice(0, rule.indexOf("("));
    const answer =
      remembered.get(rule) ?? isPastHelping(tool, rule.slice(tool.length + 1, -" *)".length), policy);
    if (remembered.size < MAX_REMEMBERED) remembered.set(rule, answer);
    return answer;
  }
  function ruleFor(trace: Trace, cwd: string | undefined): string | undefined {
    if (trace.outcome.rule) return undefined;
    return isShell(trace.call.tool) ? commandRule(trace, isRiskyRule) : usualToolRule(trace.call, cwd);
  }
  return source && { source, ruleFor, mayConcern };
}
