import type { Span } from "../../../shell/bash/syntax";
import type { Part } from "../../../shell/powershell/syntax";
import type { Outcome } from "../../../trace/trace";
import { because, becauseUnapproved, byRule, isCausedBy, type StageOutcome } from "../causes";
import { LAST_STAGES } from "../last-stages";
import type { Results } from "../results";
import { winnerAt } from "../rules/call-rules";
import { recordRules, ruleStage, type Stage } from "../stages";
import type { CommandFacts, PowerShellFacts } from "./facts";
import { nameOf } from "./match";
import { namesAFile } from "./names";
import { acceptsEdits, criticalRemoval, type Marked } from "./path-checks";
import { EDIT_CMDLETS, isReadOnly, SHAPES_OUTPUT } from "./read-only";
import { whyNotAnalysed, whyUnsafe, whyUnvouched } from "./safety";

/** The order of checks for PowerShell. docs/concepts/powershell.md describes it. */
export const POWERSHELL_STAGES: readonly Stage<PowerShellFacts>[] = [
  stoppingRules("deny-exact", "Deny · whole tool, exact"),
  stoppingRules("deny-prefix", "Deny · prefix"),
  { id: "deny-path", label: "Deny · files that it names", look: findDeniedPaths },
  { id: "critical", label: "Critical removals", look: findCriticalRemovals },
  stoppingRules("ask-exact", "Ask · exact"),
  stoppingRules("ask-prefix", "Ask · prefix, whole tool"),
  { id: "safety", label: "Built-in safety checks", look: findUnsafe },
  { id: "unvouched", label: "What no pattern can vouch for", look: findUnvouched },
  ruleStage("allow-exact", "Allow · exact"),
  ruleStage("allow-prefix", "Allow · prefix"),
  { id: "read-only", label: "Built-in approvals", look: approveBuiltIn },
  { id: "otherwise", label: "Otherwise, ask", look: askForTheRest },
  { id: "whole-line", label: "Rules for the whole line", look: allowWholeLine, overrules: true },
  {
    id: "block-reads",
    label: "Reads outside are blocked",
    isUsed: ({ switches }) => switches.blockReadsOutside,
    revise: keepPromptForReads,
  },
  ...LAST_STAGES,
];

const rangeOf = ({ start, end }: Span): Span => ({ start, end });
const indexesOf = ({ parts }: PowerShellFacts): number[] => [...parts.keys()];
const wholeLine = ({ line }: PowerShellFacts): Span => ({ start: 0, end: line.length });

function addForEach(
  facts: PowerShellFacts,
  results: Results,
  find: (command: CommandFacts) => readonly (Marked | undefined)[],
): void {
  for (const [index, command] of facts.parts.entries())
    for (const marked of find(command))
      if (marked) results.addForPart(index, marked[0], [rangeOf(marked[1])]);
}

/** It is held against the innermost command around it, or else against the whole line. */
function addWhereItStands(facts: PowerShellFacts, results: Results, [outcome, span]: Marked): void {
  const around = facts.parts.findLastIndex(({ range }) => range.start <= span.start && span.end <= range.end);
  results.addForLine(outcome, around < 0 ? indexesOf(facts) : [around], [rangeOf(span)]);
}

/** Deny and ask rules are tried on each command, and on the text of the whole line. */
function stoppingRules(id: string, label: string): Stage<PowerShellFacts> {
  return {
    id,
    label,
    look(facts, results) {
      recordRules(id, facts, results);
      const match = winnerAt(facts.lineMatches, id);
      if (!match || facts.parts.some(({ matches }) => matches.some(({ rule }) => rule === match.rule)))
        return;
      results.lineMatches.push(match);
      results.addForLine(byRule(match.rule), indexesOf(facts), [wholeLine(facts)]);
    },
  };
}

function findDeniedPaths(facts: PowerShellFacts, results: Results): void {
  addForEach(facts, results, ({ paths }) => paths.denials);
  results.lineMatches.push(...facts.redirected.matches.filter(({ rule }) => rule.list === "deny"));
  for (const denial of facts.redirected.denials) addWhereItStands(facts, results, denial);
}

/** They are found even in a line that does not parse. */
function findCriticalRemovals(facts: PowerShellFacts, results: Results): void {
  for (const part of facts.script.parts) {
    const word = criticalRemoval(facts.compiled, part);
    if (word)
      addWhereItStands(facts, results, [{ ...because("critical", word.value), decision: "deny" }, word]);
  }
}

/** Of several prompts the first stands, so one for syntax hides that for a protected path, and can be lifted. */
function findUnsafe(facts: PowerShellFacts, results: Results): void {
  const { compiled, script } = facts;
  if (script.errors.length > 0) return;
  const found = script.constructs.map((construct): Marked => [whyNotAnalysed(construct), construct]);
  for (const cause of ["loads-code", "powershell-syntax"] as const)
    for (const marked of found) if (isCausedBy(marked[0], cause)) addWhereItStands(facts, results, marked);
  addForEach(facts, results, ({ part }) => [whyUnsafe(compiled, part, script.parts)]);
  addForEach(facts, results, ({ paths }) => paths.prompts);
  for (const marked of facts.redirected.prompts)
    if (isCausedBy(marked[0], "protected")) addWhereItStands(facts, results, marked);
  for (const redirect of script.redirects)
    if (redirect.target)
      addWhereItStands(facts, results, [
        because("powershell-syntax", facts.line.slice(redirect.start, redirect.end)),
        redirect,
      ]);
}

function findUnvouched(facts: PowerShellFacts, results: Results): void {
  if (facts.script.errors.length > 0) return results.addForLine(because("unparsed"), [], [wholeLine(facts)]);
  addForEach(facts, results, ({ part }) => [whyUnvouched(part)]);
  for (const construct of facts.script.constructs) {
    const outcome = whyNotAnalysed(construct);
    if (isCausedBy(outcome, "syntax")) addWhereItStands(facts, results, [outcome, construct]);
  }
}

function approveBuiltIn({ compiled, parts }: PowerShellFacts, results: Results): void {
  // An edit is accepted only where all that follows it in the pipeline shapes its output.
  const pipedOn = new Set<Part["input"]>();
  for (const { part } of parts.toReversed())
    if (pipedOn.has(part) || !SHAPES_OUTPUT.has(nameOf(part))) pipedOn.add(part.input);
  for (const [index, { part }] of parts.entries()) {
    if (results.approvalOf(index)) continue;
    const isEdit =
      EDIT_CMDLETS.has(nameOf(part)) && !namesAFile(part.name.value) && !part.input && !pipedOn.has(part);
    if (isReadOnly(part)) results.addForPart(index, because("read-only", part.name.value));
    else if (isEdit && acceptsEdits(compiled)) results.addForPart(index, because("accepts-edits"));
  }
}

function askForTheRest({ parts, line, script, matches }: PowerShellFacts, results: Results): void {
  if (parts.length + script.constructs.length + script.errors.length === 0)
    results.addForPart(0, becauseUnapproved(line, matches));
  for (const [index, { part, matches }] of parts.entries())
    if (results.lacksApproval(index)) results.addForPart(index, becauseUnapproved(part.text, matches));
}

function yieldsToExactRule({ decision, cause }: Outcome): boolean {
  return decision === "allow" || cause.remedy === "exact-rule" || cause.remedy === "allow-rule";
}

/** An exact rule vouches for statements that are plain pipelines, or for one that runs no command. */
function allowWholeLine(facts: PowerShellFacts, results: Results): void {
  if (facts.parts.length > 0 && facts.script.constructs.some(({ kind }) => kind !== "hashtable")) return;
  const allow = winnerAt(facts.lineMatches, "allow-exact");
  if (
    !allow ||
    results.verdict.outcome.decision === "allow" ||
    !results.all.every(({ outcome }) => yieldsToExactRule(outcome))
  )
    return;
  results.lineMatches.push({ ...allow, check: "whole-line" });
  results.overrule(byRule(allow.rule), indexesOf(facts), [wholeLine(facts)]);
}

function keepPromptForReads(outcome: Outcome): StageOutcome | undefined {
  const mightReadOutside = isCausedBy(
    outcome,
    "variable",
    "unknown-path",
    "powershell-syntax",
    "cd-unknown",
    "outside-read",
  );
  return mightReadOutside ? because("blocked-shell-read", undefined, outcome) : undefined;
}
