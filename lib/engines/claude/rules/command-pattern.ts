import { locateSegments, type Segments } from "../../../trace/wildcard";

/** The inside of a `Bash(…)` or `PowerShell(…)` rule. */
export interface CommandPattern {
  readonly tier: "exact" | "prefix";
  /** It matches a command that any one of these covers: `ls *` is `ls` and `ls …`. */
  readonly alternatives: readonly Segments[];
}

/** Each `/**` + `/` doubles the alternatives, so later ones are read as a plain `/*` + `/`. */
const MAX_OPTIONAL_FOLDERS = 4;

/** Prefix rules, and the commands that they are held against, treat a run of blanks as one space. */
export function collapseBlanks(text: string): string {
  return text.includes("  ") || text.includes("\t") ? text.replace(/[ \t]+/g, " ") : text;
}

/** Splits at each `*` that no backslash escapes. */
function splitAtWildcards(text: string): string[] {
  if (!text.includes("\\")) return text.split("*");
  const segments = [""];
  for (const [token] of text.matchAll(/\\[*\\]|[^*\\]+|[*\\]/g)) {
    if (token === "*") segments.push("");
    else
      segments[segments.length - 1] += token.length === 2 && token.startsWith("\\") ? token.slice(1) : token;
  }
  return segments;
}

/** `a/**` + `/b` matches `a/b` too. */
function withOptionalFolders(text: string): string[] {
  const [first = "", ...rest] = text.split("/**/");
  return rest.reduce(
    (spellings, piece, index) =>
      spellings.flatMap((head) => [
        `${head}/**/${piece}`,
        ...(index < MAX_OPTIONAL_FOLDERS ? [`${head}/${piece}`] : []),
      ]),
    [first],
  );
}

function withOrWithoutArguments(words: string): CommandPattern {
  return { tier: "prefix", alternatives: [[words], [`${words} `, ""]] };
}

export function parseCommandPattern(content: string): CommandPattern {
  // Before a final `:*`, everything is literal, even another `*`.
  if (content.length > 2 && content.endsWith(":*"))
    return withOrWithoutArguments(collapseBlanks(content.slice(0, -2)));
  const text = collapseBlanks(content.trim());
  const { 0: first = "", 1: second, length } = splitAtWildcards(text);
  if (length === 1) return { tier: "exact", alternatives: [[content]] };
  if (length === 2 && second === "" && first.endsWith(" ")) return withOrWithoutArguments(first.slice(0, -1));
  return { tier: "prefix", alternatives: withOptionalFolders(text).map(splitAtWildcards) };
}

/** Whether the pattern covers the text as it stands. The engine tries several spellings of each command. */
export function matchesCommand(
  { tier, alternatives }: CommandPattern,
  command: string,
  collapsed = collapseBlanks(command),
): boolean {
  const text = tier === "exact" ? command : collapsed;
  return alternatives.some((segments) => locateSegments(segments, text) !== undefined);
}
