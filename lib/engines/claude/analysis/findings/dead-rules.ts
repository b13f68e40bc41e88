import { firstTrace, matched } from "../../../../analysis/examples/traces";
import { exampleOf, removalOf, replacementOf, type Finding } from "../../../../analysis/findings/finding";
import { bashCall } from "../../../../trace/call";
import { decidingRule, explainOutcome } from "../../../../trace/explain";
import { sentence, type Sentence } from "../../../../trace/sentence";
import { MODELLED_RELEASE } from "../../context";
import { firstWordOf, namesAFile } from "../../powershell/names";
import { whyDead } from "../../rules/rule";
import { KNOWN_TOOLS } from "../../tools";
import { callsFor } from "../example-calls";
import type { IndexedPolicy, IndexedRule } from "../indexed-policy";
import { intendedRule, misreadingOf } from "../../rules/intended";

/** The example and the fix for a rule that does not do what `intended` would. */
function missing(
  rule: IndexedRule,
  intended: string | undefined,
  indexed: IndexedPolicy,
): Pick<Finding, "rule" | "example" | "fix"> {
  const calls = intended === undefined ? [] : callsFor({ ...rule, text: intended }, indexed);
  const missed = calls.map(indexed.decide).filter((one) => !matched(one, rule));
  const trace = missed.find(({ outcome }) => outcome.decision !== rule.list) ?? missed[0];
  return {
    rule,
    example: exampleOf(trace),
    fix: intended === undefined ? undefined : replacementOf(rule, intended),
  };
}

function hintAt(intended: string | undefined): Sentence {
  return intended === undefined ? [] : [" Write ", { code: intended }, "."];
}

export function findUnknownTool(rule: IndexedRule, indexed: IndexedPolicy): Finding | undefined {
  const { tool } = rule.parsed;
  if (KNOWN_TOOLS.has(tool) || !/^[A-Z][A-Za-z\d]*(\(.*\))?$/s.test(rule.text)) return undefined;
  const intended = intendedRule(rule.text, rule.list);
  return {
    code: "unknown-tool",
    // With no near name, the tool may be newer than our list.
    severity: intended !== undefined && rule.list !== "allow" ? "error" : "warning",
    heading: ["Rules for a tool that does not exist"],
    message: [
      `Claude Code ${MODELLED_RELEASE} has no tool called `,
      { code: tool },
      ".",
      ...hintAt(intended),
    ],
    ...missing(rule, intended, indexed),
    ...(intended === undefined && { fix: removalOf(rule) }),
  };
}

export function findDead(rule: IndexedRule, indexed: IndexedPolicy): Finding | undefined {
  const { parsed, list } = rule;
  if (parsed.kind !== "dead") return undefined;
  const intended = intendedRule(rule.text, list);
  const why = sentence(whyDead(parsed));
  const base = { code: "never-fires", ...missing(rule, intended, indexed) } as const;
  const clutter = {
    ...base,
    severity: "info",
    heading: ["Rules that never fire, and are not needed"],
    fix: removalOf(rule),
    isClutter: true,
  } as const;
  if (intended !== undefined && indexed.lookUp({ ...rule, text: intended }).length > 0)
    return { ...clutter, message: [...why, " ", { code: intended }, " beside it does the work."] };
  // A padded line with no wildcard is one line of a longer command, saved from a prompt.
  const isScrap = intended === undefined || (parsed.why === "padded" && !parsed.content.includes("*"));
  if (list === "allow" && isScrap) return { ...clutter, message: why };
  const message = [...why, ...hintAt(intended)];
  return list === "allow"
    ? { ...base, severity: "warning", heading: ["Allow rules that never fire"], message }
    : { ...base, severity: "error", heading: ["Ask and deny rules that protect nothing"], message };
}

/** `PowerShell(./scripts/*)`: Claude Code allows a script only by a rule that spells its name out. */
export function findScriptWildcard(rule: IndexedRule, indexed: IndexedPolicy): Finding | undefined {
  const { tool, kind, content } = rule.parsed;
  if (rule.list !== "allow" || tool !== "PowerShell" || kind !== "command") return undefined;
  const [head = "", rest] = firstWordOf(content).split("*");
  if (rest === undefined || !namesAFile(head)) return undefined;
  return {
    code: "never-fires",
    severity: "warning",
    heading: ["Allow rules that never fire"],
    rule,
    message: ["In PowerShell no wildcard stands for a script's name. Write a rule for each script."],
    example: exampleOf(firstTrace(indexed.decide, callsFor(rule, indexed), (one) => !matched(one, rule))),
  };
}

const SHELL_FRAGMENT =
  /^((do|done|then|else|elif|fi|esac|EOF)\b(?![-.=/])|(for|while|until|if|case)\b(?![-.=/])(?!.*\b(done|fi|esac)\b)|__NEW_LINE|[#}])/s;

/** A slice of a loop or a script, which an older Claude Code saved from a prompt as if it were a command. */
export function findLeftover(rule: IndexedRule, indexed: IndexedPolicy): Finding | undefined {
  const { parsed } = rule;
  if (rule.list !== "allow" || parsed.tool !== "Bash" || !SHELL_FRAGMENT.test(parsed.content))
    return undefined;
  if (parsed.content.startsWith("#") && parsed.content.includes("\n")) return undefined;
  const body =
    /^(?:do|then|else) (?!(?:if|for|while|until|case) )(.+?)(?::\*| \*)?$/s.exec(parsed.content)?.[1] ??
    "make";
  const isBranch = /^(then|else|elif|fi|if)\b/.test(parsed.content);
  const call = bashCall(isBranch ? `if true; then ${body}; fi` : `for f in a b; do ${body}; done`);
  return {
    code: "leftover",
    severity: "info",
    heading: ["Leftover pieces of shell syntax"],
    rule,
    message: [
      "It is a piece of a script, not a command. Only the commands inside a loop or a branch are matched.",
    ],
    example: exampleOf(
      firstTrace(indexed.decide, parsed.content.length < 1000 ? [call] : [], (one) => !matched(one, rule)),
    ),
    fix: removalOf(rule),
  };
}

export function findMisread(rule: IndexedRule, indexed: IndexedPolicy): Finding | undefined {
  const misreading = rule.parsed.kind === "command" ? misreadingOf(rule.text) : undefined;
  if (!misreading) return undefined;
  const { why, intended } = misreading;
  const miss = missing(rule, intended, indexed);
  const message = [...sentence(why), " Did you mean ", { code: intended }, "?"];
  const heading = ["Patterns that are not read the way they look"];
  return miss.example && { code: "misread-pattern", severity: "warning", heading, message, ...miss };
}

/** An exact allow whose own command a built-in check stops first. */
export function findPowerless(rule: IndexedRule, indexed: IndexedPolicy): Finding | undefined {
  const isProtectable = rule.parsed.kind === "path" && rule.parsed.tool === "Edit";
  if (rule.list !== "allow" || (rule.tier !== "exact" && !isProtectable)) return undefined;
  const traces = callsFor(rule, indexed).map(indexed.decide);
  const [trace] = traces;
  if (
    !trace ||
    traces.some((one) => one.outcome.decision === "allow" || (decidingRule(one)?.list ?? "allow") !== "allow")
  )
    return undefined;
  if (isProtectable && !matched(trace, rule)) return undefined;
  return {
    code: "cannot-approve",
    severity: "info",
    heading: ["Allow rules that cannot approve their own call"],
    rule,
    message: ["The call that it names still prompts. ", ...explainOutcome(trace.outcome)],
    example: exampleOf(trace),
    fix: removalOf(rule),
  };
}
