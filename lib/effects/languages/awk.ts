import type { ScriptDeed } from "./sed";

/** A string, a comment, or a regex. A slash begins a regex only where it cannot be a division. */
const NOT_CODE = /"(?:\\.|[^"\\\n])*"|#.*|(?<=(?:^|[(,~!{};&|=\n]|\bprint) {0,16})\/(?:\\.|[^\\/\n])*\//g;
const INNERMOST_BRACKETS = /\([^()]*\)/g;
const DEEPEST_BRACKETS = 4;

export function deedsOfAwk(script: string): ScriptDeed[] {
  const code = script.replace(NOT_CODE, "0");
  // Within brackets, a `>` compares.
  let outside = code;
  for (let depth = 0; depth < DEEPEST_BRACKETS; depth++) outside = outside.replace(INNERMOST_BRACKETS, " 0");
  const statements = (text: string): string[] => text.split(/[;{}]/);
  const redirects = (statement: string, word: RegExp, sign: string): boolean =>
    word.test(statement) && statement.includes(sign, statement.search(word));
  // Awk has no other use for a lone `|`, and gawk's `@` loads code or calls a function by its name.
  const runs = /\bsystem\s*\(/.test(script) || /(?<!\|)\|(?!\|)|@/.test(code);
  const touchesFiles =
    /\bARGV\b/.test(code) ||
    statements(outside).some((one) => redirects(one, /\bprintf?\b/, ">")) ||
    statements(code).some((one) => redirects(one, /\bgetline\b/, "<"));
  return [
    ...(runs ? ["runs" as const] : []),
    ...(touchesFiles ? ["touches-files" as const] : []),
    // A slash that is left may have begun a regex after all, and a quote in it a string that is none.
    ...(code.includes('"') || (code.includes("/") && /\/"|getline/.test(script)) ? ["unread" as const] : []),
  ];
}
