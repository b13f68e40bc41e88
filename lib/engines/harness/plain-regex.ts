// Compiling a regex takes longer than judging a call, and a hook starts afresh for each call. Most regexes in a
// policy are plain enough to be known valid at a glance, and name a word without which they cannot match.

const PUNCTUATION = String.raw`[!-/:-@[-^\`{-~]`;
const ORDINARY = String.raw`[\w /=:,@%~<>!'"#&;-]`;
const CLASS = String.raw`\[\^?(?:a-z|A-Z|0-9|[\w /=,.@%~<>!'"#&;|$*+?()]|\\[sSwWdD]|\\${PUNCTUATION})+-?\]`;

/**
 * One step of a plain regex: a run of letters, or one thing that may be repeated, or a piece of structure.
 * Counted repeats, flags and most escapes are left to the real parser.
 */
const TOKEN = new RegExp(
  String.raw`(${ORDINARY}+)(?![*+?])|(?:${ORDINARY}|\\${PUNCTUATION}|${CLASS}|\\[sSwWdD]|\.|(\)))([*+?]\??)?|(\((?:\?:)?)|(\|)|\\[bB]|[$^]`,
  "y",
);

/** Well within what the real parser allows. */
const DEEPEST_GROUP = 20;

export interface PlainRegex {
  /** Text that every match holds, which may be none: "git" for `\bgit\s+(push|pull)`. */
  readonly needs: string;
  /** How many repeats and choices it has, between which a search may backtrack. */
  readonly repeats: number;
  readonly choices: number;
  readonly repeatsGroup: boolean;
}

/** Absent for a regex that is not plain, and so may be invalid. */
export function readPlainRegex(regex: string): PlainRegex | undefined {
  const found = { needs: "", repeats: 0, choices: 0, repeatsGroup: false };
  let depth = 0;
  let isAllChoice = false;
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < regex.length;) {
    const token = TOKEN.exec(regex);
    if (!token) return undefined;
    const { 1: letters = "", 2: closing, 3: repeat, 4: opening, 5: bar } = token;
    depth += opening ? 1 : closing ? -1 : 0;
    if (depth < 0 || depth > DEEPEST_GROUP) return undefined;
    if (depth === 0 && letters.length > found.needs.length) found.needs = letters;
    if (repeat) found.repeats++;
    if (bar) found.choices++;
    if (repeat && closing) found.repeatsGroup = true;
    if (bar && depth === 0) isAllChoice = true;
  }
  if (depth > 0) return undefined;
  return isAllChoice ? { ...found, needs: "" } : found;
}
