import { adding, removing, type Change, type Edit, type PlacedRule } from "../../policy/edit";
import type { JsonAddress } from "../../policy/json-place";
import type { TextPlace } from "../../policy/json-tree";
import type { Call } from "../../trace/call";
import type { Decision } from "../../trace/decision";
import { plainText, type Sentence } from "../../trace/sentence";
import type { Trace } from "../../trace/trace";

export const SEVERITIES = ["error", "warning", "info"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** Among findings of one severity, the earlier code matters more. */
const CODES = [
  "file-dropped",
  "not-modelled",
  "invalid-row",
  "cut-short",
  "credential",
  "shadowed",
  "ignored-setting",
  "ignored-mode",
  "dead-hook",
  "missing-script",
  "relative-anchor",
  "windows-path",
  "bypassable",
  "too-broad",
  "loose-sandbox",
  "never-fires",
  "unknown-tool",
  "misread-pattern",
  "idle-exception",
  "loose-exception",
  "partly-shadowed",
  "auto-suspended",
  "cannot-approve",
  "leftover",
  "redundant",
  "repeated",
] as const;
export type FindingCode = (typeof CODES)[number];

/** A call, with the decision that the engine gave it. */
export interface Example {
  readonly call: Call;
  readonly decision: Decision;
  /** Set when it was judged in another mode than the policy's. */
  readonly mode?: string;
}

/** A place in a settings file: a line, or something to look for. */
export interface SettingPlace {
  readonly source: string;
  /** Set for a further file of its source. */
  readonly file?: string;
  readonly at: Pick<TextPlace, "line" | "column"> | JsonAddress;
}

export interface Finding {
  readonly code: FindingCode;
  readonly severity: Severity;
  /** Findings with the same heading are shown together. */
  readonly heading: Sentence;
  readonly rule?: PlacedRule;
  /** Where it is, if that is not a rule. */
  readonly setting?: SettingPlace;
  readonly message: Sentence;
  readonly example?: Example;
  readonly fix?: Change;
  /** A milder one, which may turn out to have no edits once it has been through the gate. */
  readonly otherFix?: Change;
  /** One change that mends every finding with this heading. */
  readonly groupFix?: Change;
  /** Removing the rule provably changes no decision, in any mode. */
  readonly isClutter?: boolean;
}

export interface FindingGroup extends Pick<Finding, "code" | "severity" | "heading"> {
  readonly findings: readonly Finding[];
}

export function exampleOf(trace: Trace | undefined): Example | undefined {
  return trace && { call: trace.call, decision: trace.outcome.decision };
}

export function removalOf(rule: PlacedRule): Change {
  return { title: "Remove the rule", edits: [removing(rule)] };
}

export function replacementOf(rule: PlacedRule, text: string): Change {
  return { title: "Correct the rule", edits: [removing(rule), adding(rule.source, rule.list, text)] };
}

/** The most serious group first, and of two alike the larger. */
export function groupFindings(findings: readonly Finding[]): FindingGroup[] {
  const groups = new Map<string, FindingGroup & { findings: Finding[] }>();
  for (const finding of findings) {
    const { code, severity, heading } = finding;
    const key = [code, severity, plainText(heading)].join();
    const group = groups.get(key) ?? { code, severity, heading, findings: [] };
    groups.set(key, group);
    group.findings.push(finding);
  }
  return [...groups.values()].sort(
    (one, other) =>
      SEVERITIES.indexOf(one.severity) - SEVERITIES.indexOf(other.severity) ||
      CODES.indexOf(one.code) - CODES.indexOf(other.code) ||
      other.findings.length - one.findings.length,
  );
}

/** Removes each rule whose removal provably changes no decision. */
export function cleanUpEdits(groups: readonly FindingGroup[]): Edit[] {
  return groups
    .flatMap(({ findings }) => findings)
    .flatMap(({ rule, isClutter }) => (rule && isClutter ? removing(rule) : []));
}
