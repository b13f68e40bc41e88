import { dequal } from "dequal/lite";
import * as z from "zod/mini";
import { parseJsonObject, valueAt } from "../../../../policy/json";
import { jsonChanges, keysTouched, type JsonChange } from "../../../../policy/json-changes";
import type { Sentence } from "../../../../trace/sentence";
import type { ClaudePolicy } from "../../policy";
import { allFilesOf, nameOf, textOf, type SettingsText } from "../../settings/all-files";
import { HOOKS_LEFT_OUT, readSettings } from "../../settings/settings";

// A key can start a program, send the conversation elsewhere or open the sandbox, and new ones come with each
// release. So a proof has to know every key that changed, and not just find no harm in it.

/** What the rest of the comparison reasons about. */
const COMPARED_ELSEWHERE = /^permissions\.(allow|ask|deny|defaultMode|additionalDirectories)$/;

/** Keys that bear on nothing that runs, with the values that are known not to make Claude Code drop the file. */
const HARMLESS = new Map<string, z.ZodMiniType>([
  ...["$schema", "model", "outputStyle", "language", "attribution.commit", "attribution.pr"].map(
    (key) => [key, z.string()] as const,
  ),
  ...["includeCoAuthoredBy", "alwaysThinkingEnabled"].map((key) => [key, z.boolean()] as const),
  ["cleanupPeriodDays", z.int().check(z.positive())],
]);

/** The innermost keys that differ. Even a new, empty object can be a wrong value, for which Claude Code drops the file. */
function changedKeys(was: unknown, is: unknown): JsonChange[] {
  const isEmpty = (value: unknown): boolean => value === undefined || dequal(value, {});
  const paths = new Map(
    jsonChanges(was, is)
      .flatMap(keysTouched)
      .map((path) => [JSON.stringify(path), path]),
  );
  return [...paths.values()]
    .map((path) => ({ path, before: valueAt(was, path), after: valueAt(is, path) }))
    .filter(
      ({ path, before, after }) =>
        !isEmpty(before) || !(after === undefined || (path.join() === "permissions" && isEmpty(after))),
    );
}

function isUnderstood({ path, before, after }: JsonChange, compared = COMPARED_ELSEWHERE): boolean {
  // `"permissions.allow"` as one key is not the list of rules.
  if (path.some((key) => key.includes("."))) return false;
  const harmless = HARMLESS.get(path.join("."));
  const isHarmless = (value: unknown): boolean =>
    value === undefined || harmless?.safeParse(value).success === true;
  return compared.test(path.join(".")) || [before, after].every(isHarmless);
}

const RULE_LIST = /^permissions\.(allow|ask|deny)$/;

/** What a reviewer has to see besides the rules: each key that differs, and is not known to be harmless. */
export function changesToReview(was: unknown, is: unknown): JsonChange[] {
  return changedKeys(was, is).filter((change) => !isUnderstood(change, RULE_LIST));
}

/** A change that is not reasoned about, and why that leaves a doubt. */
export type Doubt = readonly [subject: Sentence, why: string, keys?: readonly string[]];

function doubtAbout([key, ...below]: readonly string[]): Doubt {
  if (key === "hooks" || key === HOOKS_LEFT_OUT)
    return [[key === "hooks" && below[0] ? `The ${below[0]} hook` : "A hook"], "hooks are never run here"];
  return [
    ["The setting ", { code: [key, ...below].join(".") }],
    "it is not known to be harmless",
    [key ?? "", ...below],
  ];
}

function doubtsIn(file: SettingsText, before: ClaudePolicy, after: ClaudePolicy): Doubt[] {
  const [was, is] = [textOf(before, file), textOf(after, file)];
  if (was === is) return [];
  if ([was, is].some((text) => readSettings(text, file.source).status !== "loaded"))
    return [
      [
        [`The ${file.source} settings file${file.path ? ` ${file.path}` : ""}`],
        "Claude Code cannot load one version of it, so nothing in that one counts",
      ],
    ];
  return changedKeys(parseJsonObject(was, "It"), parseJsonObject(is, "It"))
    .filter((change) => !isUnderstood(change))
    .map(({ path }) => doubtAbout(path));
}

/** Every change to the files, besides the rules, the mode and the directories, that is not known to be harmless. */
export function doubtsAboutKeys(before: ClaudePolicy, after: ClaudePolicy): Doubt[] {
  const files = new Map([after, before].flatMap(allFilesOf).map((file) => [nameOf(file), file]));
  return [...files.values()].flatMap((file) => doubtsIn(file, before, after));
}
