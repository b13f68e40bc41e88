import type { Node } from "jsonc-parser";
import { nodeAt, parseWithFaults } from "../../../policy/json-tree";
import { countedPiece, type LinkFormat, type LinkPiece } from "../../engine";
import { SOURCES, type Source } from "../context";
import { intactFamilies } from "../editing/families";
import type { ClaudePolicy } from "../policy";
import { SANDBOX_LISTS } from "../sandbox/settings";
import { allFilesOf, nameOf } from "../settings/all-files";
import { DECISIVE_KEYS, type Keys } from "../settings/permission-keys";
import { canDecideCalls, HOOKS_LEFT_OUT, readSettings } from "../settings/settings";

/** A comment, so that the copy is ignored just as its original is, whichever key was at fault. */
const IGNORED_MARK = "/* Claude Code does not load the original of this file. */ ";

/** A token of the copy. One with an offset is written on the line that it had in the original. */
interface CopiedToken {
  readonly text: string;
  readonly offset?: number;
}

function keptProperties(object: Node | undefined, keys: Keys): { key: string; value: Node }[] {
  return Object.keys(keys)
    .flatMap((key) => {
      const value = nodeAt(object, [key]);
      return value ? [{ key, value }] : [];
    })
    .sort((one, other) => one.value.offset - other.value.offset);
}

function tokensOf(node: Node, keys: Keys): CopiedToken[] {
  const { type, offset, length } = node;
  if (type !== "object" && type !== "array") return [{ text: JSON.stringify(node.value ?? null), offset }];
  const members =
    type === "array"
      ? (node.children ?? []).map((item) =>
          item.type === "string" ? tokensOf(item, {}) : [{ text: "null", offset: item.offset }],
        )
      : keptProperties(node, keys).map(({ key, value }) => [
          { text: `"${key}":`, offset: value.parent?.offset },
          ...tokensOf(value, keys[key] ?? {}),
        ]);
  return [
    { text: type === "array" ? "[" : "{", offset },
    ...members.flatMap((tokens, index) => (index === 0 ? tokens : [{ text: "," }, ...tokens])),
    { text: type === "array" ? "]" : "}", offset: offset + length - 1 },
  ];
}

/** The white space that puts a token back on its line: the gap's line breaks, and its last blanks. */
function spaceFor(gap: string): string {
  const lines = gap.split(/\r\n?|\n/);
  const lastLine = lines.at(-1) ?? "";
  return "\n".repeat(lines.length - 1) + lastLine.slice(lastLine.trimEnd().length).replace(/[^\t]/g, " ");
}

/** What was left out leaves blank lines, so that a trace names the same line for sender and reader. */
function shareableSettings(text: string, source: Source): string {
  const { root } = parseWithFaults(text);
  const { status, hooks } = readSettings(text, source);
  let copy = status === "loaded" ? "" : IGNORED_MARK;
  let position = 0;
  for (const token of root?.type === "object" ? tokensOf(root, DECISIVE_KEYS) : [{ text: "{}" }]) {
    const { offset = position }: CopiedToken = token;
    copy += spaceFor(text.slice(position, offset)) + token.text;
    position = offset;
  }
  copy = `${copy.replace(/\n\s*\}$/, "\n}")}\n`;
  // What a hook runs stays behind, but the reader has to know that one could change the verdict.
  const events = [...new Set(hooks.filter(canDecideCalls).map(({ event }) => event))];
  if (events.length === 0 || status !== "loaded") return copy;
  const comma = /^\s*\{\s*\}/.test(copy) ? "" : ",";
  return copy.replace(/(\s*\}\n)$/, `${comma} "${HOOKS_LEFT_OUT}": ${JSON.stringify(events)}$1`);
}

/** The policy with only what decisions need: no `env`, no hooks, no comments and no other key. */
export function withOnlyDecisiveKeys(policy: ClaudePolicy): ClaudePolicy {
  const texts = SOURCES.flatMap((source) => {
    const text = policy.settings[source];
    return text === undefined ? [] : [[source, shareableSettings(text, source)]];
  });
  const { moreSettings, context } = policy;
  return {
    ...policy,
    // The reader's disk is not the one that was judged.
    ...(context.machine && { context: { ...context, machine: { ...context.machine, isHere: undefined } } }),
    ...(moreSettings && {
      moreSettings: moreSettings.map((file) => ({
        ...file,
        text: shareableSettings(file.text, file.source),
      })),
    }),
    settings: Object.fromEntries(texts),
    families: intactFamilies(policy).map(({ family }) => family),
  };
}

/** The top-level keys of the policy's settings that a link leaves out. */
function keysLeftOut(policy: ClaudePolicy): string[] {
  const keys = allFilesOf(policy).flatMap(({ text }) => {
    const { root } = parseWithFaults(text);
    return root?.type === "object"
      ? (root.children ?? []).map(({ children }) => String(children?.[0]?.value))
      : [];
  });
  return [...new Set(keys)].filter((key) => key !== HOOKS_LEFT_OUT && !Object.hasOwn(DECISIVE_KEYS, key));
}

function pieces(policy: ClaudePolicy): LinkPiece[] {
  const inSettings = allFilesOf(policy).flatMap((file) => {
    const { rules, additionalDirectories, sandbox } = readSettings(file.text, file.source);
    const place = ` in the ${nameOf(file)}`;
    const texts = rules.map(({ text }) => text);
    return [
      ...countedPiece(texts, "rule", place),
      ...countedPiece(additionalDirectories, "directory path", place),
      ...countedPiece(sandbox.excludedCommands, "sandbox exclusion", place),
      ...countedPiece(
        SANDBOX_LISTS.flatMap((list) => (/^filesystem|Domains$/.test(list) ? sandbox[list] : [])),
        "sandbox limit",
        place,
      ),
    ];
  });
  const exceptions = policy.exceptions.map(({ except }) => except);
  const { links = {}, unseen = [] } = policy.context.machine ?? {};
  return [
    ...inSettings,
    ...countedPiece(exceptions, "rule exception"),
    ...countedPiece(
      Object.entries(links).map((link) => link.join(" → ")),
      "symbolic link",
    ),
    ...countedPiece(
      unseen.map(({ text }) => text),
      "note",
      " on your skills, agents or plugins",
    ),
  ];
}

export const CLAUDE_LINK: LinkFormat<ClaudePolicy> = { pieces, strip: withOnlyDecisiveKeys, keysLeftOut };
