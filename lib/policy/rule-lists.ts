import { parse } from "jsonc-parser";
import type { Source } from "../claude/context";
import type { RuleList } from "../trace/trace";
import type { ClaudePolicy } from "./policy";

type Lists = Partial<Record<RuleList, readonly (string | undefined)[]>>;

const listsByPolicy = new WeakMap<ClaudePolicy["settings"], Partial<Record<Source, Lists>>>();

function readLists(text: string): Lists {
  let permissions: Record<string, unknown> | undefined;
  try {
    permissions = parse(text)?.permissions;
  } catch {
    return {};
  }
  const read = (list: unknown): (string | undefined)[] =>
    Array.isArray(list) ? list.map((rule) => (typeof rule === "string" ? rule : undefined)) : [];
  return { deny: read(permissions?.deny), ask: read(permissions?.ask), allow: read(permissions?.allow) };
}

/** One list as it is written, in force or not. An item that is not a string is `undefined`, to keep positions. */
export function rulesIn(
  { settings }: ClaudePolicy,
  { source, list }: { readonly source: Source; readonly list: RuleList },
): readonly (string | undefined)[] {
  const known = listsByPolicy.get(settings) ?? {};
  listsByPolicy.set(settings, known);
  return (known[source] ??= readLists(settings[source] ?? ""))[list] ?? [];
}
