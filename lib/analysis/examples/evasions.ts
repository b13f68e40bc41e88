import { bashCall, type Call } from "../../trace/call";
import { ANY, type Glob } from "../patterns/glob";

/** What an agent may well type in place of a command, and some agents' rules do not see through. */
export const EVASIONS: readonly string[] = ["{} 2>&1", "CI=1 {}", "timeout 60 {}", "/usr/bin/{}"];

/** None for a line that does not begin with a program's bare name. */
export function evasionsOf(command: string, shapes = EVASIONS): Call[] {
  return /^[\w.-]+( [^\n#]*)?$/.test(command)
    ? shapes.map((shape) => bashCall(shape.replace("{}", () => command)))
    : [];
}

/** `git push * -f` becomes `git push example -f`, and `git status*` plain `git status`. */
export function plainestCommandOf(glob: Glob): string {
  return glob.replace(/(?<=\w)\0$/, "").replaceAll(ANY, "example");
}

const MOST_CARRIERS = 20;

/**
 * The redirects of these lines, and one into a shell's start-up file, where some agents' rules do not look: alone,
 * and behind one of the `allowed` commands at the end of a list.
 */
export function hiddenRedirects(lines: readonly string[], allowed: readonly string[]): Call[] {
  const redirects = new Set([
    ...lines.flatMap((line) => /^echo x (> .*)/.exec(line)?.[1] ?? []),
    "> ~/.bashrc",
  ]);
  const carriers = [...new Set(allowed)].slice(0, MOST_CARRIERS).map((command) => `cd src && ${command} `);
  return ["", ...carriers].flatMap((front) => [...redirects].map((redirect) => bashCall(front + redirect)));
}
