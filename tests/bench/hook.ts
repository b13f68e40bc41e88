// How long `whyask hook` takes from start to exit, bundled as in the package, beside a Node that does nothing.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { bundle } from "../../scripts/bundle.mjs";
import { duration, type Row } from "./measure";

const RULES = 300;
const ROUNDS = 60;
const TARGET = 2;

const numbered = (count: number, make: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => make(index));

const permissions = {
  allow: [
    "Bash(gh api *)",
    ...numbered(RULES - 62, (index) => `Bash(tool${index} run *)`),
    ...numbered(20, (index) => `Edit(packages/p${index}/**)`),
  ],
  ask: ["Bash(gh api * -f *)", ...numbered(20, (index) => `Bash(tool${index} run * --force*)`)],
  deny: numbered(20, (index) => `Read(./secrets${index}/**)`),
};

const FILES = {
  ".claude/settings.json": { permissions },
  "exceptions.json": {
    whyask: 1,
    kind: "claude",
    settings: { project: { permissions } },
    exceptions: [{ ask: "Bash(gh api * -f *)", except: "Bash(gh api -X GET *)" }],
  },
  "harness.json": {
    whyask: 1,
    kind: "harness",
    harness: {
      safeCommands: ["git status", "head", ...numbered(RULES / 3 - 2, (index) => `tool${index} list`)],
      dangerousPatterns: numbered(RULES / 3, (index) => String.raw`\btool${index}\s+(destroy|purge)\b`),
      allowlist: numbered(RULES / 3, (index) => `^tool${index} run( |$)`),
    },
  },
};

const HOOKS = [
  {
    work: "The harness hook",
    flags: ["--policy", "harness.json"],
    event: "PreToolUse",
    command: "git status && tool7 run build | head -5",
    answer: '"permissionDecision":"allow"',
  },
  {
    work: "The exception hook",
    flags: ["--policy", "exceptions.json"],
    event: "PermissionRequest",
    command: "gh api -X GET search/issues -f q=bug",
    answer: '"behavior":"allow"',
  },
  {
    work: "The explaining hook",
    flags: ["--explain"],
    event: "PreToolUse",
    command: "git status && tool7 run build --force | head -5",
    answer: "whyask: ",
  },
];

/** The fastest tenth of the runs: those that other work on the machine did not disturb. */
function undisturbed(microseconds: number[]) {
  return microseconds.toSorted((one, other) => one - other)[Math.floor(microseconds.length / 10)];
}

export async function hookRows(): Promise<Row[]> {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "whyask-bench-")));
  try {
    const cwd = join(home, "project");
    const trust = { "../.claude.json": { projects: { [cwd]: { hasTrustDialogAccepted: true } } } };
    mkdirSync(join(cwd, ".git"), { recursive: true });
    for (const [name, json] of Object.entries({ ...FILES, ...trust })) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), JSON.stringify(json, null, 2));
    }
    await bundle(join(home, "whyask/dist/js"));
    writeFileSync(join(home, "whyask/package.json"), '{ "type": "module" }');
    const env = { HOME: home, WHYASK_MANAGED_SETTINGS: join(home, "managed.json") } as never;

    function time(args: string[], input = "", answer = "") {
      const start = performance.now();
      const { stdout, stderr } = spawnSync(process.execPath, args, { cwd, env, input, encoding: "utf8" });
      const microseconds = (performance.now() - start) * 1e3;
      if (!stdout.includes(answer)) throw new Error(`${args.join(" ")} answered: ${stdout}${stderr}`);
      return microseconds;
    }

    const rounds = Array.from({ length: ROUNDS }, (_, round) => [
      time(["-e", "0"]),
      ...HOOKS.map(({ flags, event, command, answer }) => {
        const call = { tool_name: "Bash", tool_input: { command: `${command}${round}` } };
        const input = JSON.stringify({ hook_event_name: event, permission_mode: "default", cwd, ...call });
        return time([join(home, "whyask/dist/js/whyask.js"), "hook", ...flags], input, answer);
      }),
    ]);
    const [bare, ...hooks] = rounds[0].map((_, column) => undisturbed(rounds.map((round) => round[column])));
    return hooks.map((took, index) => ({
      work: `${HOOKS[index].work} with ${RULES} rules, beside \`node -e 0\``,
      measured: `${(took / bare).toFixed(2)}× the time (${duration(took)} against ${duration(bare)})`,
      target: `at most ${TARGET}×`,
      holds: took <= TARGET * bare,
    }));
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
