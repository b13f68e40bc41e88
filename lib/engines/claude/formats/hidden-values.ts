// Settings hold secrets beside their rules. `whyask open` takes them out before a file goes to the page.
import type { Node } from "jsonc-parser";
import { parseJsonObject } from "../../../policy/json";
import { jsonChanges, withJsonChanges } from "../../../policy/json-changes";
import { itemsOf, nodeAt, parseWithFaults, propertiesOf } from "../../../policy/json-tree";
import { RULE_LISTS } from "../../../trace/trace";
import { KEYS } from "../settings/keys";
import { DECISIVE_KEYS } from "../settings/permission-keys";
import { tokensOf } from "../settings/repair";

const HIDDEN = "(hidden by whyask)";
const ENVIRONMENT = /^env$/i;
/** Where people put tokens. Any string is valid in these, so a stand-in does not change whether the file loads. */
const OTHER_SECRETS =
  /^(headers|pluginConfigs|apiKeyHelper|otelHeadersHelper|awsAuthRefresh|awsCredentialExport)$/;
const RULE = /^"([A-Z][A-Za-z]+(\(.*\))?|mcp__[\w*-]+)"$/;
const PUNCTUATION = /^([{}[\],:]|\s+|true|false|null)$/;

interface Replacement {
  readonly offset: number;
  readonly length: number;
  readonly text: string;
}

function secretsIn(node: Node, types: readonly Node["type"][] = []): Node[] {
  if (types.includes(node.type)) return [node];
  const typesUnder = (key: string): readonly Node["type"][] =>
    ENVIRONMENT.test(key) ? ["string", "number"] : OTHER_SECRETS.test(key) ? ["string", ...types] : types;
  return [
    ...itemsOf(node).flatMap((item) => secretsIn(item, types)),
    ...propertiesOf(node).flatMap(({ key, value }) => (value ? secretsIn(value, typesUnder(key)) : [])),
  ];
}

function isKnownKey(token: string): boolean {
  const key = token.slice(1, -1);
  return KEYS.has(key) || Object.hasOwn(DECISIVE_KEYS.permissions ?? {}, key);
}

/** Text that is as broken as the token, and has as many lines. */
function standInFor(token: string): string {
  const breaks = token.replace(/[^\r\n]/g, "");
  if (token.startsWith("//")) return `// ${HIDDEN}`;
  if (token.startsWith("/*")) return `/* ${HIDDEN} ${breaks}*/`;
  try {
    JSON.parse(token);
    return `"${HIDDEN}"`;
  } catch {
    return token.startsWith('"') ? `"${HIDDEN}\\x"` : `${/^['‘’“”]/.exec(token)?.[0] ?? ""}hidden${breaks}`;
  }
}

/** In broken JSON there is no telling which key a value belongs to, so all goes but rules and well-known keys. */
function allButRules(text: string, root: Node | undefined): Replacement[] {
  const rules = RULE_LISTS.flatMap((list) => itemsOf(nodeAt(root, ["permissions", list])));
  const ruleOffsets = new Set(rules.map(({ offset }) => offset));
  return tokensOf(text.replace(/^\uFEFF/, " "))
    .filter(({ text: token }) => !PUNCTUATION.test(token) && !isKnownKey(token))
    .filter(({ text: token, start }) => !ruleOffsets.has(start) || !RULE.test(token))
    .map(({ text: token, start }) => ({ offset: start, length: token.length, text: standInFor(token) }));
}

/** The settings with a stand-in for each secret. Every rule stays on its line. */
export function withHiddenValues(text: string): string {
  // As in UTF-16, where no token can be told from another.
  if (text.includes("\0")) return "\0";
  const { root, faults } = parseWithFaults(text);
  if (faults.length > 0 && !root) return `// ${HIDDEN}\n`;
  const replacements =
    faults.length > 0 || root?.type !== "object"
      ? allButRules(text, root)
      : secretsIn(root).map(({ offset, length }) => ({ offset, length, text: `"${HIDDEN}"` }));
  let [shown, position] = ["", 0];
  for (const { offset, length, text: standIn } of replacements) {
    shown += text.slice(position, offset) + standIn;
    position = offset + length;
  }
  return shown + text.slice(position);
}

export function holdsHiddenValue(value: unknown): boolean {
  return JSON.stringify(value ?? null).includes(HIDDEN);
}

/** Valid settings without the stand-ins, which would replace the real values if the text were installed. */
export function withoutHiddenValues(text: string): string {
  if (!text.includes(HIDDEN)) return text;
  const settings = parseJsonObject(text, "The settings file");
  const isStandIn = (key: string, value: unknown): boolean => key === HIDDEN || value === HIDDEN;
  const rest: unknown = JSON.parse(
    JSON.stringify(settings, (key, value: unknown) => {
      if (isStandIn(key, value)) return undefined;
      return Array.isArray(value) ? value.filter((item) => item !== HIDDEN) : value;
    }),
  );
  return withJsonChanges(text, jsonChanges(settings, rest));
}
