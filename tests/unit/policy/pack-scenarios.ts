import { addPack, PACKS } from "@/lib/engines/claude/packs/packs";
import { newClaudePolicy } from "@/lib/engines/claude/policy";

/** Each pack alone and all of them together, in default and auto mode: what tests/fixtures/packs.jsonl records. */
export const PACK_CASES = [...PACKS.map((pack) => [pack]), PACKS].flatMap((packs) =>
  (["default", "auto"] as const).map((mode) => {
    const policy = packs.reduce((next, pack) => addPack(next, pack, "project"), newClaudePolicy());
    const name = `${packs.length > 1 ? "all packs" : packs[0]?.id} in ${mode} mode`;
    const scenario = { name, mode, settings: policy.settings, calls: policy.tests.map(({ call }) => call) };
    return { name, scenario, policy: { ...policy, context: { ...policy.context, mode } } };
  }),
);
