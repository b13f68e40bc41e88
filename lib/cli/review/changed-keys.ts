// The changes that no rule accounts for: hooks, the environment, MCP servers, the sandbox, the mode and the rest.
import { dequal } from "dequal/lite";
import { changesToReview, withHiddenValues } from "../../engines/claude";
import { credentialIn } from "../../policy/credentials";
import { parseJsonObject, valueAt, type JsonPath } from "../../policy/json";
import { keysOfAll } from "../../policy/json-changes";
import type { Sentence } from "../../trace/sentence";
import { lacking } from "./lacking";
import type { Noticed, Topic } from "./review";
import type { Sides, Versions } from "./sides";

const TOPICS: readonly (readonly [RegExp, Topic, string])[] = [
  [/^hooks\b|^disableAllHooks$/, "hooks", "The hook setting"],
  [/^env\b/, "env", "The variable"],
  [/^mcpServers\./, "mcp", "The MCP server"],
  [/^\w*mcp/i, "mcp", "The MCP setting"],
  [/^sandbox\b/, "sandbox", "The sandbox setting"],
  [/^(permissions\.)?\w*Mode(DuringPlan)?$/, "mode", "The mode setting"],
];

const LONGEST_VALUE = 300;

function shown(value: unknown): Sentence {
  const json = JSON.stringify(value);
  const kind = credentialIn(json);
  if (kind) return [`a value that seems to hold ${kind}`];
  return [{ code: json.length > LONGEST_VALUE ? `${json.slice(0, LONGEST_VALUE)}…` : json }];
}

function detailsOf(before: unknown, after: unknown): Sentence[] {
  const itemsOf = (value: unknown): unknown[] => (value === undefined ? [] : [value].flat());
  const [was, is] = [itemsOf(before), itemsOf(after)];
  return [
    ...lacking(was, is).map((one) => ["Was: ", ...shown(one)]),
    ...lacking(is, was).map((one) => ["Now: ", ...shown(one)]),
  ];
}

/** Both texts are valid JSON, or blank. */
function noticeAll(
  sides: Sides,
  file: Versions,
  pathsOf: (was: unknown, is: unknown) => JsonPath[],
): Noticed[] {
  const read = (prepare: (text: string) => string): unknown[] =>
    [file.old, file.now].map(({ path, text }) => parseJsonObject(text.trim() && prepare(text), path));
  const [was, is] = read((text) => text);
  const [wasShown, isShown] = read(withHiddenValues);
  return pathsOf(was, is).map((keys) => {
    const key = keys.join(".");
    const [, topic = "other", noun = "The setting"] = TOPICS.find(([pattern]) => pattern.test(key)) ?? [];
    const [isNew, isGone] = [valueAt(was, keys) === undefined, valueAt(is, keys) === undefined];
    return {
      topic,
      key,
      message: [`${noun} `, { code: key }, isNew ? " is new." : isGone ? " is gone." : " changed."],
      // A variable often holds a secret, and a report is read by more people than the file.
      details: topic === "env" ? [] : detailsOf(valueAt(wasShown, keys), valueAt(isShown, keys)),
      at: sides.inFile(file, { keys }, isGone),
    };
  });
}

export function changedSettings(sides: Sides, file: Versions): Noticed[] {
  return noticeAll(sides, file, (was, is) => changesToReview(was, is).map(({ path }) => path));
}

/** One for each server, since its command and its arguments mean something only together. */
export function changedServers(sides: Sides, file: Versions): Noticed[] {
  return noticeAll(sides, file, (was, is) =>
    keysOfAll(was, is)
      .flatMap((key) => {
        const names = key === "mcpServers" ? keysOfAll(valueAt(was, [key]), valueAt(is, [key])) : [];
        return names.length > 0 ? names.map((name) => [key, name]) : [[key]];
      })
      .filter((path) => !dequal(valueAt(was, path), valueAt(is, path))),
  );
}
