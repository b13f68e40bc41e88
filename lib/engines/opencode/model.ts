import { covers } from "../../analysis/patterns/glob";
import type { AgentModel } from "../rule-file/model";
import { globsOf, readConfig, type OpenCodeRule } from "./config";
import { CHECKS, judge, ORDER } from "./judge";
import { translator } from "./translator";

export const model: AgentModel<OpenCodeRule> = {
  checks: CHECKS,
  order: ORDER,
  translator,
  example: `{
  "permission": {
    "bash": {
      "*": "ask",
      "npm test *": "allow",
      "make *": "allow",
      "git push *": "ask",
      "git push --force *": "deny",
      "terraform *": "deny"
    }
  }
}
`,
  unseen:
    "This is its build agent. Other config files, plugins, agents in Markdown and keys that decide nothing are not read.",
  read: readConfig,
  judge,
  alwaysBeats(winner, loser) {
    const isAsWide =
      (winner.isForCommands || !loser.isForCommands) && (winner.isForFolders || !loser.isForFolders);
    // A glob has no way to say "one character", and would claim too much for it.
    const outer = winner.pattern.includes("?") ? [] : globsOf(winner.pattern);
    const isCovered = globsOf(loser.pattern).every((inner) => outer.some((glob) => covers(glob, inner)));
    return winner.ref.index > loser.ref.index && isAsWide && isCovered;
  },
};
