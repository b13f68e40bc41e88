import type { RuleList, RuleRef } from "../trace/trace";
import { expandTemplate, quoteTemplate } from "./template";

/** A rule that is in a policy. */
export interface PlacedRule extends RuleRef {
  /** Its position in the list that holds it. */
  readonly index: number;
}

/** An edit of something other than a rule. Only its own engine knows what `detail` holds. */
export interface SettingEdit<Detail = unknown> {
  readonly kind: "setting";
  readonly detail: Detail;
  /** What is added or removed, for a list of edits. */
  readonly summary: string;
  readonly isAddition: boolean;
  /** The file that it changes. */
  readonly source?: string;
  /** It brings the file's whole new text, so two such edits would undo each other. */
  readonly replacesFile?: boolean;
  /** It works only once `whyask hook` is installed. */
  readonly needsHook?: boolean;
}

/** An edit as plain data, so that it can be shown, sent from a worker and applied later. */
export type Edit =
  | { readonly kind: "remove"; readonly rule: PlacedRule }
  | { readonly kind: "add"; readonly source: string; readonly list: RuleList; readonly template: string }
  | SettingEdit;

export interface Change {
  /** A few words in the imperative: "Remove the rule". */
  readonly title: string;
  readonly edits: readonly Edit[];
  /** Allow rules that stay, and go through the gate as if they were new, so that they get their ask rules. */
  readonly keeps?: readonly PlacedRule[];
}

/** Without whatever else the object carries. */
export function placed({ text, list, source, place, index, file }: PlacedRule): PlacedRule {
  return { text, list, source, place, index, ...(file && { file }) };
}

export function removing(rule: PlacedRule): Edit {
  return { kind: "remove", rule: placed(rule) };
}

export function adding(source: string, list: RuleList, rule: string): Edit {
  return { kind: "add", source, list, template: quoteTemplate(rule) };
}

export function removedBy(edits: readonly Edit[]): PlacedRule[] {
  return edits.flatMap((edit) => (edit.kind === "remove" ? edit.rule : []));
}

/** The file or list that an edit changes. */
export function sourceOf(edit: Edit): string | undefined {
  return edit.kind === "remove" ? edit.rule.source : edit.source;
}

/** An edit as one added or removed line. */
export function describeEdit(edit: Edit): { isAdded: boolean; text: string; note?: string } {
  switch (edit.kind) {
    case "remove":
      return { isAdded: false, text: `${edit.rule.list} ${edit.rule.text}` };
    case "add": {
      const rules = expandTemplate(edit.template);
      if (rules.length > 1)
        return {
          isAdded: true,
          text: `${edit.list} ${edit.template}`,
          note: `a family of ${rules.length} rules`,
        };
      return { isAdded: true, text: `${edit.list} ${rules.join()}` };
    }
    case "setting":
      return { isAdded: edit.isAddition, text: edit.summary };
  }
}
