import { MODES, SOURCES } from "@/lib/engines/claude/context";
import type { Call } from "@/lib/trace/call";
import { commandDrawer, drawRepertoire, fill } from "./commands";
import { Random } from "./random";
import { FILTERS, PATH_RULES, TOOL_PATHS } from "./vocabulary";

const CALLS_PER_SCENARIO = 25;
const OTHER_RULES = [
  "WebFetch(domain:a.example)",
  "WebFetch(domain:*.a.example)",
  "WebFetch",
  "mcp__tracker",
  "mcp__tracker__get_*",
  "Write",
  "Read",
];

function drawBashRule(random: Random, repertoire: readonly string[]): string {
  const template = random.weighted([
    [10, repertoire],
    [2, FILTERS],
    [1, ["git commit -m x", "python3 -", "cat x", "cd x", "echo x"]],
  ]);
  const command = fill(random, random.pick(template));
  const words = command.split(" ");
  const head = words.slice(0, random.between(1, 2)).join(" ");
  const pattern = random.weighted([
    [8, `${head} *`],
    [4, `${head}:*`],
    [2, `${head}*`],
    [2, command],
    [1, `${words[0]} * ${words.at(-1)}`],
    [1, `* ${words.at(-1)}*`],
    [0.3, `${words[0]} * | ${random.pick(["sh", "head*", "tee *"])}`],
  ]);
  return `Bash(${pattern})`;
}

function drawPermissions(random: Random, repertoire: readonly string[]) {
  const rule = () =>
    random.weighted([
      [15, drawBashRule(random, repertoire)],
      [4, `${random.pick(["Read", "Edit"])}(${random.pick(PATH_RULES)})`],
      [0.7, random.pick(OTHER_RULES)],
    ]);
  return {
    allow: [...random.some(3, 12, rule), ...(random.chance(0.06) ? ["Bash"] : [])],
    ask: random.some(0, 1, rule),
    deny: [...random.some(0, 1, rule), ...(random.chance(0.2) ? ["Read(.env)"] : [])],
    ...(random.chance(0.1) && {
      additionalDirectories: [random.pick(["/home/dev/shared", "../other", "~/notes"])],
    }),
    ...(random.chance(0.08) && { defaultMode: random.pick(MODES) }),
  };
}

function drawToolCall(random: Random, serial: number): Call {
  const path = random.pick(TOOL_PATHS);
  // An existing file must be read before it is written, so each edit gets a folder of its own.
  const fresh = path.replace(/[^/]+$/, (name) => `new${serial}/${name}`);
  return random.weighted<Call>([
    [4, { tool: "Read", input: { file_path: path } }],
    [3, { tool: "Write", input: { file_path: fresh, content: "x" } }],
    [2, { tool: "Edit", input: { file_path: fresh, old_string: "", new_string: "x" } }],
    [
      1,
      {
        tool: "WebFetch",
        input: { url: random.pick(["https://a.example/", "https://api.a.example/x"]), prompt: "p" },
      },
    ],
    [1, { tool: `mcp__tracker__${random.pick(["get_issue", "close_issue"])}`, input: {} }],
  ]);
}

function drawScenario(random: Random, name: string) {
  const repertoire = drawRepertoire(random);
  const command = commandDrawer(random, repertoire);
  const sources = random.some(1, 3, () => random.pick(SOURCES));
  return {
    name,
    mode: random.weighted([
      [8, "default"],
      [3, undefined],
      [4, "acceptEdits"],
      [3, "auto"],
      [1.5, "plan"],
      [1.5, "dontAsk"],
      [1.5, "bypassPermissions"],
    ]),
    settings: Object.fromEntries(
      sources.map((source) => [source, { permissions: drawPermissions(random, repertoire) }]),
    ),
    ...(random.chance(0.05) && { trusted: false }),
    ...(random.chance(0.06) && { hookDecision: random.pick(["allow", "allow", "ask"]) }),
    files: TOOL_PATHS,
    calls: Array.from({ length: CALLS_PER_SCENARIO }, (_, serial) =>
      random.chance(0.12) ? drawToolCall(random, serial) : command(),
    ),
  };
}

/** Policies and calls drawn together. The same seed gives the same scenarios. */
export function drawScenarios(seed: number, calls: number) {
  const random = new Random(seed);
  return Array.from({ length: Math.ceil(calls / CALLS_PER_SCENARIO) }, (_, index) =>
    drawScenario(random, `seed ${seed}, scenario ${index + 1}`),
  );
}
