import type { PolicyTest } from "../../../policy/policy";
import { expandTemplate } from "../../../policy/template";
import { addTests, testOf } from "../../../policy/test-edits";
import { RULE_LISTS } from "../../../trace/trace";
import type { Source } from "../context";
import { addFamily } from "../editing/families";
import type { ClaudePolicy, Family } from "../policy";
import { entriesIn } from "../read-policy";
import { DOCKER_PACK } from "./docker";
import { GIT_PACK } from "./git";
import { GITHUB_PACK } from "./github";
import { GO_PACK, NODE_PACK, PYTHON_PACK, RUST_PACK } from "./languages";
import type { Pack } from "./pack";
import { SECRETS_PACK } from "./secrets";

export const PACKS: readonly Pack[] = [
  GIT_PACK,
  GITHUB_PACK,
  NODE_PACK,
  PYTHON_PACK,
  RUST_PACK,
  GO_PACK,
  DOCKER_PACK,
  SECRETS_PACK,
];

function familiesOf(pack: Pack, source: Source): Family[] {
  return RULE_LISTS.flatMap((list) =>
    (pack.rules[list] ?? []).map((template) => ({ source, list, template })),
  );
}

/** Adds the pack's rules to a source, and its tests for calls that the policy does not test yet. */
export function addPack(policy: ClaudePolicy, pack: Pack, source: Source): ClaudePolicy {
  const withRules = familiesOf(pack, source).reduce((next, family) => addFamily(next, family), policy);
  return addTests(
    withRules,
    pack.tests.filter(({ call }) => !testOf(policy, call)),
  );
}

/** Whether the source holds every rule of the pack. */
export function hasPack(policy: ClaudePolicy, pack: Pack, source: Source): boolean {
  return familiesOf(pack, source).every((family) => {
    const present = new Set(entriesIn(policy, family).map(({ text }) => text));
    return expandTemplate(family.template).every((rule) => present.has(rule));
  });
}

export const PACK_TESTS: readonly PolicyTest[] = PACKS.flatMap(({ tests }) => tests);
