import { HARNESS_LISTS, LIST_NAMES, type HarnessConfig } from "../engines/harness/config";
import type { PlacedRule } from "./change";
import { textForRegex } from "./examples/regex-text";

/** Every row of a harness policy, valid or not. */
export function harnessRules(config: HarnessConfig): PlacedRule[] {
  return HARNESS_LISTS.flatMap((source) =>
    config[source].map((text, index) => ({
      text,
      list: source === "dangerousPatterns" ? "deny" : "allow",
      source,
      index,
      place: `${LIST_NAMES[source].toLowerCase()}, row ${index + 1}`,
    })),
  );
}

/** The plainest command that a row is likely to match. */
export function harnessCommand({ source, text }: PlacedRule): string {
  return source === "safeCommands" ? text.trim() : textForRegex(text);
}
