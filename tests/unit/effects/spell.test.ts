import { expect, test } from "vitest";
import { actionsOf, effectsOf } from "@/lib/effects/classify";
import { isRisky, isRiskyAction } from "@/lib/effects/effect";
import { stockCalls } from "@/lib/effects/spell";
import { subjectOf } from "@/lib/trace/call";

const PLACE = { home: "/home/dev", cwd: "/home/dev/project" };
const stock = stockCalls();

test("every spelling is classified as what it spells", () => {
  const wrong = stock.filter(({ call, use }) => {
    const actions = actionsOf(call, PLACE);
    return (
      !use.effects.every((effect) => actions.some(({ effects }) => effects.includes(effect))) ||
      (use.isForcePush && !actions.some(({ isForcePush }) => isForcePush))
    );
  });
  expect(wrong.map(({ call }) => subjectOf(call))).toEqual([]);
});

test("no spelling of something harmless is risky", () => {
  const wrong = stock.filter(({ call, use }) => !isRiskyAction(use) && effectsOf(call, PLACE).some(isRisky));
  expect(wrong.map(({ call }) => subjectOf(call))).toEqual([]);
});

test("no spelling has a wildcard of the catalogue left in it", () => {
  const commands = stock.map(({ call }) => subjectOf(call));
  expect(commands.filter((command) => /^[^'"]*[*|]/.test(command))).toEqual([]);
});

// Every audit decides each of them.
test("there are at most 9,000 spellings", () => {
  expect(stock.length).toBeLessThanOrEqual(9_000);
});
