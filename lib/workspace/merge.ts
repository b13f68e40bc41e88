import { parseJsonObject, valueAt, type JsonPath } from "../policy/json";
import { jsonChanges, withJsonChanges } from "../policy/json-changes";
import { editJsonArray } from "../policy/json-edit";
import { mapVersions, mergeJson, type Side, type Versions } from "../policy/json-merge";
import { InputError } from "../trace/input-error";
import { RULE_LISTS, type RuleList } from "../trace/trace";

/** Something that both sides changed, each in its own way. */
export interface Conflict {
  /** A key or a rule. Absent for the whole file. */
  readonly subject?: string;
  /** What each side did: "moved it to ask". */
  readonly mine: string;
  readonly theirs: string;
}

export interface Merged {
  readonly text: string | undefined;
  readonly conflicts: readonly Conflict[];
}

function rulesIn(settings: unknown, list: RuleList): unknown[] {
  const rules = valueAt(settings, ["permissions", list]);
  return Array.isArray(rules) ? rules : [];
}

/** What one side did to a rule, and the rules that this involves. */
interface Fate {
  readonly action: string;
  readonly rules: readonly unknown[];
}

/** By rule, for each that stands in other lists than it did. */
function fatesOfRules(base: unknown, edited: unknown): Map<unknown, Fate> {
  const listsOf = (settings: unknown): Map<unknown, RuleList[]> => {
    const lists = new Map<unknown, RuleList[]>();
    for (const list of RULE_LISTS)
      for (const rule of new Set(rulesIn(settings, list)))
        lists.set(rule, [...(lists.get(rule) ?? []), list]);
    return lists;
  };
  const [before, after] = [listsOf(base), listsOf(edited)];
  const fateOf = (rule: unknown): Fate => {
    const [list] = before.get(rule) ?? [];
    if (after.has(rule) || !list)
      return { action: `put it in ${after.get(rule)?.join(" and ")}`, rules: [rule] };
    const successor = rulesIn(edited, list)[rulesIn(base, list).indexOf(rule)];
    return successor === undefined || before.has(successor)
      ? { action: "removed it", rules: [rule] }
      : { action: `changed it to ${String(successor)}`, rules: [rule, successor] };
  };
  const moved = [...new Set([...before.keys(), ...after.keys()])].filter(
    (rule) => typeof rule === "string" && before.get(rule)?.join() !== after.get(rule)?.join(),
  );
  return new Map(moved.map((rule) => [rule, fateOf(rule)]));
}

/** The text with each of these rules in the lists where `winner` has it, and in no other. */
function placingAs(text: string, winner: unknown, rules: ReadonlySet<unknown>): string {
  return RULE_LISTS.reduce((edited, list) => {
    const wanted = rulesIn(winner, list).filter((rule) => rules.has(rule));
    return editJsonArray(edited, ["permissions", list], (items) => [
      ...items.filter(({ value }) => !rules.has(value) || wanted.includes(value)),
      ...wanted.filter((rule) => !items.some(({ value }) => value === rule)).map((value) => ({ value })),
    ]);
  }, text);
}

function mergeObjects(theirText: string, versions: Versions<unknown>, winner: Side): Merged {
  const conflicts: Conflict[] = [];
  const describe = (value: unknown): string =>
    value === undefined ? "removed it" : `set it to ${JSON.stringify(value)}`;
  const settle = (path: JsonPath, { mine, theirs }: Versions<unknown>): Side => {
    conflicts.push({ subject: path.join("."), mine: describe(mine), theirs: describe(theirs) });
    return winner;
  };
  const text = withJsonChanges(theirText, jsonChanges(versions.theirs, mergeJson(versions, settle)));
  if (conflicts.some(({ subject }) => /^permissions(\.(allow|ask|deny))?$/.test(subject ?? "")))
    return { text, conflicts };

  // Lists merge item by item. That would put a rule in two lists when each side has moved it to another.
  const theirFates = fatesOfRules(versions.base, versions.theirs);
  const disputed = new Set<unknown>();
  for (const [rule, mine] of fatesOfRules(versions.base, versions.mine)) {
    const theirs = theirFates.get(rule);
    if (!theirs || theirs.action === mine.action) continue;
    conflicts.push({ subject: String(rule), mine: mine.action, theirs: theirs.action });
    for (const each of [...mine.rules, ...theirs.rules]) disputed.add(each);
  }
  return { text: disputed.size > 0 ? placingAs(text, versions[winner], disputed) : text, conflicts };
}

function describeFile(text: string | undefined): string {
  try {
    parseJsonObject(text, "It");
    return text === undefined ? "removed it" : "edited it";
  } catch {
    return "left it as invalid JSON";
  }
}

/** Their text with my changes made in it. In each conflict, `winner` has its way. `undefined` is a missing file. */
export function mergeTexts(texts: Versions<string | undefined>, winner: Side): Merged {
  const { base, mine, theirs } = texts;
  if (mine === base || mine === theirs) return { text: theirs, conflicts: [] };
  if (theirs === base) return { text: mine, conflicts: [] };
  const wholeFile = {
    text: texts[winner],
    conflicts: [{ mine: describeFile(mine), theirs: describeFile(theirs) }],
  };
  if (theirs === undefined) return wholeFile;
  try {
    return mergeObjects(
      theirs,
      mapVersions(texts, (text) => parseJsonObject(text, "It")),
      winner,
    );
  } catch (error) {
    if (error instanceof InputError) return wholeFile;
    throw error;
  }
}
