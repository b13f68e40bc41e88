// What Gemini CLI reads off a line's raw text, without parsing it.
import { parse } from "shell-quote";

const SHELL_WRAPPER =
  /^\s*(?:(?:\S+\/)?(?:sh|bash|zsh)\s+-c|(?:powershell|pwsh)(?:\.exe)?\s+(?:-NoProfile\s+)?-Command|cmd\.exe\s+\/c)\s+/i;

/** The script of `bash -c '…'`, and any other line as it is. */
export function unwrapped(line: string): string {
  const wrapper = SHELL_WRAPPER.exec(line)?.[0];
  if (wrapper === undefined) return line.trim();
  const script = line.slice(wrapper.length).trim();
  if (!/^(["']).*\1$/s.test(script)) return script;
  if (script.startsWith('"'))
    try {
      const [only, ...more] = parse(script, (name) => `$${name}`);
      if (typeof only === "string" && more.length === 0) return only;
    } catch {
      // The quotes are then just cut off.
    }
  return script.slice(1, -1);
}

/** The first `$(`, backtick, `<(` or `>(` that quotes do not disarm. One in a comment or a heredoc counts too. */
export function substitutionIn(line: string): string | undefined {
  let quote = "";
  for (let at = 0; at < line.length; at++) {
    const [char = "", next] = [line[at], line[at + 1]];
    if (char === quote) quote = "";
    else if (quote === "'") continue;
    else if (char === "\\") at++;
    else if (quote === "" && `"'`.includes(char)) quote = char;
    else if (char === "`") return char;
    else if (next === "(" && (quote === "" ? "$<>" : "$").includes(char)) return char + next;
  }
  return undefined;
}
