import type { Budget } from "./budget";
import { covers, headOf, type Glob } from "./glob";

export interface GlobEntry<Owner> {
  readonly glob: Glob;
  readonly owner: Owner;
}

/**
 * Finds globs by their literal beginnings, so that a rule is not compared with every other.
 * Once the budget is spent, it finds nothing.
 */
export class GlobIndex<Owner> {
  private readonly byHead = new Map<string, GlobEntry<Owner>[]>();
  private readonly sortedHeads: readonly string[];
  private readonly headLengths: readonly number[];

  constructor(
    owners: readonly Owner[],
    globsOf: (owner: Owner) => readonly Glob[],
    private readonly budget: Budget,
  ) {
    for (const owner of owners)
      for (const glob of globsOf(owner)) {
        const entries = this.byHead.get(headOf(glob));
        if (entries) entries.push({ glob, owner });
        else this.byHead.set(headOf(glob), [{ glob, owner }]);
      }
    this.sortedHeads = [...this.byHead.keys()].sort();
    this.headLengths = [...new Set(this.sortedHeads.map((head) => head.length))].sort((a, b) => a - b);
  }

  /** The owners of the globs that cover `glob`, the shortest head first. */
  *covering(glob: Glob): Generator<Owner> {
    for (const entry of this.leadingTo(headOf(glob))) if (covers(entry.glob, glob)) yield entry.owner;
  }

  /** The entries whose head `text` starts with, the shortest first. */
  *leadingTo(text: string): Generator<GlobEntry<Owner>> {
    for (const length of this.headLengths) {
      if (length > text.length) return;
      yield* this.entriesAt(text.slice(0, length));
    }
  }

  /** The entries that could match a text that starts with `head`. */
  *near(head: string): Generator<GlobEntry<Owner>> {
    yield* this.leadingTo(head);
    for (let at = this.firstAfter(head); this.sortedHeads[at]?.startsWith(head); at++)
      yield* this.entriesAt(this.sortedHeads[at] ?? "");
  }

  private entriesAt(head: string): readonly GlobEntry<Owner>[] {
    const entries = this.byHead.get(head) ?? [];
    return this.budget.spend(entries.length) ? entries : [];
  }

  private firstAfter(head: string): number {
    let [low, high] = [0, this.sortedHeads.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.sortedHeads[middle] ?? "") <= head) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
