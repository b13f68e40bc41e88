import type { Node } from "jsonc-parser";
import type { JsonPath } from "./json";
import { itemsOf, nodeAt, parseWithFaults, placesIn, type TextPlace } from "./json-tree";

/** Something in a JSON text: the value at some keys, or an item of that value, by its position or a string in it. */
export interface JsonAddress {
  readonly keys: JsonPath;
  readonly item?: string | number;
}

function stringIn(node: Node, text: string): Node | undefined {
  if (node.type === "string") return node.value === text ? node : undefined;
  // A property's first child is its key.
  for (const child of node.children?.slice(node.type === "property" ? 1 : 0) ?? []) {
    const found = stringIn(child, text);
    if (found) return found;
  }
  return undefined;
}

/** Makes a function that finds things in `text`. For what is not there, it gives the nearest key above. */
export function finderIn(text: string): (address: JsonAddress) => TextPlace {
  const [{ root }, placeOf] = [parseWithFaults(text), placesIn(text)];
  return ({ keys, item }) => {
    const nodes = keys.map((_, index) => nodeAt(root, keys.slice(0, index + 1)));
    const nearest = nodes.findLast((node) => node !== undefined) ?? root;
    const within =
      typeof item === "number"
        ? itemsOf(nodes.at(-1))[item]
        : item !== undefined && nearest && stringIn(nearest, item);
    return placeOf(within || nearest?.parent?.children?.[0] || { offset: root?.offset ?? 0, length: 0 });
  };
}
