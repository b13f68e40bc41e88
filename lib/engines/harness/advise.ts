import { RE2JS } from "re2js";
import { explainAdding, type Advice } from "../../trace/advice";
import { subjectOf } from "../../trace/call";
import { explainRemedy } from "../../trace/explain";
import { rootOutcome, type PartTrace, type Trace } from "../../trace/trace";
import { compileHarness } from "./decide";
import { rowProblem } from "./lists";
import type { HarnessPolicy } from "./policy";

/** A regex for just this part of the command. */
export function exactRegexFor({ call }: Trace, { range }: PartTrace): string {
  return `^${RE2JS.quote(subjectOf(call).slice(range.start, range.end))}$`;
}

/** The rows of the allowlist that would make the call run, confirmed by deciding again with them. */
export function advise({ harness, context }: HarnessPolicy, trace: Trace): Advice {
  if (trace.outcome.decision === "allow" || rootOutcome(trace.outcome).cause.remedy !== "allow-rule")
    return { remedy: explainRemedy(trace), missed: [] };
  const asking = trace.parts.filter(({ outcome }) => outcome.decision !== "allow");
  const rules = [...new Set(asking.map((part) => exactRegexFor(trace, part)))];
  const runs =
    rules.every((rule) => rowProblem("allowlist", rule) === undefined) &&
    compileHarness({ ...harness, allowlist: [...harness.allowlist, ...rules] }, context)(trace.call).outcome
      .decision === "allow";
  return runs
    ? { remedy: explainAdding(rules, "the allowlist"), add: { source: "allowlist", rules }, missed: [] }
    : { remedy: ["No row for the allowlist was found that makes this run."], missed: [] };
}
