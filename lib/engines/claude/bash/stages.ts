import { byRule } from "../causes";
import { LAST_STAGES } from "../last-stages";
import type { Results } from "../results";
import { winnerAt } from "../rules/call-rules";
import { recordRules, ruleStage, type Stage } from "../stages";
import { approveBuiltIn, askForTheRest } from "./approvals";
import { findBlockedReads, keepPromptForReads } from "./blocked-reads";
import type { BashFacts } from "./facts";
import { findDeniedPaths, findNeverAllowed, findUnsafe, findUnvouched } from "./safety";
import { judgeInSandbox } from "../sandbox/approval";
import { allPartsOf, matchWholeLine, noteLineMatches, wholeText } from "./whole-line";

/** The order of checks for a Bash command. docs/concepts/decisions.md has the same list as a table. */
export const BASH_STAGES: readonly Stage<BashFacts>[] = [
  { id: "deny-exact", label: "Deny · whole tool, exact", look: matchExactDenies },
  { id: "ask-exact", label: "Ask · exact", look: matchExactAsks },
  ruleStage("deny-prefix", "Deny · prefix"),
  { id: "deny-path", label: "Deny · files that it names", look: findDeniedPaths },
  ruleStage("ask-prefix", "Ask · prefix, whole tool"),
  { id: "protected", label: "Critical and protected paths", look: findNeverAllowed },
  {
    id: "reads-outside",
    label: "What might read outside",
    isUsed: ({ switches }) => switches.blockReadsOutside,
    look: findBlockedReads,
  },
  { id: "unvouched", label: "What no pattern can vouch for", look: findUnvouched },
  { id: "safety", label: "Built-in safety checks", look: findUnsafe },
  ruleStage("allow-exact", "Allow · exact"),
  ruleStage("allow-prefix", "Allow · prefix"),
  { id: "read-only", label: "Built-in approvals", look: approveBuiltIn },
  { id: "otherwise", label: "Otherwise, ask", look: askForTheRest },
  { id: "whole-line", label: "Rules for the whole line", look: matchWholeLine, overrules: true },
  {
    id: "block-reads",
    label: "Reads outside are blocked",
    isUsed: ({ switches }) => switches.blockReadsOutside,
    revise: keepPromptForReads,
  },
  {
    id: "sandbox",
    label: "The sandbox",
    isUsed: ({ sandbox }) => sandbox.isOn,
    revise: judgeInSandbox,
  },
  ...LAST_STAGES,
];

function matchExactDenies(facts: BashFacts, results: Results): void {
  if (facts.exactMatches.length > 0) {
    noteLineMatches(
      facts,
      results,
      facts.exactMatches.filter(({ check }) => check === "deny-exact"),
    );
    const deny = winnerAt(results.lineMatches, "deny-exact");
    if (deny) results.addForLine(byRule(deny.rule), allPartsOf(facts), wholeText(facts));
  }
  recordRules("deny-exact", facts, results);
}

/** Oddity "exact-ask-beats-prefix-deny": this stage comes before the prefix denies. */
function matchExactAsks({ parts }: BashFacts, results: Results): void {
  for (const [index, part] of parts.entries()) {
    const ask = winnerAt(part.matches, "ask-exact");
    if (!ask) continue;
    const [outcome, marks] = [byRule(ask.rule), part.marksOf(ask.rule)];
    if (part.paths.denials.length === 0) results.addForPart(index, outcome, marks);
    else results.setAside("a deny rule for one of its files comes first", outcome, [index], marks);
  }
}
