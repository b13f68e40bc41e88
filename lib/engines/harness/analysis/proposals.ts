import { RE2JS } from "re2js";
import { matched } from "../../../analysis/examples/traces";
import { titleOf, type Goal, type Proposal } from "../../../analysis/fixes/proposal";
import { ANY } from "../../../analysis/patterns/glob";
import { callsThrough } from "../../../analysis/risks/through";
import { effectsOf } from "../../../effects/classify";
import { isRisky } from "../../../effects/effect";
import { adding, removing, type Edit } from "../../../policy/edit";
import { settingOf } from "../../../policy/policy";
import { type Call } from "../../../trace/call";
import { rootOutcome, type Judgement, type PartTrace } from "../../../trace/trace";
import { exactRegexFor } from "../advise";
import { compileHarness } from "../decide";
import type { HarnessPolicy } from "../policy";
import { harnessRules } from "../rows";

function programAndSubcommand({ seenAs }: PartTrace): string {
  return /^\S+( [a-z][a-z-]*(?= |$))?/.exec(seenAs)?.[0] ?? seenAs;
}

/** Changes that may give the call the wanted decision, the narrowest first. */
export function harnessProposals(policy: HarnessPolicy, call: Call, goal: Goal): Proposal[] {
  const trace = compileHarness(policy.harness, policy.context)(call);
  const removals = (list: "allow" | "deny", judged: Judgement): Edit[] =>
    harnessRules(policy.harness)
      .filter((rule) => rule.list === list && matched(judged, rule))
      .map(removing);
  const working = trace.parts.find(({ outcome }) => outcome.check !== "safe") ?? trace.parts[0];
  if (!working) return [];
  if (goal === "ask")
    return [
      {
        title: "Remove the rules that decide it",
        edits: [...removals("deny", trace), ...removals("allow", working)],
      },
    ];

  const parts =
    goal === "deny"
      ? [working]
      : trace.parts.filter(({ outcome }) => rootOutcome(outcome).decision !== "allow");
  const exact = parts.map((part) => exactRegexFor(trace, part));
  const stems = parts.map(programAndSubcommand);
  // With no ask list, a broad row could be guarded only by refusing what a person can now approve.
  const isTooBroad =
    goal === "allow" &&
    stems
      .flatMap((stem) => callsThrough({ tool: call.tool, glob: `${stem} ${ANY}` }))
      .some((wider) => effectsOf(wider, settingOf(policy)).some(isRisky));
  const additions = (regexes: readonly string[]): Edit[] =>
    [...new Set(regexes)].map((regex) =>
      adding(goal === "allow" ? "allowlist" : "dangerousPatterns", goal, regex),
    );
  // A dangerous pattern beats the allowlist and can have no exception, so all of it has to go. The title says so.
  const lost = goal === "allow" ? removals("deny", trace) : [];
  if (lost.length > 0)
    return [
      {
        title: `Remove ${lost.length > 1 ? `${lost.length} whole dangerous patterns` : "the whole dangerous pattern"}, and allow this`,
        edits: [...lost, ...additions(exact)],
      },
    ];
  const widths = isTooBroad ? [exact] : [exact, stems.map((stem) => `^${RE2JS.quote(stem)}( |$)`)];
  return widths.map((regexes, width) => ({ title: titleOf(goal, width), edits: additions(regexes) }));
}
