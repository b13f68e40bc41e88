/** What a script does besides putting out text. "unread" is a script that we lost our way in. */
export type ScriptDeed = "runs" | "touches-files" | "unread";

const BETWEEN_COMMANDS = /[\s;{}]*/y;
/** Line numbers, and all that may stand between a command's regexes and its letter. */
const PLAIN_ADDRESS = /[\d$,+~!IM \t]*/y;
/** One that is not closed takes the rest of the line, and so leaves its regex open. */
const BRACKETS = /\[\^?\]?(\[:\w+:\]|[^\]\n])*(\]|$)/my;
const FLAGS = /[gpiImMe\d \t]*/y;
const LABEL = /[ \t]*[^\s;]*/y;
const REST_OF_LINE = /.*/y;
/** The text of `a`, `i` and `c` goes on past a line that ends in a backslash. */
const TEXT = /(\\[^]|[^\\\n])*/y;

/** Reads the script command by command, since an `e` or a `w` in a regex or a text means nothing. */
export function deedsOfSed(script: string): ScriptDeed[] {
  let at = 0;
  const take = (pattern: RegExp): string => {
    pattern.lastIndex = at;
    const text = pattern.exec(script)?.[0] ?? "";
    at += text.length;
    return text;
  };
  const skipPast = (delimiter: string | undefined, isRegex: boolean): void => {
    while (at < script.length && script[at] !== delimiter)
      if (!isRegex || script[at] !== "[" || !take(BRACKETS)) at += script[at] === "\\" ? 2 : 1;
    at++;
  };
  const skipAddresses = (): void => {
    for (take(PLAIN_ADDRESS); script[at] === "/" || script[at] === "\\"; take(PLAIN_ADDRESS)) {
      if (script[at] === "\\") at++;
      skipPast(script[at++], true);
    }
  };

  const deeds: ScriptDeed[] = [];
  for (take(BETWEEN_COMMANDS); at < script.length; take(BETWEEN_COMMANDS)) {
    skipAddresses();
    const letter = script[at++] ?? "?";
    if ("sy".includes(letter)) {
      const delimiter = script[at++];
      skipPast(delimiter, letter === "s");
      skipPast(delimiter, false);
      // A `w` among the flags is read next, as if it were a command.
      if (take(FLAGS).includes("e")) deeds.push("runs");
    } else if ("ewWrR".includes(letter)) {
      deeds.push(letter === "e" ? "runs" : "touches-files");
      take(REST_OF_LINE);
    } else if ("aic".includes(letter)) take(TEXT);
    else if (":btT".includes(letter)) take(LABEL);
    else if (letter === "#") take(REST_OF_LINE);
    else if ("qQl".includes(letter)) take(FLAGS);
    else if (!"{}=dDgGhHnNpPxzF".includes(letter)) return [...deeds, "unread"];
  }
  return at > script.length ? [...deeds, "unread"] : deeds;
}
