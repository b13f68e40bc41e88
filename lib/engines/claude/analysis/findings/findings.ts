import type { Finding } from "../../../../analysis/findings/finding";
import { placed, type PlacedRule } from "../../../../policy/edit";
import type { Decide } from "../../../../trace/trace";
import { touchesLockedFile } from "../../editing/apply-edits";
import { intactFamilies } from "../../editing/families";
import type { ClaudePolicy } from "../../policy";
import { claudeDecider } from "../../read-policy";
import { indexRulesAlone, type IndexedPolicy, type IndexedRule } from "../indexed-policy";
import { findPartlyShadowed, findRedundant, findShadowed, findShadowedPath } from "./coverage";
import {
  findDead,
  findLeftover,
  findScriptWildcard,
  findMisread,
  findPowerless,
  findUnknownTool,
} from "./dead-rules";
import { findInException } from "./exceptions";
import { findBypassable, findSuspended } from "./reach";
import { findInSandbox } from "./sandbox";
import { findCredential, findInFile, findRelativeAnchor, findWindowsPath } from "./settings";
import { findTooBroad } from "./too-broad";

const CUT_SHORT: Finding = {
  code: "cut-short",
  severity: "warning",
  heading: ["Not every rule was checked"],
  message: [
    "The search reached its budget, because very many rules begin with the same words or with a wildcard.",
  ],
};

/** Why a rule does nothing, or not what it seems to. */
export function findUseless(rule: IndexedRule, indexed: IndexedPolicy): Finding | undefined {
  const useless =
    findUnknownTool(rule, indexed) ??
    findDead(rule, indexed) ??
    findLeftover(rule, indexed) ??
    findScriptWildcard(rule, indexed) ??
    findRelativeAnchor(rule, indexed) ??
    findWindowsPath(rule, indexed) ??
    findMisread(rule, indexed) ??
    findShadowed(rule, indexed) ??
    findShadowedPath(rule, indexed) ??
    findRedundant(rule, indexed) ??
    findPowerless(rule, indexed);
  // A search that was cut short may have missed the rule that makes this one matter.
  return indexed.budget.isSpent ? undefined : useless;
}

/** A rule that does nothing gets one finding, since the rest would be beside the point. */
function findInRule(rule: IndexedRule, indexed: IndexedPolicy, inAuto: Decide): (Finding | undefined)[] {
  const useless = findUseless(rule, indexed);
  if (useless || indexed.budget.isSpent) return [useless];
  return [
    findTooBroad(rule, indexed),
    findSuspended(rule, indexed, inAuto),
    findBypassable(rule, indexed),
    findPartlyShadowed(rule, indexed),
  ];
}

/**
 * Makes the finding fit to send from a worker. Its example names a mode only if the policy's own mode
 * decides it otherwise.
 */
function finish(finding: Finding, decide: Decide): Finding {
  const { rule, example, fix } = finding;
  const isLocked = rule?.file !== undefined || (fix !== undefined && touchesLockedFile(fix.edits));
  const isSameHere = example && decide(example.call).outcome.decision === example.decision;
  return {
    ...finding,
    rule: rule && placed(rule),
    example: example && { ...example, mode: isSameHere ? undefined : (example.mode ?? "default") },
    ...(finding.groupFix && touchesLockedFile(finding.groupFix.edits) && { groupFix: undefined }),
    ...(isLocked && { fix: undefined, isClutter: false }),
  };
}

/** A template often yields a spare rule or two, and removing those would only break the family up. */
function familyMembership(policy: ClaudePolicy): (rule: PlacedRule) => boolean {
  const keyOf = ({ source, list, index }: Pick<PlacedRule, "source" | "list" | "index">): string =>
    `${source} ${list} ${index}`;
  const members = new Set(intactFamilies(policy).flatMap(({ addresses }) => addresses.map(keyOf)));
  return (rule) => !rule.file && members.has(keyOf(rule));
}

/** `inRule` stands in for the checks of each rule, for a caller that needs only some. */
export function findInClaude(policy: ClaudePolicy, inRule = findInRule): Finding[] {
  const indexed = indexRulesAlone(policy);
  const inAuto = claudeDecider({ ...policy, context: { ...indexed.policy.context, mode: "auto" } });
  const check = (rule: IndexedRule): (Finding | undefined)[] =>
    indexed.budget.isSpent || (!rule.isInForce && rule.parsed.kind !== "dead")
      ? []
      : inRule(rule, indexed, inAuto);
  const findings = [
    ...indexed.compiled.files.flatMap((file) => findInFile(file, indexed)),
    ...findInSandbox(indexed),
    ...indexed.rules.map((rule) => findCredential(rule, indexed)),
    ...policy.exceptions.flatMap((exception) => findInException(exception, indexed)),
    ...indexed.rules.flatMap(check),
    indexed.budget.isSpent ? CUT_SHORT : undefined,
  ];
  const asChosen = claudeDecider(policy);
  const isInFamily = familyMembership(policy);
  return findings
    .filter((finding) => finding !== undefined)
    .filter(({ code, rule }) => !(code === "redundant" && rule && isInFamily(rule)))
    .map((finding) => finish(finding, asChosen));
}
