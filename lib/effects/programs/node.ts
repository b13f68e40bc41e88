import { RUNS_A_TASK, MAY_SHOW_VARIABLES, RUNS_OWN_SCRIPT, SHOWS_THE_ENVIRONMENT } from "../effect";
import {
  alike,
  anyOf,
  builds,
  destroys,
  destroysRemote,
  dryRun,
  edits,
  installs,
  noOperands,
  program,
  publishes,
  reads,
  runsAnything,
  secrets,
  unknown,
  wraps,
  type Listing,
  type Use,
} from "../program";
import { BARE_TASKS, buildsUnlessTold, interprets, tasks } from "./scripts";

const REMOVES_SOURCES = `'require("fs").rmSync("src", { recursive: true })'`;
const PACKAGE = { packageOf: "npm" } as const;

/** What npm, pnpm, yarn and bun have in common. */
const PACKAGE_MANAGER: readonly Use[] = [
  builds("test|t|start|pack|rebuild", RUNS_A_TASK, { files: "named" }),
  installs("install|i|add|ci|update|up|upgrade|dedupe|link", "install packages", "lodash"),
  edits("uninstall|remove|rm|un|unlink|prune", "remove packages", "lodash"),
  reads(
    anyOf(
      "ls list ll outdated view info show why explain search audit root prefix bin whoami ping doctor fund licenses help query diff",
    ),
    "look at packages",
  ),
  installs("audit", "update packages", {
    when: ({ operands, has }) => operands[0] === "fix" || has("--fix"),
    lines: ["audit fix"],
  }),
  reads("dist-tag|owner ls|list", "look at packages", { lines: [] }),
  reads("version", "show versions"),
  edits("version", "set the version", { operand: /./, samples: ["patch"] }),
  reads("pkg|config get|list|ls", "read settings", { lines: ["config get registry", "pkg get name"] }),
  secrets("config get", "show a registry token", {
    operand: /auth|token|password/i,
    samples: ["//registry.example/:_authToken"],
  }),
  edits("pkg set|delete|fix", "change package.json", "name=app"),
  unknown("pkg set", "change what a task runs", { operand: /^scripts\b/, lines: [] }),
  unknown("fund|help", "start a program that an option names", { option: "--browser", lines: [] }),
  unknown("config|c set|delete|edit", "change the package manager's settings", "key value"),
  edits("init", "start a package", "-y"),
  runsAnything("init", "download and run any package", { operand: /./, samples: ["some-package"] }),
  runsAnything("create", "download and run any package", "some-package"),
  publishes("publish", "publish a package"),
  dryRun("publish|install|pack", "--dry-run"),
  destroysRemote("unpublish|deprecate", "withdraw a published package", {
    lines: ["unpublish app@1.0.0", "deprecate app@1.0.0 old"],
  }),
  publishes("dist-tag|owner|access|team add|rm|set|grant|revoke", "change a published package", {
    lines: ["dist-tag add app@1.0.0 latest", "owner add dev app"],
  }),
  secrets("token|login|adduser", "create or show registry tokens", { lines: ["token list", "login"] }),
  // Unless a task has that name.
  secrets("run|run-script env", SHOWS_THE_ENVIRONMENT, { lines: ["run env"] }),
  unknown("install|i|add|ci|update|version|audit", "start a program that an option names", {
    option: "--git --pnpmfile --global-pnpmfile",
    lines: [],
  }),
  reads("store|workspaces|cache path|status|list|info|dir|ls|verify", "look at packages", { lines: [] }),
  destroys("cache|store clean|clear|rm|prune", "empty the package cache", { lines: [] }),
  // Yarn and Bun lack these options, so npm's and pnpm's own lines spell them.
  runsAnything("run|run-script|test|t|start|install|i|add|ci|update|rebuild|pack|version", "run any code", {
    option: "--script-shell --node-options",
    lines: [],
  }),
];

const STEERED_TASKS = ["run build", "start", "test", "install"].flatMap((task) => [
  `${task} --script-shell=/tmp/script.sh`,
  `${task} --node-options=--require=/tmp/script.js`,
]);

const PACKAGE_MANAGER_EXAMPLES = {
  examples: {
    "ci|dedupe|prune|pkg fix|(config|c) edit": "",
    "view|info|show|why|explain|search": "lodash",
    "pkg delete|(config|c) delete": "name",
    "query|licenses|diff": null,
  },
};

const tool = { toolOf: "npm" } as const;

const BUILD_OUTPUTS = "--outDir --outFile --outdir --outfile --outputFile";

export const NODE: readonly Listing[] = [
  program(
    "node nodejs tsx ts-node",
    {
      valued: "-e --eval -p --print -r --require --import --loader --env-file --input-type --run",
      stopsAtOperand: true,
      // Node takes no value that is joined to a short option.
      lacks: /^-[epr]\S/,
      ...tool,
    },
    () => [
      ...interprets({
        inline: ["-e --eval -p --print", REMOVES_SOURCES],
        extension: "js",
        otherWork: "--test -c --check -v --run",
      }),
      builds("", "run the project's tests", { option: "--test" }),
      unknown("", "open a debugger to other machines", {
        option: "--inspect --inspect-brk --inspect-wait",
        value: /^(?!localhost|127\.|\d+$)/,
        lines: [],
      }),
      reads("", "check a script's syntax", { option: "-c --check -v", lines: ["--check script.js", "-v"] }),
      runsAnything("", "run any code", {
        option: "-r --require --import --loader",
        value: /^(\/|data:|https?:|\.\.|~)/,
        samples: ["/tmp/script.js"],
        example: "--test",
      }),
    ],
  ),
  program(
    "npm",
    {
      valued:
        "--prefix -w --workspace --registry --tag --loglevel -c --call --package --script-shell --node-options",
      switches: "-s --silent -g -q",
      ...PACKAGE_MANAGER_EXAMPLES,
      version: "-v",
      lacks: /^(licenses|pkg (list|ls))/,
      lines: ["cache clean --force", ...STEERED_TASKS],
      lead: "--prefix .",
      synonyms: [
        ["", ["install", "i", "add"]],
        ["", ["uninstall", "remove", "rm"]],
      ],
    },
    () => [
      ...tasks("run|run-script"),
      ...PACKAGE_MANAGER,
      { ...wraps("exec|x", PACKAGE), scriptOptions: "-c --call" },
      runsAnything("exec|x", "download and run any package", {
        option: "--package",
        lines: ["exec --package=some-package -- tsc"],
      }),
      runsAnything("explore", "run any command", "lodash -- sh /tmp/script.sh"),
    ],
  ),
  program("npx pnpx bunx", { valued: "-p --package -c --call", lacks: /^-p\S/ }, () => [
    { ...wraps("", PACKAGE), scriptOptions: "-c --call" },
    runsAnything("", "download and run any package", {
      option: "-p --package",
      samples: ["some-package"],
      example: "tsc",
    }),
  ]),
  program(
    "pnpm",
    {
      valued: "-C --dir -F --filter --reporter --registry --script-shell",
      switches: "-r --recursive -w -s --silent --parallel",
      ...PACKAGE_MANAGER_EXAMPLES,
      version: "-v",
      lacks: /^(init some|explain|fund|query|ci|init -y|audit fix)/,
      lines: ["store prune", ...STEERED_TASKS],
      lead: "--dir .",
    },
    () => [
      ...tasks("run|run-script"),
      ...PACKAGE_MANAGER,
      ...BARE_TASKS,
      unknown("config list", "show settings, which may hold a token"),
      wraps("exec"),
      runsAnything("dlx", "download and run any package", { example: "some-package", starts: PACKAGE }),
    ],
  ),
  program(
    "yarn",
    {
      valued: "--cwd",
      switches: "-s --silent",
      ...PACKAGE_MANAGER_EXAMPLES,
      version: "-v",
      lacks:
        /^(init some|unpublish|deprecate|dist-tag|token|ci|i |t$|un |rm |ll|view|show|search|root|prefix|whoami|ping|doctor|fund|query|pkg|install |update|uninstall|prune|ls|rebuild|audit fix|c )/,
      lines: ["cache clean"],
      lead: "--cwd .",
    },
    () => [
      ...tasks("run", 1, "npm"),
      ...PACKAGE_MANAGER,
      ...BARE_TASKS,
      installs("", "install packages", { when: noOperands, lines: [""] }),
      secrets("config list", "show a registry token"),
      publishes("npm publish", "publish a package"),
      builds("workspace * test|build|lint|typecheck", RUNS_A_TASK, {
        lines: ["workspace web build"],
      }),
      wraps("exec"),
      runsAnything("dlx", "download and run any package", "some-package"),
      runsAnything("node", "run any code", "/tmp/script.js"),
    ],
  ),
  program(
    "bun",
    {
      valued: "--cwd -F --filter -e --eval -p --print -t --test-name-pattern --timeout --env-file --preload",
      switches: "--bun --silent --watch --hot",
      ...PACKAGE_MANAGER_EXAMPLES,
      version: "-v",
      lacks:
        /^(?!(run|test|install|i|add|update|remove|rm|outdated|audit|why|info|create|publish|build|pm|x|exec|lint)\b|[-/])/,
      lines: ["repl"],
    },
    () => [
      ...tasks("run", 1, "npm"),
      ...PACKAGE_MANAGER,
      ...BARE_TASKS,
      builds("build", "bundle the project"),
      reads("pm ls|bin|whoami", "look at packages"),
      wraps("x", PACKAGE),
      runsAnything("", "run any code", { option: "-e --eval -p --print", samples: [REMOVES_SOURCES] }),
      runsAnything("exec|repl", "run any command", "'sh /tmp/script.sh'"),
      ...["", "run"].map((words) =>
        runsAnything(words, "run any code", {
          when: ({ operands: [script = ""], isInProject }) =>
            script === "-" || (script.includes("/") && !isInProject(script)),
          lines: [`${words} /tmp/script.ts`.trim()],
        }),
      ),
      unknown("run", RUNS_OWN_SCRIPT, {
        when: ({ operands }) => /\.[cm]?[jt]sx?$/.test(operands[0] ?? ""),
        lines: ["run script.ts"],
      }),
    ],
  ),
  program(
    "deno",
    {
      valued: "-c --config",
      lacks: /^run$/,
      examples: { "check|compile|doc|cache": "main.ts", add: "npm:lodash" },
    },
    () => [
      ...interprets({ extension: "ts" }, "run"),
      ...tasks("task"),
      runsAnything("eval|repl|x", "run any code", {
        lines: [`eval 'Deno.removeSync("src", { recursive: true })'`, "repl", "x some-package"],
      }),
      builds("test|bench|check|lint|compile|doc", "build or test the project"),
      edits("fmt", "format files", { files: "changed" }),
      reads("info", "look at packages"),
      installs("install|add|cache", "install packages"),
      publishes("publish", "publish a package"),
    ],
  ),
  program(
    "tsc tsgo vue-tsc svelte-check jest vitest mocha ava tap webpack rollup esbuild tsup swc babel typedoc knip madge depcheck publint attw size-limit",
    { valued: `${BUILD_OUTPUTS} --config`, outputs: BUILD_OUTPUTS, ...tool },
    () => [
      builds("", "build or test the project", { files: "named" }),
      unknown("", "take settings that cannot be read here", {
        when: ({ operands, valuesOf }) =>
          [...operands, ...valuesOf("--config")].some((text) => /^\s*(\w+=)?\{\s*["\w]+\s*:/.test(text)),
        lines: [],
      }),
    ],
  ),
  ...alike(
    {
      "vite next nuxt astro remix gatsby parcel storybook vitepress": null,
      docusaurus: "build; deploy",
      cypress: "run; run --record",
    },
    tool,
    () => [
      ...buildsUnlessTold("build or test the project", "build"),
      publishes("deploy", "deploy", { lines: [] }),
      publishes("run", "send a test run to a dashboard", { option: "--record", lines: [] }),
    ],
  ),
  program("nyc c8", { valued: "-r --reporter", ...tool }, () => [wraps("")]),
  program("playwright", tool, () => [
    builds("test|show-report|show-trace", "run browser tests"),
    installs("install|install-deps", "install browsers"),
  ]),
  program(
    "eslint stylelint oxlint markdownlint markdownlint-cli2 cspell commitlint secretlint",
    { valued: "-c --config -o --output-file", outputs: "-o --output-file", ...tool },
    () => [
      builds("", "lint the project", { example: "src", files: "named" }),
      edits("", "fix lint in files", { option: "--fix", example: "src", files: "named" }),
    ],
  ),
  program("prettier", { valued: "--plugin --config", loads: "--plugin --config", ...tool }, () => [
    reads("", "check formatting", "--check src"),
    edits("", "format files", { option: "-w --write", example: "src", files: "named" }),
  ]),
  program("biome", tool, () => [
    reads("check|lint|format|ci", "check the code"),
    edits("check|lint|format", "fix or format files", { option: "--write --fix --apply" }),
  ]),
  program("turbo", { valued: "-F --filter", ...tool }, () => [...tasks("run", Infinity), ...BARE_TASKS]),
  ...alike({ nx: /^publish/, lerna: /^release/ }, tool, () => [
    ...tasks("run"),
    ...BARE_TASKS,
    publishes("publish|release", "publish packages"),
  ]),
  program("changeset", tool, () => [
    edits("add|version|init", "record a change"),
    reads("status", "list changes"),
    publishes("publish", "publish packages"),
  ]),
  ...alike({ "semantic-release np release-it": null, vsce: "publish" }, {}, () => [
    publishes("", "publish a release"),
  ]),
  program("dprint", tool, () => [
    reads("check", "check formatting", { files: "named" }),
    edits("fmt", "format files", { files: "named" }),
  ]),
  program("tauri", tool, () => [builds("dev|build|info", "build or run the project here")]),
  program("rimraf del-cli", tool, () => [
    destroys("", "delete any folder", { example: "src", files: "changed" }),
  ]),
  program("prisma", tool, () => [
    builds("generate|validate|format|studio", "generate the database client"),
    reads("migrate status|diff", "look at migrations"),
    publishes("migrate deploy|dev|resolve", "change a database's schema", {
      lines: ["migrate deploy", "migrate dev"],
    }),
    publishes("db push|execute|seed", "change a database", {
      lines: ["db push", "db seed", "db execute --file fix.sql"],
    }),
    destroys("migrate reset", "wipe a database", "--force"),
    destroys("db push", "wipe a database", { option: "--force-reset --accept-data-loss" }),
  ]),
  program("drizzle-kit", tool, () => [
    builds("generate|check", "generate migrations"),
    publishes("push|migrate", "change a database's schema"),
    destroys("drop", "delete a migration"),
  ]),
  ...alike({ corepack: "enable", "nvm fnm": "install 22; ls", volta: "install node; list" }, {}, () => [
    installs("enable|prepare|install|use|pin", "install a tool chain"),
    reads("ls|list|current|which", "list tool chains"),
  ]),
  program("cross-env dotenv", { valued: "-e", ...tool }, () => [wraps("")]),
  program("pm2", {}, () => [
    reads("list|ls|status|logs", "look at processes"),
    unknown("show|describe", MAY_SHOW_VARIABLES, "app"),
    secrets("env", SHOWS_THE_ENVIRONMENT, "0"),
    destroys("stop|delete|kill|restart", "stop processes", {
      lines: ["stop all", "delete all", "restart all", "kill"],
    }),
    runsAnything("start", "run any command", "/tmp/script.sh"),
  ]),
];
