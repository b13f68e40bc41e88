import type { Decide, RuleList } from "../../../trace/trace";
import { compileFiles, withRules } from "../compile";
import { forRulesAlone, type ClaudeContext, type Source } from "../context";
import { decideClaude } from "../decide";

/** Where a rule is meant to go. Both its list and its source change what it matches. */
export interface RulePlace {
  readonly list: RuleList;
  readonly source: Source;
  readonly context: ClaudeContext;
}

/** Judges by these rules alone, in default mode and with no hook, to show what the rules themselves do. */
export function deciderOfRules(rules: readonly string[], { list, source, context }: RulePlace): Decide {
  const compiled = withRules(
    compileFiles([], forRulesAlone(context)),
    rules.map((text) => ({ source, list, text })),
  );
  return (call) => decideClaude(compiled, call);
}
