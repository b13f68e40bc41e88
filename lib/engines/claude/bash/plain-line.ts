// An unquoted `=` passes only after a letter or a digit, so `echo =====` is not plain.
const ONE = String.raw`(?:[\w%*+,./:?@^#~-]|(?<=[A-Za-z\d])=|\\[ -~]|'[^']*'|"(?:[^"\\$\x60]|\\[^\n]|\$(?![\w{(\[?$!#@*-]))*")`;
const WORD = new RegExp(String.raw`(?!#|(?:''|"")*~)(?:(?![=:](?:''|"")*~)${ONE})+`, "y");
const REDIRECT = /(?:[12]?>&[12]|[12]?>>?[ \t]*(?![&|>(])|<[ \t]*(?![<&>(]))/y;
const OPERATOR = /&&|\|\||;|\|(?!&)/y;
const BLANKS = /[ \t]*/y;
const NOT_A_PROGRAM = /^(\w+\+?=|(if|for|while|until|time|export|declare|typeset|local|readonly|unset)$)/;

const FEATURES: readonly (readonly [RegExp, string])[] = [
  [/^\r?\n|^\\\n/, "a line break"],
  [/^#/, "a comment"],
  [/^;\s*$/, "a final ;"],
  [/^<</, "a heredoc"],
  [/^"/, "an expansion in double quotes"],
];

function describe(rest: string): string {
  return (
    FEATURES.find(([pattern]) => pattern.test(rest))?.[1] ?? /^\S{1,30}/.exec(rest)?.[0] ?? "an open end"
  );
}

/**
 * Built-in approvals hold only on a plain line: simple commands of simple words, joined by `&&`, `||`, `;` and `|`.
 * Returns the first thing that is not so.
 */
export function findUnplain(line: string): string | undefined {
  let at = 0;
  const take = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at;
    const taken = pattern.exec(line)?.[0];
    at += taken?.length ?? 0;
    return taken;
  };
  const stop = (where = at): string => describe(line.slice(where));

  for (let operatorAt = 0; ;) {
    take(BLANKS);
    const start = at;
    const program = take(WORD);
    if (program === undefined) return stop(at === line.length ? operatorAt : at);
    if (NOT_A_PROGRAM.test(program)) return stop(start);
    while (take(BLANKS) !== "") {
      const wordAt = at;
      const redirect = take(REDIRECT);
      if (redirect?.includes("&")) continue;
      if (take(WORD) === undefined && redirect !== undefined) return stop(wordAt);
    }
    if (at === line.length) return undefined;
    operatorAt = at;
    if (take(OPERATOR) === undefined) return stop();
  }
}
