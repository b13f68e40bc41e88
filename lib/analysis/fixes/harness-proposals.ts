import { RE2JS } from "re2js";
import { deciderFor } from "../../policy/judge";
import type { HarnessPolicy } from "../../policy/policy";
import { subjectOf, type Call } from "../../trace/call";
import { rootOutcome, type Judgement, type PartTrace } from "../../trace/trace";
import { adding, removing, type Step } from "../change";
import { whyTooBroad } from "../findings/broad";
import { harnessRules } from "../harness-rules";
import { matched } from "../survey";
import { titleOf, type Goal, type Proposal } from "./proposal";

function programAndSubcommand({ seenAs }: PartTrace): string {
  return /^\S+( [a-z][a-z-]*(?= |$))?/.exec(seenAs)?.[0] ?? seenAs;
}

/** Changes that may give the call the wanted decision, the narrowest first. */
export function harnessProposals(policy: HarnessPolicy, call: Call, goal: Goal): Proposal[] {
  const trace = deciderFor(policy)(call);
  const removals = (list: "allow" | "deny", judged: Judgement): Step[] =>
    harnessRules(policy.harness)
      .filter((rule) => rule.list === list && matched(judged, rule))
      .map(removing);
  const working = trace.parts.find(({ outcome }) => outcome.check !== "safe") ?? trace.parts[0];
  if (!working) return [];
  if (goal === "ask")
    return [
      {
        title: "Remove the rules that decide it",
        steps: [...removals("deny", trace), ...removals("allow", working)],
      },
    ];

  const parts =
    goal === "deny"
      ? [working]
      : trace.parts.filter(({ outcome }) => rootOutcome(outcome).decision !== "allow");
  const exact = parts.map(({ range }) => `^${RE2JS.quote(subjectOf(call).slice(range.start, range.end))}$`);
  const stems = parts.map(programAndSubcommand);
  const isTooBroad = goal === "allow" && stems.some((stem) => whyTooBroad(`Bash(${stem} *)`));
  const widths = isTooBroad ? [exact] : [exact, stems.map((stem) => `^${RE2JS.quote(stem)}( |$)`)];
  return widths.map((regexes, width) => ({
    title: titleOf(goal, width),
    steps: [
      ...(goal === "allow" ? removals("deny", trace) : []),
      ...[...new Set(regexes)].map((regex) =>
        adding(goal === "allow" ? "allowlist" : "dangerousPatterns", goal, regex),
      ),
    ],
  }));
}
