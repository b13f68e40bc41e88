// Scenarios for the sandbox and for odd paths. Each starts from an everyday one, so that the area meets rules and modes.
import type { Call } from "@/lib/trace/call";
import { Random } from "./random";
import { drawScenarios } from "./scenarios";

const EXCLUDED = ["docker *", "git *", "gh *", "npm test *", "git status", "make:*", "python3 *"];

export function drawSandboxScenarios(seed: number, calls: number) {
  const random = new Random(seed);
  const drawSandbox = (isFirst: boolean) => ({
    ...((isFirst || random.chance(0.2)) && { enabled: random.chance(0.92) }),
    ...((isFirst || random.chance(0.2)) && { autoAllowBashIfSandboxed: random.chance(0.85) }),
    ...(random.chance(0.25) && { allowUnsandboxedCommands: random.chance(0.4) }),
    ...(random.chance(0.4) && { excludedCommands: random.some(1, 3, () => random.pick(EXCLUDED)) }),
  });
  const retried = (command: string): Call => ({
    tool: "Bash",
    input: { command, dangerouslyDisableSandbox: true },
  });
  return drawScenarios(seed, calls).map((scenario) => ({
    ...scenario,
    settings: Object.fromEntries(
      Object.entries(scenario.settings).map(([source, file], index) => [
        source,
        { ...file, sandbox: drawSandbox(index === 0) },
      ]),
    ),
    calls: scenario.calls.map((call) =>
      typeof call === "string" && random.chance(0.08) ? retried(call) : call,
    ),
  }));
}

const FOLDERS = [
  "project",
  "project/src",
  "project/BACKUP~1",
  "project/old.",
  "project/a~b",
  "project/.claude",
  "shared",
  "other",
  ".claude/skills/a",
  ".claude/agents",
  ".claude/tasks",
  ".claude",
];
const NAMES = [
  "notes.txt",
  "a.aux",
  "aux.txt",
  "HEAD~1.patch",
  "end.",
  "a.COM1",
  "a.nul.md",
  "settings.json",
  "CLAUDE.md",
];
const COMMANDS = [
  "cat {}",
  "head -5 {}",
  "grep TODO {}",
  "touch {}",
  "echo x > {}",
  "cp README.md {}",
  "rm {}",
  "tool {}",
  "ls && cat {}",
];
const SKILLS = ["review", "code-review", "loop", "proactive", "simplify", "update-config", "security-review"];

export function drawPathScenarios(seed: number, calls: number) {
  const random = new Random(seed);
  const drawPath = () => `/home/dev/${random.pick(FOLDERS)}/${random.pick(NAMES)}`;
  return drawScenarios(seed, calls).map((scenario) => {
    const files = random.some(8, 8, drawPath).filter((path) => !path.endsWith(".claude/settings.json"));
    const drawCall = (_: unknown, serial: number): Call | string =>
      random.weighted<Call | string>([
        [3, { tool: "Read", input: { file_path: random.pick(files) } }],
        // An existing file must be read before it is written, so each write gets a folder of its own.
        [
          3,
          {
            tool: "Write",
            input: { file_path: drawPath().replace(/[^/]+$/, `new${serial}/$&`), content: "x" },
          },
        ],
        [4, random.pick(COMMANDS).replace("{}", random.pick(files))],
        [1, { tool: "Skill", input: { skill: random.pick(SKILLS) } }],
      ]);
    const settings = Object.entries(scenario.settings).map(([source, { permissions }]) => [
      source,
      {
        permissions: {
          ...permissions,
          allow: [
            ...permissions.allow,
            random.pick(["Bash(tool *)", "Read(~/**)", "Edit(**)", "Skill(loop)", "Bash(touch *)"]),
          ],
          deny: [...permissions.deny, ...(random.chance(0.2) ? [`Skill(${random.pick(SKILLS)})`] : [])],
          ...(random.chance(0.3) && { additionalDirectories: ["/home/dev/shared"] }),
          ...(random.chance(0.2) && { blockReadsOutsideWorkingDirectories: true }),
          ...(random.chance(0.2) && { blockWritesOutsideWorkingDirectories: true }),
        },
      },
    ]);
    return {
      ...scenario,
      settings: Object.fromEntries(settings),
      files: [...scenario.files, ...files],
      calls: scenario.calls.map(drawCall),
    };
  });
}
