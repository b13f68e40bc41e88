import { dequal } from "dequal/lite";

/** The items that `others` has no equal of. */
export function lacking<Item>(items: readonly Item[] = [], others: readonly Item[] = []): Item[] {
  return items.filter((item) => !others.some((other) => dequal(item, other)));
}
