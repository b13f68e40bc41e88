import type { AgentModel } from "../rule-file/model";
import { CHECKS, judge, ORDER } from "./judge";
import { readRules, type GeminiRule } from "./rules";
import { translator } from "./translator";

function covers(winner: GeminiRule, loser: GeminiRule): boolean {
  const inEveryMode =
    winner.modes.length === 0 ||
    (loser.modes.length > 0 && loser.modes.every((mode) => winner.modes.includes(mode)));
  if (!inEveryMode || !winner.test) return inEveryMode;
  if (winner.prefix === undefined || loser.prefix === undefined) return false;
  return `${loser.prefix} `.startsWith(`${winner.prefix} `);
}

export const model: AgentModel<GeminiRule> = {
  checks: CHECKS,
  order: ORDER,
  translator,
  example: `[[rule]]
toolName = "run_shell_command"
commandPrefix = ["npm test", "make"]
decision = "allow"
priority = 100

[[rule]]
toolName = "run_shell_command"
commandPrefix = "git push"
decision = "ask_user"
priority = 500

[[rule]]
toolName = "run_shell_command"
commandPrefix = ["git push --force", "terraform"]
decision = "deny"
priority = 900
`,
  unseen: "The session is interactive, with no sandbox. Other policy files and `settings.json` are not read.",
  read: readRules,
  judge,
  alwaysBeats(winner, loser) {
    const isFirst =
      winner.rank > loser.rank || (winner.rank === loser.rank && winner.ref.index < loser.ref.index);
    return isFirst && covers(winner, loser);
  },
};
