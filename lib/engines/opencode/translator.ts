import type { Node } from "jsonc-parser";
import { ANY, overlaps, type Glob } from "../../analysis/patterns/glob";
import {
  prefixOf,
  WRAPPERS,
  type PortableRule,
  type RuleChange,
  type Translator,
} from "../../analysis/translation/translator";
import { nodeAt, propertiesOf } from "../../policy/json-tree";
import { InputError } from "../../trace/input-error";
import type { RuleList } from "../../trace/trace";
import { parseConfig, readConfig } from "./config";

/** What a pattern cannot say literally: wildcards, a backslash, a leading home, and `{env:…}`. */
const NOT_LITERAL = /[*?\\]|^~|^\$(?=HOME)|\{(?=env:|file:)/g;
const IN_FRONT = [
  `${ANY}=${ANY} `,
  `/${ANY}bin/`,
  ...WRAPPERS.flatMap((wrapper) => [`${wrapper} `, `${wrapper} ${ANY} `]),
];
const NEW_FILE = '{\n  "$schema": "https://opencode.ai/config.json"\n}\n';

function patternOf(glob: Glob): string {
  return glob.replace(NOT_LITERAL, "?").replaceAll(ANY, "*");
}

function globsOf(rule: PortableRule): readonly Glob[] {
  return prefixOf(rule) ? rule.globs.slice(1) : rule.globs;
}

/** A final ` *` would also match the bare command, which only a prefix rule means to. */
function allowPatterns(rule: PortableRule): string[] {
  return globsOf(rule).map((glob) =>
    prefixOf(rule) ? patternOf(glob) : patternOf(glob).replace(/ \*$/, " ?*"),
  );
}

/** Rules see a command with its redirects and with whatever stands in front, so a guard is spelt for each. */
function guardPatterns(rule: PortableRule, allowed: readonly Glob[]): string[] {
  return globsOf(rule).flatMap((glob) => {
    if (glob === ANY) return ["*"];
    // What no rule matches asks anyway.
    const wrapped = (glob.startsWith(ANY) ? [] : IN_FRONT)
      .map((front) => front + glob)
      .filter(
        (one) =>
          rule.ref.list === "deny" ||
          allowed.some((allow) => allow.startsWith(ANY) || (!one.startsWith(ANY) && overlaps(allow, one))),
      );
    return [glob, ...(glob.endsWith(ANY) ? [] : [`${glob} ${ANY}>${ANY}`]), ...wrapped].map(patternOf);
  });
}

/** Sets one key of an object, and leaves all other text, comments included, as it is. A new key goes last. */
function withKey(text: string, object: Node, key: string, value: string, depth: number): string {
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const indented = (lines: string, levels: number): string =>
    lines.replaceAll("\n", newline + "  ".repeat(levels));
  const splice = (from: number, to: number, insert: string): string =>
    text.slice(0, from) + insert + text.slice(to);
  const old = nodeAt(object, [key]);
  if (old) return splice(old.offset, old.offset + old.length, indented(value, depth));
  const last = object.children?.at(-1);
  const at = last ? last.offset + last.length : object.offset + 1;
  const member = indented(`\n"${key}": ${value}`, depth);
  return splice(at, at, last ? `,${member}` : member + indented("\n", depth - 1));
}

function withBashRules(existing: string, rules: ReadonlyMap<string, RuleList>): string {
  const text = parseConfig(existing) ? existing : NEW_FILE;
  const root = parseConfig(text) as Node;
  const bash = `{\n${[...rules].map(([pattern, list]) => `  ${JSON.stringify(pattern)}: "${list}"`).join(",\n")}\n}`;
  const permission = nodeAt(root, ["permission"]);
  if (permission?.type === "object") return withKey(text, permission, "bash", bash, 2);
  const forAll = permission ? `  "*": ${JSON.stringify(permission.value)},\n` : "";
  return withKey(text, root, "permission", `{\n${forAll}  "bash": ${bash.replaceAll("\n", "\n  ")}\n}`, 1);
}

/** The last match wins, so a `"*": "allow"` below `bash`, or in the build agent, would undo what is written. */
function checkNotUndone(text: string): void {
  const { offset = 0, length = 0 } = nodeAt(parseConfig(text), ["permission", "bash"]) ?? {};
  const rules = readConfig(text, "project").rules.filter(({ isForCommands }) => isForCommands);
  const lastWritten = rules.findLastIndex((rule) => rule.offset >= offset && rule.offset < offset + length);
  const later = rules.slice(lastWritten + 1).find(({ ref }) => ref.list === "allow");
  if (later)
    throw new InputError(
      `The file's own allow rule "${later.pattern}" comes after permission.bash, and would beat the translated rules. Move it above "bash", or remove it.`,
    );
}

export const translator: Translator = {
  translate({ rules, existing }) {
    const changes: RuleChange[] = [];
    const written = new Map<string, RuleList>([["*", "ask"]]);
    // The last match wins, so a pattern that comes again has to move to the end.
    const put = (pattern: string, list: RuleList): unknown => [
      written.delete(pattern),
      written.set(pattern, list),
    ];
    const isLiteral = ({ globs }: PortableRule): boolean =>
      globs.every((glob) => glob.search(NOT_LITERAL) < 0);
    const inList = (list: RuleList): PortableRule[] => rules.filter(({ ref }) => ref.list === list);

    for (const { ref } of rules.filter((rule) => !isLiteral(rule))) {
      const kind = ref.list === "allow" ? "left out" : "widened";
      changes.push({ rule: ref, kind, why: "OpenCode cannot match one of its characters literally" });
    }
    const allows = inList("allow").filter(isLiteral);
    const allowed = allows.flatMap(({ globs }) => globs);
    for (const pattern of allows.flatMap(allowPatterns)) put(pattern, "allow");
    // Otherwise `npm test *` would allow `npm test > /etc/motd`.
    if (allows.length > 0 && !allowed.includes(ANY)) put("*>*", "ask");
    for (const list of ["ask", "deny"] as const)
      for (const pattern of inList(list).flatMap((rule) => guardPatterns(rule, allowed))) put(pattern, list);

    const bash = nodeAt(parseConfig(existing), ["permission", "bash"]);
    const dropsRules =
      bash && (bash.type !== "object" || propertiesOf(bash).some(({ key }) => !written.has(key)));
    const text = withBashRules(existing, written);
    checkNotUndone(text);
    return {
      text,
      changes,
      notes: dropsRules ? ['The file\'s own rules under "bash" are replaced. Its other keys stay.'] : [],
    };
  },
};
