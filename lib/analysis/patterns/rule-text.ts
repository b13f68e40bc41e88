import { spellRule } from "../../policy/builder/spell";
import { ANY, type Glob } from "./glob";

/** A rule for the glob. Beside a wildcard, a literal `*` or backslash needs a backslash of its own. */
export function ruleTextOf(tool: string, glob: Glob): string {
  return spellRule(tool, glob.includes(ANY) ? glob.replace(/[\\*]/g, "\\$&").replaceAll(ANY, "*") : glob);
}
