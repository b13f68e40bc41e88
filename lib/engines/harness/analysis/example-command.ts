import type { PlacedRule } from "../../../policy/edit";

const TOKEN = /\\.|\[(?:\\.|[^\]])*\]|\(\?[a-z]*[:)]|[*+?]\??|\{\d+(?:,\d*)?\}|./gs;
const ESCAPES: Record<string, string> = {
  s: " ",
  S: "x",
  w: "x",
  d: "1",
  W: " ",
  D: "x",
  b: "",
  B: "",
  A: "",
  z: "",
};

function textOf(token: string): string {
  if (token.startsWith("\\")) return ESCAPES[token.slice(1)] ?? token.slice(1);
  if (token.startsWith("[^")) return "x";
  if (token.startsWith("[")) return textOf(/\\.|./s.exec(token.slice(1))?.[0] ?? "");
  if (token === ".") return "x";
  return /^([$^+]|\(\?[a-z]*\)|\{\d.*)/.test(token) ? "" : token;
}

const MOST_TEXTS = 32;

/** A group that is being read: the texts of its finished choices, and for the current one those of each piece. */
interface Group {
  readonly chosen: string[];
  pieces: string[][];
}

function textsOf({ chosen, pieces }: Group): string[] {
  const current = pieces.reduce(
    (starts, ends) => starts.flatMap((start) => ends.map((end) => start + end)).slice(0, MOST_TEXTS),
    [""],
  );
  return [...chosen, ...current].slice(0, MOST_TEXTS);
}

/** Texts that the regex probably matches: its choices, without what is optional. Only an engine can confirm them. */
function textsForRegex(regex: string): string[] {
  const outer: Group[] = [];
  let group: Group = { chosen: [], pieces: [] };
  for (const [token] of regex.matchAll(TOKEN)) {
    if (/^\((\?[a-z]*:)?$/.test(token)) {
      outer.push(group);
      group = { chosen: [], pieces: [] };
    } else if (token === ")") {
      const texts = textsOf(group);
      group = outer.pop() ?? group;
      group.pieces.push(texts);
    } else if (token === "|") group = { chosen: textsOf(group), pieces: [] };
    else if (/^[*?]/.test(token)) group.pieces.pop();
    else group.pieces.push([textOf(token)]);
  }
  return [...new Set(textsOf(group).map((text) => text.trim()))];
}

/** Commands that a row is likely to match, the plainest first. */
export function harnessCommands({ source, text }: PlacedRule): string[] {
  return source === "safeCommands" ? [text.trim()] : textsForRegex(text);
}

export function harnessCommand(rule: PlacedRule): string {
  return harnessCommands(rule)[0] ?? "";
}
