import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Budget } from "@/lib/analysis/patterns/budget";
import { ANY, covers, globOf, headOf, intersect, overlaps } from "@/lib/analysis/patterns/glob";
import { GlobIndex } from "@/lib/analysis/patterns/glob-index";

const glob = (pattern) => globOf(pattern.split("*"));
const anyGlob = fc.string({ unit: fc.constantFrom("a", "b", "*"), maxLength: 4 }).map(glob);
const SEEDED = { seed: 5, numRuns: 400 };

/** Every text of up to eight letters. No pattern holds `c`, which stands for the rest of the alphabet. */
const TEXTS = [""];
for (const text of TEXTS) if (text.length < 8) TEXTS.push(...[..."abc"].map((letter) => text + letter));

function matchedBy(...globs) {
  const regex = new RegExp(`^(${globs.map((one) => one.replaceAll(ANY, ".*")).join("|")})$`);
  return new Set(globs.length === 0 ? [] : TEXTS.filter((text) => regex.test(text)));
}

function matchedByBoth(one, other) {
  const theirs = matchedBy(other);
  return [...matchedBy(one)].filter((text) => theirs.has(text));
}

describe("against brute force over a small alphabet", () => {
  it("a union covers a glob exactly when it matches each of its texts", () => {
    const property = fc.property(anyGlob, fc.array(anyGlob, { maxLength: 4 }), (inner, union) => {
      const matched = matchedBy(...union);
      const covering = [...new GlobIndex(union, (one) => [one], new Budget(Infinity)).covering(inner)];
      expect(covering.length > 0).toBe([...matchedBy(inner)].every((text) => matched.has(text)));
    });
    fc.assert(property, SEEDED);
  });

  it("two globs overlap exactly when a text matches both, and the index finds the pair", () => {
    const property = fc.property(anyGlob, anyGlob, (one, other) => {
      expect(overlaps(one, other)).toBe(matchedByBoth(one, other).length > 0);
      const near = [...new GlobIndex([other], (own) => [own], new Budget(Infinity)).near(headOf(one))];
      if (overlaps(one, other)) expect(near).toHaveLength(1);
    });
    fc.assert(property, SEEDED);
  });

  it("an intersection matches the texts that both globs match, and no other", () => {
    const property = fc.property(anyGlob, anyGlob, (one, other) => {
      const shared = [...intersect(one, other, new Budget(Infinity))];
      expect([...matchedBy(...shared)].join()).toBe(matchedByBoth(one, other).join());
    });
    fc.assert(property, SEEDED);
  });
});

it("the ends of a glob do not share characters", () => {
  expect(covers(glob("ab*ba"), "aba")).toBe(false);
});

it("an intersection with too many cases stops at its budget", () => {
  const budget = new Budget(5000);
  const shared = [...intersect(glob("*a".repeat(25) + "*"), glob("*b".repeat(25) + "*"), budget)];
  expect(budget.isSpent).toBe(true);
  expect(shared.length).toBeLessThan(5000);
});
