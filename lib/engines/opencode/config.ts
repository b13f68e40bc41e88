import { parseTree, type Node, type ParseError } from "jsonc-parser";
import { ANY } from "../../analysis/patterns/glob";
import { describeFault, MAX_DEPTH, nodeAt, placesIn, propertiesOf } from "../../policy/json-tree";
import { RULE_LISTS, type RuleList } from "../../trace/trace";
import { Unreadable, type FileProblem, type FileRule, type Reading } from "../rule-file/model";
import { matchesPattern } from "./pattern";

export interface OpenCodeRule extends FileRule {
  readonly pattern: string;
  /** Where it stands in the file. */
  readonly offset: number;
  /** A key such as `*` is for both. */
  readonly isForCommands: boolean;
  readonly isForFolders: boolean;
}

interface Entry {
  readonly permission: string;
  readonly pattern: string;
  readonly list: RuleList;
  readonly at: Node;
}

const SUBSTITUTION = /\{(env|file):[^}]+\}/;
/** These take one action, and no patterns. */
const WITHOUT_PATTERNS = new Set(["doom_loop", "question", "todowrite", "webfetch", "websearch"]);

/** JSON with comments and trailing commas. A blank file has no root. */
export function parseConfig(text: string): Node | undefined {
  const json = text.replace(/^\uFEFF/, " ");
  if (json.trim() === "") return undefined;
  const errors: ParseError[] = [];
  try {
    const root = parseTree(json, errors, { allowTrailingComma: true });
    const fault = errors[0] && describeFault(json, errors[0]);
    if (fault)
      throw new Unreadable(
        /^\{(env|file):/.test(json.slice(fault.offset - 1)) ? "unknown" : "refused",
        fault.message,
        fault,
      );
    if (root && root.type !== "object") throw new Unreadable("refused", "It should hold an object.", root);
    return root;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new Unreadable("unknown", `It nests more than ${MAX_DEPTH} levels deep.`, { offset: 0, length: 1 });
  }
}

/** In JavaScript's order, which is OpenCode's: a repeated key keeps its first place, and numbers come first. */
function membersOf(node: Node): { key: string; keyNode: Node; value?: Node }[] {
  return Object.values(Object.fromEntries(propertiesOf(node).map((property) => [property.key, property])));
}

function checkLiteral(node: Node): void {
  if (SUBSTITUTION.test(String(node.value)))
    throw new Unreadable(
      "unknown",
      "This is filled in from a variable or a file when OpenCode starts.",
      node,
    );
}

function listOf(node: Node): RuleList {
  checkLiteral(node);
  const list = RULE_LISTS.find((known) => known === node.value);
  if (!list) throw new Unreadable("refused", 'This should be "allow", "ask" or "deny".', node);
  return list;
}

function entriesOf(node: Node | undefined): Entry[] {
  if (!node) return [];
  if (node.type !== "object") return [{ permission: "*", pattern: "*", list: listOf(node), at: node }];
  return membersOf(node).flatMap(({ key: permission, keyNode: at, value = at }): Entry[] => {
    if (value.type !== "object" || WITHOUT_PATTERNS.has(permission))
      return [{ permission, pattern: "*", list: listOf(value), at }];
    return membersOf(value).map(({ key: pattern, keyNode, value: action = keyNode }) => {
      checkLiteral(keyNode);
      return { permission, pattern, list: listOf(action), at: keyNode };
    });
  });
}

/** The older `tools` switches come first, and `permission` replaces the one of the same name. */
function entriesIn(scope: Node | undefined): Entry[] {
  const own = entriesOf(nodeAt(scope, ["permission"]));
  const switches = propertiesOf(nodeAt(scope, ["tools"]));
  const isSwitch = ({ permission }: Entry): boolean => switches.some(({ key }) => key === permission);
  return [
    ...switches.flatMap(({ key, keyNode, value }): Entry[] => {
      const replacing = own.filter(({ permission }) => permission === key);
      if (value?.type !== "boolean")
        throw new Unreadable("refused", "This should be true or false.", value ?? keyNode);
      const list = value.value === true ? "allow" : "deny";
      return replacing.length > 0 ? replacing : [{ permission: key, pattern: "*", list, at: keyNode }];
    }),
    ...own.filter((entry) => !isSwitch(entry)),
  ];
}

/** `mode` is the older name of `agent`. */
function entriesOfBuildAgent(root: Node | undefined): Entry[] {
  const agents = ["agent", "mode"].flatMap((key) => propertiesOf(nodeAt(root, [key])));
  // A fault in any agent's rules stops OpenCode, so all are read.
  const builds = agents
    .map(({ key, value }) => ({ key, value, entries: entriesIn(value) }))
    .filter(({ key }) => key === "build");
  const chosen = nodeAt(root, ["default_agent"]);
  const [another] = [
    ...(chosen && chosen.value !== "build" ? [chosen] : []),
    ...builds
      .flatMap(({ value }) => ["disable", "hidden", "mode"].flatMap((key) => nodeAt(value, [key]) ?? []))
      .filter(({ value }) => value === true || value === "subagent"),
  ];
  if (another)
    throw new Unreadable("unknown", "Only the build agent is modelled, and this starts another.", another);
  const [own, more] = builds.filter(({ entries }) => entries.length > 0);
  if (more?.value)
    throw new Unreadable(
      "unknown",
      'The build agent has rules under both "agent" and "mode". Keep them in one place.',
      more.value,
    );
  return own?.entries ?? [];
}

function strayKeys(root: Node | undefined): FileProblem[] {
  return propertiesOf(root)
    .filter(({ key }) => key !== "permission" && /^(perm[a-z]*|bash)$/i.test(key))
    .map(({ key, keyNode: { offset, length } }) => ({
      kind: "ignored",
      message: `The key "${key}" is ignored. Rules belong under "permission".`,
      offset,
      length,
    }));
}

export function globsOf(pattern: string): string[] {
  const glob = pattern.replace(/[*?]/g, ANY).replace(/\0+/g, ANY);
  return pattern.endsWith(" *") ? [glob.slice(0, -2), glob] : [glob];
}

export function readConfig(text: string, source: string): Reading<OpenCodeRule> {
  const root = parseConfig(text);
  const newer = nodeAt(root, ["permissions"]);
  if (newer)
    throw new Unreadable(
      "refused",
      '"permissions" is the format of OpenCode V2, which is not modelled. This release reads "permission".',
      newer.parent ?? newer,
    );
  const placeOf = placesIn(text);
  const rules = [...entriesIn(root), ...entriesOfBuildAgent(root)]
    .map((entry) => ({
      ...entry,
      isForCommands: matchesPattern(entry.permission, "bash"),
      isForFolders: matchesPattern(entry.permission, "external_directory"),
    }))
    .filter(({ isForCommands, isForFolders }) => isForCommands || isForFolders)
    .map(({ permission, list, at, ...rule }, index) => ({
      ...rule,
      offset: at.offset,
      globs: rule.isForCommands ? globsOf(rule.pattern) : [],
      ref: {
        text: rule.pattern,
        list,
        source,
        index,
        place: `line ${placeOf(at).line}${permission === "bash" ? "" : `, under "${permission}"`}`,
      },
    }));
  return { rules, problems: strayKeys(root) };
}
