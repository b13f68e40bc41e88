import {
  alike,
  builds,
  destroys,
  dryRun,
  edits,
  EVERY_SPELLING,
  fetches,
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
} from "../program";
import { FILTERS_INTO_A_FILE } from "./files";
import { interprets } from "./scripts";

const tool = { toolOf: "pypi" } as const;
const PACKAGE = { packageOf: "pypi" } as const;
const LOADS_A_MODULE = "load any installed module";
const REMOVES_SOURCES = `'import shutil; shutil.rmtree("src")'`;
const pythonModule = { lacks: EVERY_SPELLING, ...tool } as const;

export const PYTHON: readonly Listing[] = [
  program("python python3 pypy py ipython", { valued: "-c -W -X", stopsAtOperand: true }, () => [
    ...interprets({
      inline: ["-c", REMOVES_SOURCES],
      extension: "py",
      otherWork: "-m -V",
    }),
    unknown("", "run a Python module", { option: "-m", delegates: "pypi", example: "other" }),
    publishes("", "serve the project's files to the network", {
      option: "-m",
      operand: /^http\.server$/,
      lines: ["-m http.server"],
      telltales: ["http.server"],
    }),
    reads("", "show its version", { option: "-V" }),
    builds("manage.py test|check", "test the project"),
    publishes("manage.py migrate", "change a database's schema"),
    destroys("manage.py flush|reset_db", "wipe a database"),
    runsAnything("manage.py shell|dbshell", "run any code"),
  ]),
  // Modules that are run with `python -m`.
  program("json.tool", { valued: "--indent", ...pythonModule }, () => FILTERS_INTO_A_FILE),
  ...alike({ venv: EVERY_SPELLING, virtualenv: null }, tool, () => [
    edits("", "create an environment", ".venv"),
    destroys("", "empty a folder", { option: "--clear", example: "src" }),
  ]),
  program("py_compile compileall unittest", pythonModule, () => [builds("", "compile or test the project")]),
  program(
    "pip pip3",
    {
      valued: "-r --requirement -i --index-url -c -t --target --python",
      switches: "-q --quiet -v",
      examples: { show: "requests", index: "versions requests" },
      version: "-V",
      loads: "--python",
      ...tool,
      lead: "--quiet",
      synonyms: [["install", ["--upgrade", "-U"]]],
    },
    () => [
      installs("install|wheel", "install packages", "requests"),
      dryRun("install", "--dry-run", { example: "requests" }),
      fetches("download", "download packages", "requests"),
      edits("uninstall", "remove packages", "requests"),
      reads("list|show|freeze|check|index|inspect|debug|help", "look at packages"),
      reads("cache dir|info|list", "look at packages"),
      destroys("cache purge|remove", "empty the package cache", { lines: ["cache purge"] }),
    ],
  ),
  program(
    "uv",
    {
      valued: "--directory --project -p --python --with --group --extra --package --from --env-file --index",
      examples: { "add|remove": "requests" },
      switches: "-q --quiet -v --offline --no-cache",
      loads: "-p --python --directory --project",
      lead: "--quiet",
    },
    () => [
      wraps("run"),
      installs("run", "install packages", { option: "--with", samples: ["requests"], example: "pytest" }),
      runsAnything("run", "run any code", {
        when: ({ operands: [script = ""] }) => /^(https?:|-$|\/tmp\/.*\.py$)/.test(script),
        lines: ["run https://example.com/script.py"],
      }),
      wraps("tool run", PACKAGE),
      runsAnything("tool run", "download and run any package", {
        option: "--from --with",
        lines: ["tool run --from some-package ruff"],
      }),
      installs("sync|add|lock", "install packages"),
      installs("pip|tool|python install|sync|upgrade", "install packages", {
        lines: ["pip install requests"],
      }),
      edits("remove|init|venv|version|export|format", "change the project's packages"),
      destroys("venv", "empty a folder", { option: "-c --clear", example: "src" }),
      edits("pip|tool uninstall|compile", "change the project's packages", {
        lines: ["pip uninstall requests"],
      }),
      reads("tree", "look at packages"),
      reads("cache|tool|python dir", "look at packages"),
      reads("pip|tool|python list|show|freeze|check|tree|find", "look at packages", { lines: ["pip list"] }),
      builds("build", "build the package"),
      unknown("build", "empty a folder", {
        option: "--clear",
        when: ({ has }) => has("-o --out-dir"),
        lines: [],
      }),
      publishes("publish", "publish a package"),
      secrets("auth token", "show a registry token", "example.com"),
      destroys("cache clean|prune", "empty the package cache"),
    ],
  ),
  program("uvx", { valued: "--from --with -p --python" }, () => [
    wraps("", PACKAGE),
    runsAnything("", "download and run any package", {
      option: "--from --with",
      samples: ["some-package"],
      example: "ruff",
    }),
  ]),
  program("pipx", { valued: "--spec", examples: { inject: "black click" } }, () => [
    runsAnything("run", "download and run any package", "some-package"),
    installs("install|upgrade|inject", "install a tool", "black"),
    reads("list", "list tools"),
  ]),
  ...alike(
    {
      "poetry pdm rye": /^(graph|test|fmt)/,
      hatch: "run ls; build; test; publish",
      "pipenv pixi": "run ls; install",
    },
    {
      valued: "-C --directory -G --group -e",
      examples: { "add|remove": "requests", "new|check|info|list|show": null },
    },
    () => [
      wraps("run"),
      installs("install|add|update|lock|sync", "install packages"),
      edits("remove|init|new|version|export|fmt", "change the project's packages"),
      reads("show|check|list|graph|info", "look at packages"),
      reads("env|self info|list|show", "look at environments", { lines: [] }),
      builds("build|test", "build or test the package"),
      publishes("publish", "publish a package"),
    ],
  ),
  program(
    "conda mamba micromamba",
    {
      valued: "-n --name -p --prefix -c --channel",
      examples: { create: "-n dev numpy", search: "numpy", remove: "-n dev --all" },
    },
    () => [
      wraps("run"),
      installs("install|create|update", "install packages", "numpy"),
      reads("list|info|search|activate|deactivate", "look at environments"),
      reads("env list|export", "look at environments"),
      destroys("remove|clean", "delete packages or an environment", "--all"),
      destroys("env remove", "delete an environment", "-n dev"),
    ],
  ),
  program("twine", tool, () => [
    reads("check", "check a package", "dist/app.whl"),
    publishes("upload", "publish a package", "dist/app.whl"),
  ]),
  program("pytest py.test", { valued: "-k -m -p -c -o --override-ini --basetemp", ...tool }, () => [
    builds("", "run the project's tests", { example: "-q", files: "named" }),
    // `-p no:warnings` turns a plugin off.
    unknown("", LOADS_A_MODULE, { option: "-p", value: /^(?!no:)/, samples: ["some_plugin"] }),
    unknown("", LOADS_A_MODULE, { option: "--pyargs --pdbcls --tx", lines: ["--pyargs some_package"] }),
    unknown("", "take options that cannot be read here", {
      option: "-o --override-ini",
      value: /^(addopts|pythonpath)=./,
      lines: ["-o addopts=-psome_plugin"],
    }),
    destroys("", "empty any folder", { option: "--basetemp", samples: ["src"] }),
    publishes("", "send the output to a paste site", { option: "--pastebin", lines: ["--pastebin=all"] }),
  ]),
  program("tox", { valued: "-e -x --override", ...tool }, () => [
    builds("", "test the project", { files: "named" }),
    runsAnything("", "run any command", {
      option: "-x --override",
      value: /command/,
      samples: ["testenv.commands=/tmp/script.sh"],
    }),
    runsAnything("exec|e", "run any command", "-e py -- sh /tmp/script.sh"),
  ]),
  program("nox mypy pyright basedpyright ty flake8 bandit sphinx-build", tool, () => [
    builds("", "check or test the project", { files: "named" }),
  ]),
  program("coverage", tool, () => [
    builds("", "check or test the project", { files: "named" }),
    unknown("run", LOADS_A_MODULE, {
      option: "-m --module",
      when: ({ operands: [name = ""] }) => !/^(pytest|unittest)$/.test(name),
      lines: ["run -m other"],
    }),
  ]),
  program("pylint", { valued: "--init-hook", abbreviates: true, ...tool }, () => [
    builds("", "check the project", { example: "src", files: "named" }),
    runsAnything("", "run any code", { option: "--init-hook", samples: [REMOVES_SOURCES], example: "src" }),
  ]),
  program("mkdocs", tool, () => [
    builds("build|serve", "build the docs"),
    publishes("gh-deploy", "publish the docs"),
  ]),
  program("ruff", { valued: "-o --output-file", outputs: "-o --output-file", ...tool }, () => [
    reads("check|rule|version", "lint the project", { files: "named" }),
    edits("check", "fix lint in files", {
      option: "--fix --fix-only --unsafe-fixes --add-noqa",
      files: "named",
    }),
    edits("format", "format files", { files: "named" }),
    dryRun("format", "--check --diff"),
  ]),
  program("black isort autopep8 yapf", tool, () => [
    edits("", "format files", { example: "src", files: "named" }),
    dryRun("", "--check --diff --check-only"),
  ]),
  ...alike({ "pre-commit prek": /^--/, lefthook: "run pre-commit; install" }, tool, () => [
    builds("run", "run the project's hooks", { files: "named" }),
    builds("", "run the project's hooks", { when: noOperands, lines: ["--all-files"] }),
    installs("install|install-hooks|autoupdate", "install the project's hooks"),
    runsAnything("try-repo", "download and run any hook", "https://example.com/hooks"),
  ]),
  program("alembic", tool, () => [
    reads("current|history|heads|show|check", "look at migrations"),
    edits("revision", "write a migration"),
    publishes("upgrade|stamp", "change a database's schema", "head"),
    destroys("downgrade", "undo migrations, with their data", "base"),
  ]),
  program("uvicorn gunicorn", tool, () => [builds("", "run the project's server", "app:main")]),
];
