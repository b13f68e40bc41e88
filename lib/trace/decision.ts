/** From strict to loose, so that "the strictest wins" is a minimum. */
export const DECISIONS = ["deny", "ask", "classifier", "allow"] as const;
export type Decision = (typeof DECISIONS)[number];

export function isLooser(decision: Decision, than: Decision): boolean {
  return DECISIONS.indexOf(decision) > DECISIONS.indexOf(than);
}

/** The first of the items with the strictest decision. */
export function strictest<Item>(
  items: readonly Item[],
  decisionOf: (item: Item) => Decision,
): Item | undefined {
  let found: Item | undefined;
  for (const item of items)
    if (found === undefined || isLooser(decisionOf(found), decisionOf(item))) found = item;
  return found;
}
