import { SHOWS_THE_ENVIRONMENT } from "../effect";
import {
  alike,
  destroys,
  dryRun,
  edits,
  installs,
  program,
  reads,
  runsAnything,
  secrets,
  unknown,
  wraps,
  type Listing,
} from "../program";
import { BARE_TASKS, isDoubtfulTask, tasks } from "./scripts";

/** Task runners, version managers and the system's package managers. */
export const RUNNERS: readonly Listing[] = [
  program(
    "make gmake",
    { valued: "-C --directory -f --file --makefile -I -o -W -E --eval", abbreviates: true },
    () => [
      ...tasks("", Infinity),
      dryRun("", "-n --dry-run --just-print"),
      secrets("", SHOWS_THE_ENVIRONMENT, { option: "-p --print-data-base", example: "build" }),
      runsAnything("", "run any command", {
        option: "-E --eval",
        samples: ["'$(shell sh /tmp/script.sh)'"],
        example: "build",
      }),
      runsAnything("", "run any makefile", {
        option: "-f --file --makefile",
        when: ({ valuesOf, isInProject }) =>
          valuesOf("-f --file --makefile").some((file) => file === "-" || !isInProject(file)),
        samples: ["/tmp/Makefile"],
        example: "build",
      }),
      runsAnything("", "run any command", {
        operand: /^(SHELL|\.SHELLFLAGS)=|\$[({](shell|file|eval)|^\w+!=/,
        samples: ["SHELL=/tmp/script.sh"],
        telltales: ["SHELL="],
        example: "build",
      }),
    ],
  ),
  ...alike(
    { just: /^(-t|--taskfile|--list-all|--dry$)/, task: "build; --list; --taskfile /tmp/Taskfile.yml" },
    // What follows a recipe's name is the recipe's.
    {
      valued:
        "-f --justfile -d --working-directory --shell --shell-arg --dump-format --color -E --dotenv-path --dotenv-filename -t --taskfile -c --command",
      stopsAtOperand: true,
    },
    () => [
      ...tasks("", Infinity),
      dryRun("", "-l --list --list-all --summary --show --dump -n --dry-run --dry"),
      unknown("", "show its variables, which may hold keys", { option: "--evaluate" }),
      runsAnything("", "run any command", { option: "-c --command --shell", samples: ["/tmp/script.sh"] }),
      runsAnything("", "run any recipe", {
        option: "-f --justfile -t --taskfile",
        value: /^(\/|-$|~|\.\.|https?:)/,
        samples: ["/tmp/recipes"],
      }),
    ],
  ),
  program(
    "mise",
    { valued: "-C --cd -E --env -c --command -j", examples: { "use|ls-remote|which|where|latest": "node" } },
    () => [
      ...tasks("run|r"),
      ...BARE_TASKS.map((use) => ({ ...use, delegates: undefined })),
      // What follows a task's name is the task's, up to a `:::`.
      unknown("", "run a task whose name suggests more than a build", {
        when: (invocation) =>
          invocation.operands.some((word, at) => word === ":::" && isDoubtfulTask(invocation, at + 1)),
        lines: ["run test ::: deploy"],
        files: "named",
      }),
      { ...wraps("exec|x", { isAfterDashes: true }, "--"), scriptOptions: "-c --command" },
      installs("install|i|use|upgrade|up", "install a tool chain"),
      reads("ls|list|ls-remote|current|which|where|doctor|outdated|version|registry|latest", "look at tools"),
      reads("tasks|config", "look at tasks", {
        when: ({ operands }) => ["ls", "info", "deps", undefined].includes(operands[0]),
        lines: ["tasks ls"],
      }),
      unknown("trust", "trust a project's configuration"),
      unknown("watch|w", "run a task or a tool of the project", "other"),
      secrets("env|set", "show the project's environment"),
      destroys("uninstall|prune|implode", "delete installed tools", {
        lines: ["uninstall node", "prune", "implode"],
      }),
    ],
  ),
  program("asdf pyenv rbenv", { examples: { "list|current|which|where|versions|local": null } }, () => [
    wraps("exec"),
    installs("install", "install a tool chain"),
    reads("list|current|which|where|versions|version", "look at tools"),
    edits("local", "pin a version"),
  ]),
  program("direnv", {}, () => [
    wraps("exec", { skips: 1 }, "."),
    reads("status", "look at its state"),
    runsAnything("allow", "let a folder run code in your shell"),
  ]),
  program("devbox", { examples: { add: "jq" } }, () => [
    wraps("run"),
    installs("add|install", "install packages"),
  ]),
  ...alike({ nix: null, "nix-shell": "-p hello --run hello" }, {}, () => [
    runsAnything("", "download and run any package", "run nixpkgs#hello"),
  ]),
  ...alike(
    {
      brew: "list; info jq; install jq; uninstall jq; remove jq",
      "apt dnf yum zypper snap": "search jq; install jq; remove jq",
      "apt-get": "install jq; remove jq; purge jq",
      "apt-cache": "search jq",
      apk: "search jq; add jq; del jq",
      "port winget choco scoop": "search jq; install jq; uninstall jq",
    },
    { switches: "-y -q" },
    () => [
      reads(
        "list|ls|info|show|search|policy|outdated|deps|leaves|doctor|config",
        "look at the system's packages",
      ),
      reads("", "show where packages are", { option: "--prefix --cellar" }),
      unknown("", "use a setting that whyask does not know", { option: "-o --option --setopt", lines: [] }),
      installs("install|add|reinstall|upgrade|update|tap", "install packages on this machine", "jq"),
      destroys("remove|uninstall|purge|autoremove|del|cleanup", "remove packages from this machine", {
        lines: ["remove jq", "uninstall jq"],
      }),
    ],
  ),
];
