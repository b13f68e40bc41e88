// Prints the scenarios in which Claude Code runs our own hooks, installed by the text that whyask writes.
import { exportWithHook, withExplainingHook } from "@/lib/engines/claude";
import { DEFAULT_INSTALL } from "@/lib/engines/engine";
import { bashCall } from "@/lib/trace/call";
import { HOME, PROJECT } from "@/lib/engines/claude/node/recorder/layout";
import type { Scenario } from "@/lib/engines/claude/node/recorder/recording";

const POLICY = DEFAULT_INSTALL.policyFile;
const LOCAL = ".claude/settings.local.json";
const read = (file_path: string) => ({ tool: "Read", input: { file_path } });
const write = (file_path: string) => ({ tool: "Write", input: { file_path, content: "x" } });
const text = (permissions: object) => JSON.stringify({ permissions });

const GH = { allow: ["Bash(gh api *)"], ask: ["Bash(gh api * -f *)", "Read(./docs/**)"] };
const SEARCH = "gh api -X GET search/issues -f q=bug";
const OBJECTION = text({ ask: ["Bash(gh api * search/*)"] });
const exceptions = {
  whyask: 1,
  kind: "claude",
  exceptions: [
    { ask: GH.ask[0], except: "Bash(gh api -X GET *)" },
    { ask: GH.ask[1], except: "Read(./docs/public/**)" },
  ],
};
const excepting = exportWithHook(text(GH), "project", "PermissionRequest", DEFAULT_INSTALL).text;

function withExceptions(name: string, more: Partial<Scenario> = {}): Scenario {
  const start = more.start ?? PROJECT;
  const files = { [`${start}/${POLICY}`]: exceptions, [`${start}/.claude/settings.json`]: excepting };
  const layout = { ...more.layout, files: { ...files, ...more.layout?.files } };
  return { name: `exceptions: ${name}`, calls: [SEARCH, "gh api -X GET user -f a=b"], ...more, layout };
}

function withGate(mode: string, unattended: boolean, permissions = {}): Scenario {
  const project = exportWithHook(text(permissions), "project", "PreToolUse", {
    ...DEFAULT_INSTALL,
    unattended,
  }).text;
  const harness = { mode, allowlist: ["^npm test$", "^make "] };
  return {
    name: `gate: ${mode}${unattended ? ", unattended" : ""}${Object.keys(permissions).length > 0 ? ", beside rules" : ""}`,
    settings: { project },
    layout: { files: { [POLICY]: { whyask: 1, kind: "harness", harness } } },
    calls: [
      ...[
        "ls",
        "npm test",
        "npm install",
        "make all",
        "git log",
        "sudo ls",
        "ls && git push",
        "echo a > a.txt",
      ],
      ...[read(`${PROJECT}/README.md`), write(`${PROJECT}/new.txt`)],
    ],
  };
}

const RULES = { allow: ["Bash(npm test)"], ask: ["Bash(git push *)"], deny: ["Bash(curl *)"] };
const explaining = withExplainingHook(text(RULES), "user", DEFAULT_INSTALL.program);
const COMMANDS = [
  "ls",
  "npm test",
  "make",
  "git push",
  "curl example.com",
  "touch a",
  "ls && cat /etc/passwd",
];

const scenarios: Scenario[] = [
  withExceptions("only the excepted calls run", {
    files: ["docs/public/a", "docs/b"],
    layout: { links: { "docs/public/link": "../b" } },
    calls: [
      ...[SEARCH, "gh api -X POST issues -f a=b", `${SEARCH} && make`, `${SEARCH} > out`, "make"],
      ...["public/a", "b", "public/link"].map((name) => read(`${PROJECT}/docs/${name}`)),
    ],
  }),
  withExceptions("the main checkout's local file asks", {
    start: `${HOME}/wt`,
    layout: { worktrees: { [`${HOME}/wt`]: "." }, files: { [LOCAL]: OBJECTION } },
  }),
  withExceptions("a sub-folder's own local file asks", {
    start: `${PROJECT}/src`,
    layout: { files: { [`src/${LOCAL}`]: OBJECTION } },
  }),
  withExceptions("a managed drop-in asks", {
    layout: { files: { "/etc/claude-code/managed-settings.d/gh.json": OBJECTION } },
  }),
  withExceptions("the project is not trusted", { trusted: false }),
  withExceptions("after a cd", { calls: [{ ...bashCall("cd src"), movesTo: `${PROJECT}/src` }, SEARCH] }),
  ...["default", "auto-accept", "plan", "full-auto"].map((mode) => withGate(mode, false)),
  withGate("default", true),
  withGate("default", false, { ask: ["Bash(npm test)"], deny: ["Bash(make *)"] }),
  { ...withGate("default", false), name: "gate: its policy is broken", layout: { files: { [POLICY]: "{" } } },
  ...["default", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions"].map((mode) => ({
    name: `explain: ${mode}`,
    mode,
    settings: { user: explaining },
    calls: COMMANDS,
  })),
  {
    name: "explain: mistaken, for it cannot see flag settings",
    settings: { user: explaining, flag: text({ allow: ["Bash(make)"], deny: ["Bash(git push *)"] }) },
    calls: ["make", "git push"],
  },
  {
    name: "explain: in a terminal",
    terminal: true,
    mode: "default",
    settings: { user: explaining },
    calls: ["git push", { tool: "Bash", input: { command: "ls && make", description: "Build it" } }],
  },
];
for (const scenario of scenarios) console.log(JSON.stringify(scenario));
