import { expect, test } from "vitest";
import { parseShell } from "@/lib/shell/bash/parse";
import { drawScenarios } from "../../differential/scenarios";

test("a seed always draws the same scenarios", () => {
  expect(drawScenarios(1, 100)).toEqual(drawScenarios(1, 100));
  expect(drawScenarios(1, 100)).not.toEqual(drawScenarios(2, 100));
});

test("generated commands have the shapes that agents write", () => {
  const commands = drawScenarios(1, 5000).flatMap(({ calls }) =>
    calls.filter((call) => typeof call === "string"),
  );
  const share = (test: (command: string) => boolean) => commands.filter(test).length / commands.length;
  expect(share((command) => parseShell(command).parts.length > 1)).toBeCloseTo(2 / 3, 1);
  expect(share((command) => command.includes(" | "))).toBeGreaterThan(1 / 3);
  expect(share((command) => command.includes("\n"))).toBeCloseTo(1 / 5, 1);
  expect(share((command) => command.includes("<<"))).toBeCloseTo(1 / 10, 1);
});
