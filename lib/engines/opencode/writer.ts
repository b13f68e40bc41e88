import type { Node } from "jsonc-parser";
import { placesIn, propertiesOf } from "../../policy/json-tree";
import { countedPiece, type Writer } from "../engine";
import { Unreadable } from "../rule-file/model";
import type { RuleFilePolicy } from "../rule-file/policy";
import { parseConfig } from "./config";

/** The keys that decide a command. `true` keeps all that is below. */
interface Kept {
  readonly [key: string]: Kept | true;
}

const RULES: Kept = { permission: true, tools: true };
const OF_AN_AGENT: Kept = { ...RULES, disable: true, hidden: true, mode: true };
const KEPT: Kept = {
  ...RULES,
  permissions: true,
  default_agent: true,
  agent: { build: OF_AN_AGENT },
  mode: { build: OF_AN_AGENT },
};

/** The same file holds API keys. This writes only what decides, with no comments, and each rule on its old line. */
function permissionsOnly(text: string): string {
  const placeOf = placesIn(text);
  let [written, line] = ["", 1];
  function write(piece: string, offset?: number): void {
    const place = offset === undefined ? undefined : placeOf({ offset, length: 0 });
    if (place && place.line > line) {
      written += "\n".repeat(place.line - line) + " ".repeat(place.column - 1);
      line = place.line;
    }
    written += piece;
  }
  function writeNode(node: Node, kept: Kept | true): void {
    if (node.type !== "object") return write(kept === true ? JSON.stringify(node.value ?? []) : "{}");
    const properties = propertiesOf(node).filter(({ key }) => kept === true || Object.hasOwn(kept, key));
    write("{");
    for (const [index, { key, keyNode, value = keyNode }] of properties.entries()) {
      write(index > 0 ? "," : "");
      write(`${JSON.stringify(key)}: `, keyNode.offset);
      writeNode(value, kept === true || (kept[key] ?? {}));
    }
    write("}", node.offset + node.length - 1);
  }
  try {
    const root = parseConfig(text);
    if (root) writeNode(root, KEPT);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    // There is no telling a key from a rule, so only the place of the fault is passed on.
    write('"This file cannot be read from here on, so its text is left out."', error.problem.offset);
  }
  return `${written}\n`;
}

export const opencodeWriter: Writer<RuleFilePolicy> = {
  id: "opencode",
  link: {
    pieces: ({ files }) => countedPiece([permissionsOnly(files.project ?? "")], "file", " of permissions"),
    strip: (policy) => ({ ...policy, files: { project: permissionsOnly(policy.files.project ?? "") } }),
  },
};
