import { expandTemplate } from "../../../policy/template";
import { InputError } from "../../../trace/input-error";
import type { ClaudePolicy, Family } from "../policy";
import { entriesIn } from "../read-policy";
import { addRules, removeRules, type RuleAddress } from "./settings-edits";

export interface PlacedFamily {
  readonly family: Family;
  /** Where each of its rules stands. */
  readonly addresses: readonly RuleAddress[];
}

function isSameFamily(one: Family, other: Family): boolean {
  return one.source === other.source && one.list === other.list && one.template === other.template;
}

function place(policy: ClaudePolicy, family: Family): PlacedFamily[] {
  let rules: Set<string>;
  try {
    rules = new Set(expandTemplate(family.template));
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
  const { source, list } = family;
  const addresses = entriesIn(policy, family).flatMap(({ text, index }) =>
    rules.delete(text) ? [{ source, list, index }] : [],
  );
  return rules.size === 0 ? [{ family, addresses }] : [];
}

/**
 * The families whose rules are all in the settings text. The text is the truth: once a rule of
 * a family is changed there, the others are plain rules, until that change is undone.
 */
export function intactFamilies(policy: ClaudePolicy): PlacedFamily[] {
  return policy.families.flatMap((family) => place(policy, family));
}

/** Keeps the family's rules, as plain ones. */
export function ungroupFamily(policy: ClaudePolicy, family: Family): ClaudePolicy {
  return { ...policy, families: policy.families.filter((other) => !isSameFamily(other, family)) };
}

/** Adds the template's rules, before `index` or else at the end. A template of one rule is just that rule. */
export function addFamily(policy: ClaudePolicy, family: Family, index?: number): ClaudePolicy {
  const { source, list, template } = family;
  const rules = expandTemplate(template);
  const added = addRules(ungroupFamily(policy, family), { source, list, index }, rules);
  return rules.length < 2 ? added : { ...added, families: [...added.families, { source, list, template }] };
}

/** Removes the family's rules, but for those that another family stands for too. */
export function removeFamily(policy: ClaudePolicy, family: Family): ClaudePolicy {
  const rest = ungroupFamily(policy, family);
  const shared = new Set(
    intactFamilies(rest)
      .filter((other) => other.family.source === family.source && other.family.list === family.list)
      .flatMap(({ addresses }) => addresses.map(({ index }) => index)),
  );
  const own = place(policy, family).flatMap(({ addresses }) => addresses);
  return removeRules(
    rest,
    own.filter(({ index }) => !shared.has(index)),
  );
}

/** Rewrites a family where it stands. Rules that both templates stand for keep their lines. */
export function changeFamily(policy: ClaudePolicy, family: Family, template: string): ClaudePolicy {
  if (template === family.template) return policy;
  const last = place(policy, family)[0]?.addresses.at(-1);
  const changed = { ...family, template };
  // `removeFamily` spares the rules of other families, so the new template counts as one here, even if it
  // stands for one rule.
  const added = addFamily(policy, changed, last && last.index + 1);
  const removed = removeFamily({ ...added, families: [...added.families, changed] }, family);
  return { ...removed, families: ungroupFamily(added, family).families };
}
