import { expandTemplate } from "../../../policy/template";
import { InputError } from "../../../trace/input-error";
import { remembered } from "../../../trace/remembered";
import type { ClaudePolicy, Family } from "../policy";
import { entriesIn } from "../read-policy";
import { addRules, takeOut, type ListAddress, type RuleAddress } from "./settings-edits";

export interface PlacedFamily {
  readonly family: Family;
  /** Where each of its rules stands. */
  readonly addresses: readonly RuleAddress[];
}

export function isSameList(one: ListAddress, other: ListAddress): boolean {
  return one.source === other.source && one.list === other.list;
}

function isSameFamily(one: Family, other: Family): boolean {
  return isSameList(one, other) && one.template === other.template;
}

const expanded = new WeakMap<Family, readonly string[]>();

/** Absent for a template that cannot be read. */
function rulesOf(family: Family): readonly string[] | undefined {
  try {
    return remembered(expanded, family, () => expandTemplate(family.template));
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function place(policy: ClaudePolicy, family: Family): PlacedFamily[] {
  if (!rulesOf(family)) return [];
  const rules = new Set(rulesOf(family));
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

function intactIn(policy: ClaudePolicy, at: ListAddress): Family[] {
  const present = new Set(entriesIn(policy, at).map(({ text }) => text));
  return policy.families.filter(
    (family) => isSameList(family, at) && rulesOf(family)?.every((rule) => present.has(rule)),
  );
}

/** The rules that a list holds in their own right, and not just for a family. */
function ownRulesIn(policy: ClaudePolicy, at: ListAddress): Set<string> {
  const families = intactIn(policy, at);
  const own = new Set(entriesIn(policy, at).map(({ text }) => text));
  for (const rule of families.flatMap((family) => rulesOf(family) ?? [])) own.delete(rule);
  return new Set([...own, ...families.flatMap(({ ownRules = [] }) => ownRules)]);
}

/** Notes in each family of the list which of these rules are there in their own right too. */
export function markAsOwn(policy: ClaudePolicy, at: ListAddress, rules: ReadonlySet<string>): ClaudePolicy {
  const intact = intactIn(policy, at);
  const families = policy.families.map((family) => {
    if (!intact.includes(family)) return family;
    const isOwn = (rule: string): boolean => rules.has(rule) || family.ownRules?.includes(rule) === true;
    const ownRules = (rulesOf(family) ?? []).filter(isOwn);
    return ownRules.length > 0 ? { ...family, ownRules } : family;
  });
  return { ...policy, families };
}

function forget(policy: ClaudePolicy, family: Family): ClaudePolicy {
  return { ...policy, families: policy.families.filter((other) => !isSameFamily(other, family)) };
}

/** Keeps the family's rules, as plain ones. */
export function ungroupFamily(policy: ClaudePolicy, family: Family): ClaudePolicy {
  return markAsOwn(forget(policy, family), family, new Set(expandTemplate(family.template)));
}

/** Adds the templates' rules, before `index` or else at the end. A template of one rule is just that rule. */
export function addTemplates(
  policy: ClaudePolicy,
  to: ListAddress & { readonly index?: number },
  templates: readonly string[],
): ClaudePolicy {
  const { source, list } = to;
  const own = ownRulesIn(policy, to);
  const intact = intactIn(policy, to);
  let next = addRules(policy, to, templates.flatMap(expandTemplate));
  for (const template of templates) {
    const [first = "", ...others] = expandTemplate(template);
    const family = { source, list, template };
    if (others.length === 0) own.add(first);
    else if (!intact.some((other) => isSameFamily(other, family)))
      next = { ...next, families: [...forget(next, family).families, family] };
  }
  return markAsOwn(next, to, own);
}

export function addFamily(policy: ClaudePolicy, family: Family, index?: number): ClaudePolicy {
  return addTemplates(policy, { source: family.source, list: family.list, index }, [family.template]);
}

/** Takes out the family's rules, but for those that the list holds in their own right or for another family. */
export function removeFamily(policy: ClaudePolicy, family: Family): ClaudePolicy {
  const rest = forget(policy, family);
  const shared = intactIn(rest, family).flatMap(({ template }) => expandTemplate(template));
  const own = ownRulesIn(policy, family);
  const spared = new Set([...own, ...shared]);
  const gone = new Set(expandTemplate(family.template).filter((rule) => !spared.has(rule)));
  // Of a rule that is written twice, the family stands for the first.
  const addresses = entriesIn(policy, family).flatMap(({ text, index }) =>
    gone.delete(text) ? [{ source: family.source, list: family.list, index }] : [],
  );
  return markAsOwn(takeOut(rest, addresses), family, own);
}

/** Rewrites a family where it stands. Rules that both templates stand for keep their lines. */
export function changeFamily(policy: ClaudePolicy, family: Family, template: string): ClaudePolicy {
  if (template === family.template) return policy;
  const last = place(policy, family)[0]?.addresses.at(-1);
  return removeFamily(addFamily(policy, { ...family, template }, last && last.index + 1), family);
}
