// Scenarios for Codex, Gemini CLI and OpenCode: the everyday commands, under rules drawn from their first words.
import { commandDrawer, drawRepertoire, fill } from "./commands";
import { Random } from "./random";

const CALLS_PER_SCENARIO = 50;

interface Drawn {
  readonly words: string[];
  /** 0 allows, 1 asks and 2 denies. */
  readonly strictness: number;
}

const WRITERS: Record<string, (random: Random, rules: Drawn[]) => object> = {
  codex: (random, rules) => ({
    mode: random.pick(["on-request", "on-request", "untrusted", "never"]),
    sandbox: random.pick(["workspace-write", "workspace-write", "danger-full-access"]),
    policy: rules
      .map(({ words, strictness }) => {
        const pattern = words.map((word) => (random.chance(0.2) ? [word, "other"] : word));
        return `prefix_rule(pattern=${JSON.stringify(pattern)}, decision="${["allow", "prompt", "forbidden"][strictness]}")\n`;
      })
      .join(""),
  }),
  gemini: (random, rules) => ({
    mode: random.pick(["default", "default", "default", "autoEdit", "yolo", "plan"]),
    trusted: random.chance(0.9),
    policy: rules
      .map(({ words, strictness }) =>
        [
          '[[rule]]\ntoolName = "run_shell_command"',
          random.weighted([
            [20, `commandPrefix = ${JSON.stringify(words.join(" "))}`],
            [4, `commandRegex = ${JSON.stringify(words.join(".*"))}`],
            [strictness < 2 ? 1 : 0, ""],
          ]),
          `decision = "${["allow", "ask_user", "deny"][strictness]}"`,
          `priority = ${random.pick([1, 100, 100, 500])}`,
          `allowRedirection = ${random.chance(0.3)}\n`,
        ].join("\n"),
      )
      .join(""),
  }),
  opencode(random, rules) {
    const entries = rules.map(({ words, strictness }) => [
      words.join(random.pick([" ", " ", " * "])) + random.pick([" *", " *", "*", ""]),
      ["allow", "ask", "deny"][strictness],
    ]);
    const bash = { "*": random.pick(["ask", "ask", "allow", "deny"]), ...Object.fromEntries(entries) };
    return { policy: JSON.stringify({ permission: { bash } }) };
  },
};

function drawScenario(agent: string, random: Random, name: string) {
  const repertoire = drawRepertoire(random);
  const rules = random.some(6, 24, () => ({
    words: fill(random, random.pick(repertoire)).split(" ").slice(0, random.between(1, 2)),
    strictness: random.pick([0, 0, 0, 1, 2]),
  }));
  const calls = Array.from({ length: CALLS_PER_SCENARIO }, commandDrawer(random, repertoire));
  return { name, agent, ...WRITERS[agent]!(random, rules), calls };
}

export const OTHER_AGENTS = Object.fromEntries(
  Object.keys(WRITERS).map((agent) => [
    agent,
    (seed: number, calls: number) => {
      const random = new Random(seed);
      return Array.from({ length: Math.ceil(calls / CALLS_PER_SCENARIO) }, (_, index) =>
        drawScenario(agent, random, `seed ${seed}, scenario ${index + 1}`),
      );
    },
  ]),
);
