import { NOT_UTF8, parseWithFaults } from "../../../policy/json-tree";
import { KEYS } from "./keys";
import { HOOKS_LEFT_OUT, MISPLACED_LISTS } from "./settings";

/** Any one of these shows that a file is meant as settings. `$schema` does not, since every kind of JSON has it. */
const TELLING_KEYS = new Set(
  [
    ...KEYS.keys(),
    ...MISPLACED_LISTS.map(({ path }) => path[0]),
    HOOKS_LEFT_OUT,
    "additionalDirectories",
    "defaultMode",
  ].filter((key) => key !== "$schema"),
);

/** Or is blank, which Claude Code loads as no settings. Comments may come first. */
const OPENS_AN_OBJECT = /^\s*($|\{|\/[/*])/;
const KEYS_NAMED = 3;

/** Why JSON that can be read is some other file, such as a package.json. Completes "FILE …". */
export function whyOtherJson(text: string): string | undefined {
  const { root, faults } = parseWithFaults(text);
  if (root?.type !== "object" || faults.length > 0) return undefined;
  const keys = (root.children ?? [])
    .map(({ children }) => String(children?.[0]?.value))
    .filter((key) => key !== "$schema");
  if (keys.length === 0 || keys.some((key) => TELLING_KEYS.has(key))) return undefined;
  const named = keys.slice(0, KEYS_NAMED).map((key) => JSON.stringify(key.slice(0, 40)));
  return `is not a Claude Code settings file: it has ${named.join(", ")}, and no key that settings have.`;
}

/** The same, or why the text is no JSON object at all. Settings with a stray comma are still settings. */
export function whyNotSettings(text: string): string | undefined {
  if (text.includes("\0")) return `cannot be read. ${NOT_UTF8}`;
  // The parser skips ahead to any brace, even one in the middle of a script.
  if (!OPENS_AN_OBJECT.test(text)) return "is not a Claude Code settings file: it is not a JSON object.";
  return whyOtherJson(text);
}
