interface Counted {
  readonly count: number;
}

export function byCount(one: Counted, other: Counted): number {
  return other.count - one.count;
}

/** Keeps the most frequent of any number of items, in bounded memory. */
export class Ranking<Item extends Counted> {
  readonly #limit: number;
  #items: Item[] = [];
  #floor = 0;
  /** How many items were offered, and the sum of their counts. */
  distinct = 0;
  total = 0;

  constructor(limit: number) {
    this.#limit = limit;
  }

  add(item: Item): void {
    this.distinct++;
    this.total += item.count;
    if (item.count <= this.#floor) return;
    this.#items.push(item);
    if (this.#items.length < this.#limit * 2) return;
    this.#items = this.top();
    this.#floor = this.#items.at(-1)?.count ?? 0;
  }

  top(): Item[] {
    return this.#items.sort(byCount).slice(0, this.#limit);
  }
}
