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

/** A text that the regex probably matches: its first choices, without what is optional. Only an engine can confirm it. */
function textForRegex(regex: string): string {
  const outer: (typeof group)[] = [];
  let group = { pieces: [] as string[], isChosen: false };
  for (const [token] of regex.matchAll(TOKEN)) {
    if (/^\((\?[a-z]*:)?$/.test(token)) {
      outer.push(group);
      group = { pieces: [], isChosen: false };
    } else if (token === ")") {
      const text = group.pieces.join("");
      group = outer.pop() ?? group;
      if (!group.isChosen) group.pieces.push(text);
    } else if (token === "|") group.isChosen = true;
    else if (group.isChosen) continue;
    else if (/^[*?]/.test(token)) group.pieces.pop();
    else group.pieces.push(textOf(token));
  }
  return group.pieces.join("").trim();
}

/** The plainest command that a row is likely to match. */
export function harnessCommand({ source, text }: PlacedRule): string {
  return source === "safeCommands" ? text.trim() : textForRegex(text);
}
