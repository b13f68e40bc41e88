import { isLooser } from "../../trace/decision";
import type { AgentModel } from "../rule-file/model";
import { CHECKS, judge, ORDER } from "./judge";
import { readRules, type CodexRule } from "./rules";
import { translator } from "./translator";

export const model: AgentModel<CodexRule> = {
  checks: CHECKS,
  order: ORDER,
  translator,
  example: `prefix_rule(pattern = ["npm", "test"], decision = "allow")
prefix_rule(pattern = ["make"], decision = "allow")
prefix_rule(pattern = ["git", "push"], decision = "prompt")
prefix_rule(pattern = ["git", "push", "--force"], decision = "forbidden")
prefix_rule(pattern = ["terraform"], decision = "forbidden")
`,
  unseen: "Other `.rules` files and `config.toml` are not read.",
  read: readRules,
  judge,
  alwaysBeats(winner, loser) {
    const covers = winner.pattern.every((choices, at) =>
      loser.pattern[at]?.every((word) => choices.includes(word)),
    );
    return covers && isLooser(loser.ref.list, winner.ref.list);
  },
};
