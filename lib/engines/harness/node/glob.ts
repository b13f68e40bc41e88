import { RE2JS } from "re2js";

const PIECE = /\\.|\[[!^]?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|./gsu;
/** A bracket with no class, quote or backslash in it, and so one that means the same in every locale. */
const PLAIN_BRACKET = /^\[([!^]?)((?:[\w.]|a-z|A-Z|\d-9|0-\d|a-[b-y])+)\]$/;

function regexOf(piece: string): string {
  if (piece === "*") return ".*";
  if (piece === "?") return ".";
  if (!piece.startsWith("[") || piece === "[") return RE2JS.quote(piece.replace(/^\\(?=.)/s, ""));
  const [, negation, members] = PLAIN_BRACKET.exec(piece) ?? [];
  // Any other bracket counts as any character, since saving a file too many does no harm.
  return members ? `[${negation && "^"}${members}]` : ".";
}

/** The name that one segment of a pattern spells, if it holds no glob. */
export function literalName(segment: string): string | undefined {
  return /[*?[]/.test(segment.replace(/\\./gs, "")) ? undefined : segment.replace(/\\(.)/gs, "$1");
}

/** Tells the names that Bash may match with one segment of a pattern, in linear time. */
export function nameMatcher(segment: string): (name: string) => boolean {
  const regex = RE2JS.compile((segment.match(PIECE) ?? []).map(regexOf).join(""), RE2JS.DOTALL);
  // In the C locale, `?` stands for one byte.
  const spellings = (name: string): string[] => [name, Buffer.from(name).toString("latin1")];
  return (name) =>
    (segment.startsWith(".") || !name.startsWith(".")) && spellings(name).some((one) => regex.matches(one));
}
