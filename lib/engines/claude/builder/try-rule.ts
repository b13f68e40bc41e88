import type { Decide, RuleList } from "../../../trace/trace";
import { compileFiles, withRules } from "../compile";
import type { ClaudeContext, Source } from "../context";
import { decideClaude } from "../decide";

/** Where a rule is meant to go. Both its list and its source change what it matches. */
export interface RulePlace {
  readonly list: RuleList;
  readonly source: Source;
  readonly context: ClaudeContext;
}

/** Judges by these rules alone, in default mode and with no hook, to show what the rules themselves do. */
export function deciderOfRules(rules: readonly string[], { list, source, context }: RulePlace): Decide {
  const { home, cwd, flagFile, session } = context;
  const compiled = withRules(
    compileFiles([], { home, cwd, flagFile, session, mode: "default" }),
    rules.map((text) => ({ source, list, text })),
  );
  return (call) => decideClaude(compiled, call);
}
