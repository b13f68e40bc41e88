import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadAnalysis } from "@/lib/engines/analysers";
import { ODDITIES, type Oddity } from "@/lib/engines/claude/oddities";
import { DEFAULT_ENGINE } from "@/lib/engines/registry";
import { bashCall } from "@/lib/trace/call";
import { plainText } from "@/lib/trace/sentence";
import { ODDITY_SCENARIOS } from "./oddity-scenarios";
import { readTopic } from "./topics";

test("each oddity is recorded as the list states it", () => {
  const recorded = readTopic("oddities").map(({ name, mode, settings, calls: [{ observed, ...call }] }) => ({
    scenario: { name, mode, settings, call },
    decision: observed.decision,
  }));
  const stated = ODDITY_SCENARIOS.map(({ scenario: { calls, ...scenario }, decision }) => ({
    scenario: { ...scenario, call: typeof calls[0] === "string" ? bashCall(calls[0]) : calls[0] },
    decision,
  }));
  expect(recorded).toEqual(stated);
});

test("each oddity's example is decided otherwise than its counterpart", () => {
  expect(
    Object.values(ODDITIES).filter(({ example, unlike }) => example.decision === unlike.decision),
  ).toEqual([]);
});

test("the engine cites each oddity where it models it, and no other", () => {
  const folder = join(import.meta.dirname, "../../lib/engines/claude");
  const source = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".ts") && !file.startsWith("analysis"))
    .map((file) => readFileSync(join(folder, file), "utf8"))
    .join("");
  const cited = [...source.matchAll(/Oddit(?:y|ies) "([\w-]+)"(?: and "([\w-]+)")?/g)].flatMap((found) =>
    found.slice(1),
  );
  expect(new Set(cited.filter(Boolean))).toEqual(new Set(Object.keys(ODDITIES)));
});

test.each(Object.entries<Oddity>(ODDITIES).filter(([, { loosensBy, unproved }]) => loosensBy ?? unproved))(
  "a comparison finds what %s loosens, or leaves it out of the proof by name",
  async (name, { unproved }) => {
    const [after, before] = ODDITY_SCENARIOS.filter(({ scenario }) => scenario.name === name).map(
      ({ scenario }) => DEFAULT_ENGINE.fromScenario(scenario),
    );
    const { looser, scope } = (await loadAnalysis()).comparePolicies(before, after);
    if (unproved) expect(plainText(scope)).toContain(unproved);
    else expect(looser).not.toEqual([]);
  },
);
