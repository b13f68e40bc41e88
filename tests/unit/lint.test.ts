import { ESLint } from "eslint";
import { expect, test } from "vitest";

const eslint = new ESLint({ ruleFilter: ({ ruleId }) => /no-restricted|no-cycle/.test(ruleId) });

async function brokenRules(filePath: string, code: string) {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  return messages.map(({ ruleId, message }) => ruleId ?? message);
}

const PATHS = "import/no-restricted-paths";
const NAMES = "no-restricted-syntax";

test.each([
  ["a comparison of a kind", "lib/cli/new.ts", 'policy.kind === "claude";', NAMES],
  ["the other way round", "components/new.tsx", '"harness" !== trace.engine;', NAMES],
  ["a switch on a kind", "lib/replay/new.ts", 'switch (kind) { case "harness": }', NAMES],
  ["a table by kind", "lib/store/new.ts", "({ claude: 1 })[kind];", NAMES],
  ["one engine naming another", "lib/engines/harness/new.ts", 'policy.kind !== "claude";', NAMES],
  ["an engine's inside", "lib/cli/new.ts", 'import "../engines/claude/compile";', PATHS],
  ["an engine's inside, on demand", "components/new.tsx", 'import("@/lib/engines/harness/lists");', PATHS],
  ["an engine's own component", "components/new.tsx", 'import "@/components/engines/claude/state";', PATHS],
  ["an engine's entry, past the registry", "lib/cli/new.ts", 'import "../engines/claude/engine";', PATHS],
  ["another engine's inside", "lib/engines/harness/new.ts", 'import "../claude/compile";', PATHS],
  ["an import from a layer above", "lib/analysis/new.ts", 'import "../engines/registry";', PATHS],
  ["an import from the same layer", "lib/cli/new.ts", 'import "../store/policy";', PATHS],
  ["a circle", "lib/trace/call.ts", 'import type { Trace } from "./trace";', "whyask/no-cycle"],
  ["Node in the browser's code", "lib/engines/harness/new.ts", 'import "node:fs";', "no-restricted-imports"],
])("the linter refuses %s", async (_, file, code, rule) => {
  expect(await brokenRules(file, code)).toEqual([rule]);
});

test.each([
  ["an engine naming itself", "components/engines/claude/new.tsx", 'policy.kind === "claude";'],
  [
    "an engine's components using its inside",
    "components/engines/harness/new.tsx",
    'import "@/lib/engines/harness/lists";',
  ],
  [
    "an engine's public files",
    "lib/cli/new.ts",
    'import "../engines/claude"; import "../engines/harness/node";',
  ],
  ["a comparison of two kinds", "lib/analysis/new.ts", "before.kind === after.kind;"],
])("the linter accepts %s", async (_, file, code) => {
  expect(await brokenRules(file, code)).toEqual([]);
});
