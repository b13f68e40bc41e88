import type { Source } from "../claude/context";
import type { HarnessList } from "../harness/config";
import { addException, removeException, removeRules, setDefaultMode, setSettingsText } from "../policy/edits";
import { addFamily } from "../policy/families";
import type { ClaudePolicy, Exception, HarnessPolicy, Policy } from "../policy/policy";
import { expandTemplate, quoteTemplate } from "../policy/template";
import type { RuleList, RuleRef } from "../trace/trace";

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

function applyToClaude(policy: ClaudePolicy, steps: readonly Step[]): ClaudePolicy {
  const removed = removedBy(steps).map((rule) => ({ ...rule, source: rule.source as Source }));
  const apply = (next: ClaudePolicy, step: Step): ClaudePolicy => {
    switch (step.kind) {
      case "remove":
        return next;
      case "add": {
        // New rules stand where the rule that they replace stood.
        const replaced = removed.find(({ source, list }) => source === step.source && list === step.list);
        return addFamily(next, { ...step, source: step.source as Source }, replaced?.index);
      }
      case "add-exception":
        return addException(next, step.exception);
      case "remove-exception":
        return removeException(next, step.exception);
      case "remove-mode":
        return setDefaultMode(next, step.source, undefined);
      case "rewrite":
        return setSettingsText(next, step.source, step.text);
    }
  };
  return steps.reduce(apply, removed.length > 0 ? removeRules(policy, removed) : policy);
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
