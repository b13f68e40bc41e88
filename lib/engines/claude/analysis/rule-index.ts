import type { Budget } from "../../../analysis/patterns/budget";
import { GlobIndex, type GlobEntry } from "../../../analysis/patterns/glob-index";
import type { Pattern } from "./rule-patterns";

/** Rules, by what they match. */
export class RuleIndex<Rule extends { readonly patterns: readonly Pattern[] }> {
  private readonly bySpace = new Map<string, GlobIndex<Rule>>();

  constructor(
    readonly rules: readonly Rule[],
    private readonly budget: Budget,
  ) {}

  /** The first rule that covers the pattern and passes the test. */
  findCover({ space, glob }: Pattern, counts: (rule: Rule) => boolean): Rule | undefined {
    for (const rule of this.indexOf(space).covering(glob)) if (counts(rule)) return rule;
    return undefined;
  }

  /** The globs that could match a text that starts with `head`. */
  near(space: string, head: string): Iterable<GlobEntry<Rule>> {
    return this.indexOf(space).near(head);
  }

  /** The globs whose literal beginning `text` starts with. */
  leadingTo(space: string, text: string): Iterable<GlobEntry<Rule>> {
    return this.indexOf(space).leadingTo(text);
  }

  private indexOf(space: string): GlobIndex<Rule> {
    const index =
      this.bySpace.get(space) ??
      new GlobIndex(
        this.rules,
        ({ patterns }) => patterns.flatMap((one) => (one.space === space ? one.glob : [])),
        this.budget,
      );
    this.bySpace.set(space, index);
    return index;
  }
}
