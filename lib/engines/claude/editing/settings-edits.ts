import { editJsonArray, setJsonValue, type Item } from "../../../policy/json-edit";
import { InputError } from "../../../trace/input-error";
import { RULE_LISTS, type RuleList } from "../../../trace/trace";
import { SOURCES, type Mode, type Source } from "../context";
import type { Exception } from "../exceptions";
import type { ClaudePolicy } from "../policy";
import { compiledFor, entriesIn, settingsFileOf } from "../read-policy";
import { setSettingsText } from "./settings-text";

// Each edit returns a new policy, and throws an `InputError` when the file's JSON is broken or a limit is passed.

export interface ListAddress {
  readonly source: Source;
  readonly list: RuleList;
}

export interface RuleAddress extends ListAddress {
  /** The position in the JSON array. */
  readonly index: number;
}

/** Removes a source for good, with its families. */
export function removeSource(policy: ClaudePolicy, source: Source): ClaudePolicy {
  const families = policy.families.filter((family) => family.source !== source);
  return { ...setSettingsText(policy, source, undefined), families };
}

function editText(policy: ClaudePolicy, source: Source, edit: (text: string) => string): ClaudePolicy {
  const text = policy.settings[source] ?? "";
  const edited = edit(text);
  return edited === text ? policy : setSettingsText(policy, source, edited);
}

function editList(
  policy: ClaudePolicy,
  { source, list }: ListAddress,
  edit: (items: readonly Item[]) => readonly Item[],
): ClaudePolicy {
  return editText(policy, source, (text) => editJsonArray(text, ["permissions", list], edit));
}

/** Adds the rules that the list lacks, before `index` or else at the end. */
export function addRules(
  policy: ClaudePolicy,
  to: ListAddress & { readonly index?: number },
  rules: readonly string[],
): ClaudePolicy {
  const present = new Set(entriesIn(policy, to).map(({ text }) => text));
  const added = [...new Set(rules)].filter((rule) => !present.has(rule)).map((value) => ({ value }));
  if (added.length === 0) return policy;
  return editList(policy, to, (items) => items.toSpliced(to.index ?? items.length, 0, ...added));
}

function textsAt(policy: ClaudePolicy, addresses: readonly RuleAddress[]): (string | undefined)[] {
  const keyOf = ({ source, list, index }: RuleAddress): string => `${source} ${list} ${index}`;
  const texts = new Map(
    SOURCES.flatMap((source) =>
      settingsFileOf(policy, source).rules.map((entry) => [keyOf({ ...entry, source }), entry.text] as const),
    ),
  );
  return addresses.map((at) => texts.get(keyOf(at)));
}

function rulesAt(policy: ClaudePolicy, addresses: readonly RuleAddress[]): string[] {
  return textsAt(policy, addresses).map((rule) => {
    if (rule === undefined) throw new InputError("That rule is no longer in the settings.");
    return rule;
  });
}

/** Drops the exceptions of rules that are gone, unless an ask rule with the same text is left. */
export function dropExceptionsOf(policy: ClaudePolicy, gone: readonly string[]): ClaudePolicy {
  if (policy.exceptions.length === 0) return policy;
  const orphaned = new Set(gone);
  for (const { ref } of compiledFor(policy).rules) if (ref.list === "ask") orphaned.delete(ref.text);
  return { ...policy, exceptions: policy.exceptions.filter(({ ask }) => !orphaned.has(ask)) };
}

/** Gives a rewritten rule the exceptions of its old text. */
export function carryExceptions(policy: ClaudePolicy, old: string, rule: string): ClaudePolicy {
  if (old === rule) return policy;
  const carried = policy.exceptions.filter(({ ask }) => ask === old);
  const withBoth = carried.reduce((next, { except }) => addException(next, { ask: rule, except }), policy);
  return dropExceptionsOf(withBoth, [old]);
}

/** Rewrites one rule in place. An ask rule keeps its exceptions. */
export function changeRule(policy: ClaudePolicy, at: RuleAddress, rule: string): ClaudePolicy {
  const [old = rule] = rulesAt(policy, [at]);
  if (old === rule) return policy;
  const changed = editList(policy, at, (items) => items.with(at.index, { value: rule }));
  return at.list === "ask" ? carryExceptions(changed, old, rule) : changed;
}

function indexesIn(addresses: readonly RuleAddress[], { source, list }: ListAddress): Set<number> {
  return new Set(addresses.filter((at) => at.source === source && at.list === list).map((at) => at.index));
}

/** Takes rules out of their lists, and leaves their exceptions. */
export function takeOut(policy: ClaudePolicy, addresses: readonly RuleAddress[]): ClaudePolicy {
  return SOURCES.flatMap((source) => RULE_LISTS.map((list) => ({ source, list }))).reduce((next, from) => {
    const gone = indexesIn(addresses, from);
    return gone.size === 0 ? next : editList(next, from, (items) => items.filter((_, i) => !gone.has(i)));
  }, policy);
}

/** Removes rules from any lists and sources at once, with the exceptions that hung on them. */
export function removeRules(policy: ClaudePolicy, addresses: readonly RuleAddress[]): ClaudePolicy {
  return dropExceptionsOf(
    takeOut(policy, addresses),
    textsAt(policy, addresses).filter((text) => text !== undefined),
  );
}

/**
 * Moves rules to a list: before the rule that is at `to.index` now, or else to the end.
 * The exceptions of a rule that leaves the ask list do nothing until it is back.
 */
export function moveRules(
  policy: ClaudePolicy,
  addresses: readonly RuleAddress[],
  to: ListAddress & { readonly index?: number },
): ClaudePolicy {
  const rules = rulesAt(policy, addresses);
  const before = to.index ?? Infinity;
  const index = before - [...indexesIn(addresses, to)].filter((moved) => moved < before).length;
  return addRules(takeOut(policy, addresses), { ...to, index }, rules);
}

/** Sets the value that these keys lead to. `undefined` removes it. */
export function setSetting(
  policy: ClaudePolicy,
  source: Source,
  path: readonly string[],
  value: string | boolean | undefined,
): ClaudePolicy {
  return editText(policy, source, (text) => setJsonValue(text, [...path], value));
}

export function setDefaultMode(policy: ClaudePolicy, source: Source, mode: Mode | undefined): ClaudePolicy {
  return setSetting(policy, source, ["permissions", "defaultMode"], mode);
}

export function addToSetting(
  policy: ClaudePolicy,
  source: Source,
  path: readonly string[],
  value: string,
): ClaudePolicy {
  return editText(policy, source, (text) =>
    editJsonArray(text, [...path], (items) =>
      items.some((item) => item.value === value) ? items : [...items, { value }],
    ),
  );
}

export function removeFromSetting(
  policy: ClaudePolicy,
  source: Source,
  path: readonly string[],
  value: string,
): ClaudePolicy {
  return editText(policy, source, (text) =>
    editJsonArray(text, [...path], (items) => items.filter((item) => item.value !== value)),
  );
}

function isSameException(one: Exception, other: Exception): boolean {
  return one.ask === other.ask && one.except === other.except;
}

export function addException(policy: ClaudePolicy, exception: Exception): ClaudePolicy {
  if (policy.exceptions.some((other) => isSameException(other, exception))) return policy;
  return { ...policy, exceptions: [...policy.exceptions, exception] };
}

export function removeException(policy: ClaudePolicy, exception: Exception): ClaudePolicy {
  return { ...policy, exceptions: policy.exceptions.filter((other) => !isSameException(other, exception)) };
}
