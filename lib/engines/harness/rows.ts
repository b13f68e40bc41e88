import { removedBy, type Edit, type PlacedRule } from "../../policy/edit";
import { expandTemplate } from "../../policy/template";
import { HARNESS_LISTS, LIST_NAMES, type HarnessConfig, type HarnessList } from "./config";
import type { HarnessPolicy } from "./policy";

export function placeOfRow(list: HarnessList, index: number): string {
  return `${LIST_NAMES[list].toLowerCase()}, row ${index + 1}`;
}

/** Every row of a harness policy, valid or not. The source of each is the name of its list. */
export function harnessRules(config: HarnessConfig): PlacedRule[] {
  return HARNESS_LISTS.flatMap((source) =>
    config[source].map((text, index) => ({
      text,
      list: source === "dangerousPatterns" ? "deny" : "allow",
      source,
      index,
      place: placeOfRow(source, index),
    })),
  );
}

export function applyHarnessEdits(policy: HarnessPolicy, edits: readonly Edit[]): HarnessPolicy {
  const edited = (list: HarnessList): string[] => {
    const gone = new Set(removedBy(edits).flatMap(({ source, index }) => (source === list ? index : [])));
    return [
      ...policy.harness[list].filter((_, index) => !gone.has(index)),
      ...edits.flatMap((edit) =>
        edit.kind === "add" && edit.source === list ? expandTemplate(edit.template) : [],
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
