import { intactFamilies } from "../../policy/families";
import { deciderFor } from "../../policy/judge";
import type { ClaudePolicy, Policy } from "../../policy/policy";
import type { Decide } from "../../trace/trace";
import { placed, touchesManaged, type PlacedRule } from "../change";
import { surveyOf, type Rule, type Survey } from "../survey";
import { findPartlyShadowed, findRedundant, findShadowed, findShadowedPath } from "./coverage";
import { findDead, findLeftover, findMisread, findPowerless, findUnknownTool } from "./dead-rules";
import { findInException } from "./exceptions";
import { groupFindings, type Finding, type FindingGroup } from "./finding";
import { findInHarness } from "./harness";
import { findBypassable, findSuspended, findTooBroad } from "./reach";
import { findCredential, findInFile, findRelativeAnchor } from "./settings";

const CUT_SHORT: Finding = {
  code: "cut-short",
  severity: "warning",
  heading: ["Not every rule was checked"],
  message: [
    "The search reached its budget, because very many rules begin with the same words or with a wildcard.",
  ],
};

/** A rule that does nothing gets one finding, since the rest would be beside the point. */
function findInRule(rule: Rule, survey: Survey, inAuto: Decide): (Finding | undefined)[] {
  if (!rule.isInForce && rule.parsed.kind !== "dead") return [];
  const useless =
    findUnknownTool(rule, survey) ??
    findDead(rule, survey) ??
    findLeftover(rule, survey) ??
    findRelativeAnchor(rule, survey) ??
    findMisread(rule, survey) ??
    findShadowed(rule, survey) ??
    findShadowedPath(rule, survey) ??
    findRedundant(rule, survey) ??
    findPowerless(rule, survey);
  // A search that was cut short may have missed the rule that makes this one matter.
  if (survey.budget.isSpent) return [];
  if (useless) return [useless];
  return [
    findTooBroad(rule, survey),
    findSuspended(rule, survey, inAuto),
    findBypassable(rule, survey),
    findPartlyShadowed(rule, survey),
  ];
}

/** As plain data, with an example that names its mode only where the policy's own mode decides otherwise. */
function finish(finding: Finding, decide: Decide): Finding {
  const { rule, example, fix } = finding;
  const isLocked = fix !== undefined && touchesManaged(fix.steps);
  const isSameHere = example && decide(example.call).outcome.decision === example.decision;
  return {
    ...finding,
    rule: rule && placed(rule),
    example: example && { ...example, mode: isSameHere ? undefined : (example.mode ?? "default") },
    ...(isLocked && { fix: undefined, isClutter: false }),
  };
}

/** A template often yields a spare rule or two, and removing those would only break the family up. */
function familyMembership(policy: ClaudePolicy): (rule: PlacedRule) => boolean {
  const keyOf = ({ source, list, index }: Pick<PlacedRule, "source" | "list" | "index">): string =>
    `${source} ${list} ${index}`;
  const members = new Set(intactFamilies(policy).flatMap(({ addresses }) => addresses.map(keyOf)));
  return (rule) => members.has(keyOf(rule));
}

function findInClaude(policy: ClaudePolicy): Finding[] {
  // Rules are judged where they alone decide: in default mode, trusted, and with no hook's answer assumed.
  const { home, cwd, session, flagFile } = policy.context;
  const survey = surveyOf({ ...policy, context: { home, cwd, session, flagFile, mode: "default" } });
  const inAuto = deciderFor({ ...policy, context: { ...survey.policy.context, mode: "auto" } });
  const findings = [
    ...survey.compiled.files.flatMap((file) => findInFile(file, survey)),
    ...survey.rules.map((rule) => findCredential(rule, survey)),
    ...policy.exceptions.flatMap((exception) => findInException(exception, survey)),
    ...survey.rules.flatMap((rule) => (survey.budget.isSpent ? [] : findInRule(rule, survey, inAuto))),
    survey.budget.isSpent ? CUT_SHORT : undefined,
  ];
  const asChosen = deciderFor(policy);
  const isInFamily = familyMembership(policy);
  return findings
    .filter((finding) => finding !== undefined)
    .filter(({ code, rule }) => !(code === "redundant" && rule && isInFamily(rule)))
    .map((finding) => finish(finding, asChosen));
}

/** What is wrong with a policy, ranked and grouped. */
export function findingsOf(policy: Policy): FindingGroup[] {
  return groupFindings(policy.kind === "claude" ? findInClaude(policy) : findInHarness(policy));
}
