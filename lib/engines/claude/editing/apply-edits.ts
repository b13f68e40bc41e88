import { removedBy, type Edit, type SettingEdit } from "../../../policy/edit";
import { InputError } from "../../../trace/input-error";
import type { JsonPath } from "../../../policy/json";
import { sentence } from "../../../trace/sentence";
import { RULE_LISTS, type RuleRef } from "../../../trace/trace";
import { SOURCES, type Source } from "../context";
import type { Exception } from "../exceptions";
import type { ClaudePolicy } from "../policy";
import { addTemplates } from "./families";
import {
  addException,
  addToSetting,
  dropExceptionsOf,
  removeException,
  setDefaultMode,
  setSetting,
  takeOut,
} from "./settings-edits";
import { setSettingsText } from "./settings-text";

type Detail =
  | { readonly action: "add-exception" | "remove-exception"; readonly exception: Exception }
  | { readonly action: "remove-mode"; readonly source: Source }
  | {
      readonly action: "set" | "add-to";
      readonly source: Source;
      readonly path: JsonPath;
      readonly value: string | boolean;
    }
  | { readonly action: "replace-text"; readonly source: Source; readonly text: string };

export function exceptionEdit(
  action: "add-exception" | "remove-exception",
  exception: Exception,
): SettingEdit<Detail> {
  const isAddition = action === "add-exception";
  const summary = `ask ${exception.ask}\nexcept ${exception.except}`;
  return { kind: "setting", detail: { action, exception }, summary, isAddition, needsHook: isAddition };
}

export function removingMode(source: Source): SettingEdit<Detail> {
  return {
    kind: "setting",
    detail: { action: "remove-mode", source },
    summary: "defaultMode",
    isAddition: false,
    source,
  };
}

/** Sets a key other than a list of rules, or adds to the list that it holds. */
export function settingEdit(
  action: "set" | "add-to",
  source: Source,
  key: string,
  value: string | boolean,
): SettingEdit<Detail> {
  const detail = { action, source, path: key.split("."), value };
  return { kind: "setting", detail, summary: `${key}: ${value}`, isAddition: true, source };
}

export function replacingText(source: Source, text: string): SettingEdit<Detail> {
  const detail = { action: "replace-text", source, text } as const;
  return {
    kind: "setting",
    detail,
    summary: `${source} settings, repaired`,
    isAddition: true,
    source,
    replacesFile: true,
  };
}

/** Only an administrator can change managed settings, and a further file of a source is never edited. */
export function touchesLockedFile(edits: readonly Edit[]): boolean {
  return edits.some((edit) =>
    edit.kind === "remove" ? edit.rule.source === "managed" || edit.rule.file : edit.source === "managed",
  );
}

function applySettingEdit(policy: ClaudePolicy, edit: Edit): ClaudePolicy {
  if (edit.kind !== "setting") return policy;
  const detail = edit.detail as Detail;
  switch (detail.action) {
    case "add-exception":
      return addException(policy, detail.exception);
    case "remove-exception":
      return removeException(policy, detail.exception);
    case "remove-mode":
      return setDefaultMode(policy, detail.source, undefined);
    case "set":
      return setSetting(policy, detail.source, detail.path, detail.value);
    case "add-to":
      return addToSetting(policy, detail.source, detail.path, String(detail.value));
    case "replace-text":
      return setSettingsText(policy, detail.source, detail.text);
  }
}

/** Each list is edited once, however many rules change, since an edit reads the whole file. */
export function applyClaudeEdits(policy: ClaudePolicy, edits: readonly Edit[]): ClaudePolicy {
  const removed = removedBy(edits).map((rule) => ({ ...rule, source: rule.source as Source }));
  // Its index would name another rule in the source's own file.
  const elsewhere = removed.find(({ file }) => file);
  if (elsewhere)
    throw new InputError(`${elsewhere.text} is in ${elsewhere.file}, which whyask does not edit.`);
  let next = edits.reduce(applySettingEdit, takeOut(policy, removed));
  for (const at of SOURCES.flatMap((source) => RULE_LISTS.map((list) => ({ source, list })))) {
    const isHere = ({ source, list }: Pick<RuleRef, "source" | "list">): boolean =>
      source === at.source && list === at.list;
    const templates = edits.flatMap((edit) => (edit.kind === "add" && isHere(edit) ? edit.template : []));
    if (templates.length === 0) continue;
    // New rules stand where the first rule that they replace stood.
    const [index] = removed
      .filter(isHere)
      .map((rule) => rule.index)
      .sort((a, b) => a - b);
    next = addTemplates(next, { ...at, index }, templates);
  }
  return dropExceptionsOf(
    next,
    removed.map(({ text }) => text),
  );
}

export const EXCEPTION_CAUTION = sentence(
  "It needs the hook that the exported settings install, and is only as tight as its pattern: `-X GET … -X POST` still matches `-X GET *`.",
);
