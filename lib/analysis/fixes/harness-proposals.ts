import { RE2JS } from "re2js";
import { deciderFor } from "../../policy/judge";
import type { HarnessPolicy } from "../../policy/policy";
import { subjectOf, type Call } from "../../trace/call";
import { rootOutcome, type PartTrace } from "../../trace/trace";
import { adding, removing, type Step } from "../change";
import { escapesOf } from "../findings/escapes";
import { harnessRules } from "../harness-rules";
import { matched } from "../survey";
import type { Goal, Proposal } from "./proposal";

/** A regex for the part as written, or for its program and subcommand with any arguments. */
function regexFor({ range, seenAs }: PartTrace, command: string, isExact: boolean): string {
  const words = /^\S+( [a-z][a-z-]*(?= |$))?/.exec(seenAs)?.[0] ?? seenAs;
  return isExact ? `^${RE2JS.quote(command.slice(range.start, range.end))}$` : `^${RE2JS.quote(words)}( |$)`;
}

/** Changes that may give the call the wanted decision, the narrowest first. */
export function harnessProposals(policy: HarnessPolicy, call: Call, goal: Goal): Proposal[] {
  const trace = deciderFor(policy)(call);
  const removals = (list: "allow" | "deny", judged = trace.matches): Step[] =>
    harnessRules(policy.harness)
      .filter((rule) => rule.list === list && matched({ ...trace, matches: judged }, rule))
      .map(removing);
  const working = trace.parts.find(({ outcome }) => outcome.check !== "safe") ?? trace.parts[0];
  if (goal === "ask") {
    const steps = [...removals("deny"), ...removals("allow", working?.matches)];
    return [{ title: "Remove the rules that decide it", steps }];
  }

  const waiting = trace.parts.filter(({ outcome }) => rootOutcome(outcome).decision !== "allow");
  const parts = goal === "allow" ? waiting : working ? [working] : [];
  const isRunner = parts.some(
    ({ seenAs }) =>
      escapesOf(seenAs.split(" ", 1)[0] ?? "").some(({ args }) => !/^[a-z]+ /.test(args)) &&
      !/^\S+ [a-z][a-z-]*( |$)/.test(seenAs),
  );
  return [true, false]
    .filter((isExact) => isExact || goal === "deny" || !isRunner)
    .map((isExact) => {
      const regexes = [...new Set(parts.map((part) => regexFor(part, subjectOf(call), isExact)))];
      const list = goal === "allow" ? "allowlist" : "dangerousPatterns";
      return {
        title: `${goal === "allow" ? "Allow" : "Deny"} ${isExact ? "just this" : "calls like it"}`,
        steps: [
          ...(goal === "allow" ? removals("deny") : []),
          ...regexes.map((regex) => adding(list, goal, regex)),
        ],
      };
    });
}
