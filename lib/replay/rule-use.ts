import { engineOf } from "../engines/registry";
import type { Policy } from "../policy/policy";
import { decidingRule } from "../trace/explain";
import type { RuleRef, Trace } from "../trace/trace";

type NamedRule = Pick<RuleRef, "text" | "list" | "source">;

export interface RuleUse extends NamedRule {
  /** Calls that it matched, whether it won or lost. */
  matched: number;
  /** Calls of which it decided the whole or a part. */
  decided: number;
}

function keyOf({ source, list, text }: NamedRule): string {
  return `${source} ${list} ${text}`;
}

/** Counts how often each rule of some policies matches and decides. */
export class RuleTally {
  readonly #uses: Map<string, RuleUse>;

  /** The engine hands out the same objects again and again, which are quicker to look up than their texts. */
  readonly #usesByRef = new WeakMap<RuleRef, RuleUse | undefined>();

  constructor(policies: readonly Policy[]) {
    this.#uses = new Map(
      policies
        .flatMap((policy) => engineOf(policy).rules(policy))
        .map(({ text, list, source }) => [
          keyOf({ text, list, source }),
          { text, list, source, matched: 0, decided: 0 },
        ]),
    );
  }

  add(trace: Trace, count: number): void {
    if (trace.matches.length === 0) return;
    const winners = [trace, ...trace.parts].map(decidingRule);
    for (const { rule } of trace.matches) {
      if (!this.#usesByRef.has(rule)) this.#usesByRef.set(rule, this.#uses.get(keyOf(rule)));
      const use = this.#usesByRef.get(rule);
      if (!use) continue;
      use.matched += count;
      if (winners.includes(rule)) use.decided += count;
    }
  }

  /** Every rule, from the busiest to those that never matched. */
  ranked(): RuleUse[] {
    return [...this.#uses.values()].sort(
      (one, other) => other.decided - one.decided || other.matched - one.matched,
    );
  }
}
