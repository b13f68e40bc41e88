import { locateSegments } from "../../trace/wildcard";
import type { Budget } from "./budget";

/** Stands for any text. No command holds this character, so it can never be mistaken for a literal. */
export const ANY = "\0";

/** Literal text with `ANY` for each wildcard. It stands for the set of texts that it matches. */
export type Glob = string;

export function globOf(segments: readonly string[]): Glob {
  return segments.join(ANY).replace(/\0+/g, ANY);
}

/** The literal text before the first wildcard. */
export function headOf(glob: Glob): string {
  const wildcard = glob.indexOf(ANY);
  return wildcard < 0 ? glob : glob.slice(0, wildcard);
}

function tailOf(glob: Glob): string {
  return glob.slice(glob.lastIndexOf(ANY) + 1);
}

/** What each wildcard takes when `glob` matches `text`, the earlier ones as little as they can. */
export function captures(glob: Glob, text: string): string[] | undefined {
  const segments = glob.split(ANY);
  const starts = locateSegments(segments, text);
  return starts
    ?.slice(1)
    .map((end, index) => text.slice((starts[index] ?? 0) + (segments[index]?.length ?? 0), end));
}

/**
 * Whether `outer` matches all that `inner` does: `git *` covers `git push *`. `inner` is matched as plain
 * text, in which only a wildcard of `outer` can take an `ANY`. It follows that several globs cover `inner`
 * together only if one of them does alone.
 */
export function covers(outer: Glob, inner: Glob): boolean {
  return locateSegments(outer.split(ANY), inner) !== undefined;
}

/** Whether one text could start with both of these. */
export function headsMeet(one: string, other: string): boolean {
  return one.startsWith(other) || other.startsWith(one);
}

/**
 * Whether some text matches both. If each has a wildcard, only their beginnings and ends have to agree:
 * `a*b*c` and `a*x*c` share `abxc`.
 */
export function overlaps(one: Glob, other: Glob): boolean {
  if (!one.includes(ANY)) return covers(other, one);
  if (!other.includes(ANY)) return covers(one, other);
  const [tail, otherTail] = [tailOf(one), tailOf(other)];
  return headsMeet(headOf(one), headOf(other)) && (tail.endsWith(otherTail) || otherTail.endsWith(tail));
}

const STEPS_PER_STATE = 50;

/**
 * Globs that together match exactly what both `one` and `other` do. There can be exponentially many, so the
 * list is whole only if the budget is not spent afterwards.
 */
export function* intersect(one: Glob, other: Glob, budget: Budget): Generator<Glob> {
  if (!overlaps(one, other)) return;
  if (covers(one, other)) return yield other;
  if (covers(other, one)) return yield one;

  const seen = new Set<string>();
  const pending: [number, number, Glob][] = [[0, 0, ""]];
  const visit = (i: number, j: number, built: Glob): void => {
    const state = `${i} ${j} ${built}`;
    if (!seen.has(state)) pending.push([i, j, built]);
    seen.add(state);
  };
  for (let next = pending.pop(); next && budget.spend(STEPS_PER_STATE); next = pending.pop()) {
    const [i, j, built] = next;
    const [left, right] = [one[i], other[j]];
    if (left === undefined && right === undefined) yield built;
    else if (left === ANY && right === ANY) {
      const open = built.endsWith(ANY) ? built : built + ANY;
      visit(i, j + 1, open);
      visit(i + 1, j, open);
    } else if (left === ANY) {
      visit(i + 1, j, built);
      // Last in, first out: literals that stand apart read better than literals that share characters.
      if (right !== undefined) visit(i, j + 1, built + right);
    } else if (right === ANY) {
      visit(i, j + 1, built);
      if (left !== undefined) visit(i + 1, j, built + left);
    } else if (left === right) visit(i + 1, j + 1, built + left);
  }
}
