import { RE2JS } from "re2js";
import { ANY, type Glob } from "../../../analysis/patterns/glob";
import type { Guard } from "../../../analysis/risks/guards";
import { adding, type Edit } from "../../../policy/edit";
import { commandLanguageOf } from "../../../trace/call";

/** `git push *` takes a bare `git push` too. */
function regexOf(glob: Glob): string {
  const ending = glob.endsWith(` ${ANY}`) ? "( |$)" : glob.endsWith(ANY) ? "" : "$";
  const pieces = glob.replace(/^\0| ?\0$/g, "").split(ANY);
  // Without `(?s)`, an argument with a line break in it would get past `.*`.
  const start = (pieces.length > 1 ? "(?s)" : "") + (glob.startsWith(ANY) ? "" : "^");
  return start + pieces.map((piece) => RE2JS.quote(piece)).join(".*") + ending;
}

/** A harness has no ask list, so every guard is a dangerous pattern. No list applies to a file tool. */
export function harnessGuardEdits(guards: readonly Guard[]): Edit[] {
  const regexes = guards.flatMap(({ tool, glob }) => (commandLanguageOf(tool) ? regexOf(glob) : []));
  return [...new Set(regexes)].map((regex) => adding("dangerousPatterns", "deny", regex));
}
