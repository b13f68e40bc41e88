import { getNodeValue } from "jsonc-parser";
import * as z from "zod/mini";
import { parseWithFaults } from "../../../../policy/json-tree";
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

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The paths at which two JSON values differ. The order of an object's keys does not count. */
function changedPaths(was: unknown, is: unknown, path: readonly string[]): Change[] {
  if (was === is) return [];
  if (Array.isArray(was) && Array.isArray(is)) {
    const isSame =
      was.length === is.length && was.every((item, at) => changedPaths(item, is[at], path).length === 0);
    return isSame ? [] : [{ path, values: [was, is] }];
  }
  const [old, now] = [was ?? {}, is ?? {}];
  if (was === null || is === null || !isObject(old) || !isObject(now)) return [{ path, values: [was, is] }];
  const keys = new Set([...Object.keys(old), ...Object.keys(now)]);
  const below = [...keys].flatMap((key) => changedPaths(old[key], now[key], [...path, key]));
  // Even an empty object can be a wrong value, for which Claude Code drops the file.
  const isNewAndEmpty =
    was === undefined && keys.size === 0 && path.length > 0 && path.join() !== "permissions";
  return isNewAndEmpty ? [{ path, values: [was, is] }] : below;
}

interface Change {
  readonly path: readonly string[];
  readonly values: readonly [was: unknown, is: unknown];
}

function isUnderstood({ path, values }: Change): boolean {
  // `"permissions.allow"` as one key is not the list of rules.
  if (path.some((key) => key.includes("."))) return false;
  const harmless = HARMLESS.get(path.join("."));
  const isHarmless = (value: unknown): boolean =>
    value === undefined || harmless?.safeParse(value).success === true;
  return COMPARED_ELSEWHERE.test(path.join(".")) || values.every(isHarmless);
}

function valueOf(text: string): unknown {
  const { root } = parseWithFaults(text);
  return root && getNodeValue(root);
}

/** A change that is not reasoned about, and why that leaves a doubt. */
export type Doubt = readonly [subject: Sentence, why: string];

function doubtAbout([key, ...below]: readonly string[]): Doubt {
  if (key === "hooks" || key === HOOKS_LEFT_OUT)
    return [[key === "hooks" && below[0] ? `The ${below[0]} hook` : "A hook"], "hooks are never run here"];
  return [["The setting ", { code: [key, ...below].join(".") }], "it is not known to be harmless"];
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
  return changedPaths(valueOf(was), valueOf(is), [])
    .filter((change) => !isUnderstood(change))
    .map(({ path }) => doubtAbout(path));
}

/** Every change to the files, besides the rules, the mode and the directories, that is not known to be harmless. */
export function doubtsAboutKeys(before: ClaudePolicy, after: ClaudePolicy): Doubt[] {
  const files = new Map([after, before].flatMap(allFilesOf).map((file) => [nameOf(file), file]));
  return [...files.values()].flatMap((file) => doubtsIn(file, before, after));
}
