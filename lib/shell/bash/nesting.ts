// The parser reads the text of each level of nesting again, so without these limits 100 kB could take many seconds.

/** Substitutions inside this many constructs are not read. */
export const MAX_NESTING = 24;

/** Far more than any text holds, even where quotes and heredocs leave brackets open. */
const MAX_OPEN_EXPANSIONS = 200;

export const TOO_DEEP = { message: "the command is nested too deeply", at: 0 } as const;

/** A rough count, which ignores quoting, of the expansions that are open at once. */
export function opensTooDeeply(text: string): boolean {
  if (text.length < 2 * MAX_OPEN_EXPANSIONS) return false;
  let open = 0;
  for (const [bracket] of text.matchAll(/[$<>]\(|\$[{[]|[)}\]]/g)) {
    open = bracket.length === 2 ? open + 1 : Math.max(0, open - 1);
    if (open > MAX_OPEN_EXPANSIONS) return true;
  }
  return false;
}
