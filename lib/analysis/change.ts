import { SOURCES, type Source } from "../engines/claude/context";
import type { Exception } from "../engines/claude/exceptions";
import type { HarnessList } from "../engines/harness/config";
import {
  addException,
  addRules,
  removeException,
  removeRules,
  setDefaultMode,
  setSettingsText,
} from "../policy/edits";
import { addFamily } from "../policy/families";
import type { ClaudePolicy, HarnessPolicy, Policy } from "../policy/policy";
import { expandTemplate, quoteTemplate } from "../policy/template";
import { RULE_LISTS, type RuleList, type RuleRef } from "../trace/trace";

/** A rule that is in a policy. For a harness policy, its source is the name of its list. */
export interface PlacedRule extends RuleRef {
  readonly index: number;
}

/** An edit as plain data, so that it can be shown, sent from a worker and applied later. */
export type Step =
  | { readonly kind: "remove"; readonly rule: PlacedRule }
  | { readonly kind: "add"; readonly source: string; readonly list: RuleList; readonly template: string }
  | { readonly kind: "add-exception" | "remove-exception"; readonly exception: Exception }
  | { readonly kind: "remove-mode"; readonly source: Source }
  | { readonly kind: "rewrite"; readonly source: Source; readonly text: string };

export interface Change {
  /** A few words in the imperative: "Remove the rule". */
  readonly title: string;
  readonly steps: readonly Step[];
}

/** Without whatever else the object carries. */
export function placed({ text, list, source, place, index }: PlacedRule): PlacedRule {
  return { text, list, source, place, index };
}

export function removing(rule: PlacedRule): Step {
  return { kind: "remove", rule: placed(rule) };
}

export function adding(source: string, list: RuleList, rule: string): Step {
  return { kind: "add", source, list, template: quoteTemplate(rule) };
}

/** Only an administrator can make such a change. */
export function touchesManaged(steps: readonly Step[]): boolean {
  return steps.some(
    (step) => ("rule" in step ? step.rule.source : "source" in step && step.source) === "managed",
  );
}

function removedBy(steps: readonly Step[]): PlacedRule[] {
  return steps.flatMap((step) => (step.kind === "remove" ? step.rule : []));
}

function applyOther(policy: ClaudePolicy, step: Step): ClaudePolicy {
  if (step.kind === "add-exception") return addException(policy, step.exception);
  if (step.kind === "remove-exception") return removeException(policy, step.exception);
  if (step.kind === "remove-mode") return setDefaultMode(policy, step.source, undefined);
  return step.kind === "rewrite" ? setSettingsText(policy, step.source, step.text) : policy;
}

/** Each list is edited once, however many rules change, since an edit reads the whole file. */
function applyToClaude(policy: ClaudePolicy, steps: readonly Step[]): ClaudePolicy {
  const removed = removedBy(steps).map((rule) => ({ ...rule, source: rule.source as Source }));
  let next = steps.reduce(applyOther, removed.length > 0 ? removeRules(policy, removed) : policy);
  for (const at of SOURCES.flatMap((source) => RULE_LISTS.map((list) => ({ source, list })))) {
    const isHere = ({ source, list }: Pick<RuleRef, "source" | "list">): boolean =>
      source === at.source && list === at.list;
    const templates = steps.flatMap((step) => (step.kind === "add" && isHere(step) ? step.template : []));
    if (templates.length === 0) continue;
    // New rules stand where the first rule that they replace stood.
    const [index] = removed
      .filter(isHere)
      .map((rule) => rule.index)
      .sort((a, b) => a - b);
    next = addRules(next, { ...at, index }, templates.flatMap(expandTemplate));
    for (const template of templates.filter((one) => expandTemplate(one).length > 1))
      next = addFamily(next, { ...at, template });
  }
  return next;
}

function applyToHarness(policy: HarnessPolicy, steps: readonly Step[]): HarnessPolicy {
  const edited = (list: HarnessList): string[] => {
    const gone = new Set(removedBy(steps).flatMap(({ source, index }) => (source === list ? index : [])));
    return [
      ...policy.harness[list].filter((_, index) => !gone.has(index)),
      ...steps.flatMap((step) =>
        step.kind === "add" && step.source === list ? expandTemplate(step.template) : [],
      ),
    ];
  };
  const lists = {
    dangerousPatterns: edited("dangerousPatterns"),
    safeCommands: edited("safeCommands"),
    allowlist: edited("allowlist"),
  };
  return { ...policy, harness: { ...policy.harness, ...lists } };
}

/** The indexes of removed rules are those in `policy`, wherever the steps stand in the list. */
export function applySteps<Kind extends Policy>(policy: Kind, steps: readonly Step[]): Kind {
  return (policy.kind === "claude" ? applyToClaude(policy, steps) : applyToHarness(policy, steps)) as Kind;
}
