import { isJsonObject, parseJson, type JsonPath } from "../../../policy/json";
import { editJsonArray, setJsonValue } from "../../../policy/json-edit";
import { InputError } from "../../../trace/input-error";
import { RULE_LISTS } from "../../../trace/trace";
import type { ExportedSettings, HookEvent } from "../../engine";
import { isEarlierInstall } from "./hook";

function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** The file's hooks stay, but for an earlier install of ours. */
function mergeHooks(
  text: string,
  path: JsonPath,
  old: readonly unknown[],
  incoming: readonly unknown[],
  ours: unknown,
): string {
  const added = incoming.filter((group) => !old.some((other) => isSame(group, other)));
  const isReplaced = (index: number): boolean =>
    !incoming.some((group) => isSame(group, old[index])) && isEarlierInstall(old[index], ours);
  return editJsonArray(text, path, (items) => [
    ...items.filter((_, index) => !isReplaced(index)),
    ...added.map((value) => ({ value })),
  ]);
}

function mergeAt(text: string, path: JsonPath, old: unknown, incoming: unknown, hook?: HookEvent): string {
  if (isSame(old, incoming)) return text;
  if (isJsonObject(old) && isJsonObject(incoming)) {
    // A rule list that the policy lacks goes too, or the file would not decide as the policy does.
    const keys = new Set([...Object.keys(incoming), ...(isSame(path, ["permissions"]) ? RULE_LISTS : [])]);
    return [...keys].reduce(
      (merged, key) => mergeAt(merged, [...path, key], old[key], incoming[key], hook),
      text,
    );
  }
  if (Array.isArray(old) && Array.isArray(incoming) && path[0] === "hooks")
    // An export puts its own hook last.
    return mergeHooks(text, path, old, incoming, path[1] === hook ? incoming.at(-1) : undefined);
  // Rules are ours to replace. Anything else of another shape may be the user's work.
  if (
    old !== undefined &&
    typeof incoming === "object" &&
    typeof old !== "object" &&
    path[0] !== "permissions"
  )
    throw new InputError(`"${path.join(".")}" in the settings file has the wrong type. Correct it first.`);
  return setJsonValue(text, path, incoming);
}

/** A settings file with exported settings put into it. Its other keys, its hooks and its layout stay. */
export function mergeSettings(
  current: string,
  { text: exported, hook }: ExportedSettings,
  subject: string,
): string {
  if (current.trim() === "") return exported;
  const old = parseJson(current, subject);
  if (!isJsonObject(old))
    throw new InputError(`${subject} does not hold a JSON object, so it is not a settings file.`);
  return mergeAt(current, [], old, parseJson(exported, "The exported settings"), hook);
}

/** The settings that can hold the agent back. */
const GUARDING_KEY = /^(permissions|sandbox|disable|denied|allowManaged)/;
/** Losing an entry of these only makes the agent ask more. */
const GRANTING_KEYS = ["permissions.allow", "permissions.additionalDirectories"];

function lostAt(path: JsonPath, old: unknown, merged: unknown): string[] {
  const key = path.join(".");
  if (isSame(old, merged) || GRANTING_KEYS.includes(key)) return [];
  if (isJsonObject(old))
    return Object.keys(old).flatMap((name) =>
      lostAt([...path, name], old[name], isJsonObject(merged) ? merged[name] : undefined),
    );
  if (!GUARDING_KEY.test(key)) return [];
  const kept = new Set([merged].flat().map((value) => JSON.stringify(value)));
  return [old]
    .flat()
    .map((value) => JSON.stringify(value))
    .filter((value) => !kept.has(value))
    .map((value) => `${key}: ${value}`);
}

/** The deny and ask rules, and other such settings, that a file holds and its merged text does not. */
export function guardsLost(current: string, merged: string, subject: string): string[] {
  return current.trim() === "" ? [] : lostAt([], parseJson(current, subject), parseJson(merged, subject));
}
