import {
  alike,
  anyOf,
  builds,
  destroys,
  destroysRemote,
  dryRun,
  edits,
  fetches,
  installs,
  program,
  publishes,
  reads,
  runsAnything,
  secrets,
  unknown,
  wraps,
  type Invocation,
  type Listing,
} from "../program";
import { buildsUnlessTold, interprets, tasks } from "./scripts";

const GO: readonly Listing[] = [
  program(
    "go",
    {
      valued:
        "-C -o -run -tags -count -timeout -bench -ldflags -gcflags -gccgoflags -fixtool -exec -toolexec -vettool -coverprofile -cpuprofile -memprofile -p",
      loads: "-fixtool",
      outputs: "-o -coverprofile -cpuprofile -memprofile",
      hasLongOptionsOnly: true,
      examples: { work: "sync", "mod edit": "-fmt", "mod why": "-m all", "tool .*": null },
      takesTwoDashes: true,
      lead: "-C .",
      lines: ["build", "test", "run", "install"].map((verb) => `${verb} -ldflags "-s -w" .`),
    },
    () => [
      builds("build|test|vet|run|generate", "build or test the project", {
        example: "./...",
        files: "named",
      }),
      runsAnything("build|test|run|vet|install|list", "run any command", {
        option: "-toolexec",
        samples: ["/tmp/script.sh"],
        example: "./...",
      }),
      runsAnything("test|run", "run any command", {
        option: "-exec",
        samples: ["/tmp/script.sh"],
        example: "./...",
      }),
      runsAnything("vet", "run any command", {
        option: "-vettool",
        samples: ["/tmp/script.sh"],
        example: "./...",
      }),
      runsAnything("build|test|run|install", "run any command", {
        option: "-ldflags -gccgoflags",
        value: /-ext(ld|ar)[= ]|-wrapper|-fplugin/,
        lines: ["build", "test", "run", "install"].flatMap((verb) =>
          [
            "-ldflags=-extld=/tmp/script.sh",
            "-ldflags '-linkmode external -extld /tmp/script.sh'",
            "-ldflags=-extar=/tmp/script.sh",
            "-gccgoflags '-wrapper /tmp/script.sh'",
            "-gccgoflags=-fplugin=/tmp/code.so",
          ].map((flags) => `${verb} ${flags} .`),
        ),
        telltales: ["extld", "extar", "wrapper", "fplugin"],
      }),
      runsAnything("run", "download and run any package", {
        when: ({ operands: [target = "."], isInProject }) =>
          target.includes("@") || (/^[/~]/.test(target) && !isInProject(target)),
        lines: ["run example.com/tool@latest", "run /tmp/main.go"],
      }),
      // The project's own packages have such names too.
      unknown("run", "run a package that may not be the project's", {
        when: ({ operands: [target = ""] }) => /^\w[\w-]*(\.[\w-]+)+\//.test(target),
        lines: ["run example.com/tool"],
      }),
      reads("list|doc|version|env|help", "look at packages"),
      unknown("env", "change Go's settings for every project", {
        option: "-w -u",
        example: "GOFLAGS=-mod=mod",
      }),
      edits("fmt|fix|work", "change the project's files"),
      edits("mod tidy|init|edit|vendor", "change the project's modules"),
      reads("mod graph|why|verify", "look at modules"),
      fetches("mod download", "download modules"),
      installs("get|install", "install modules", "example.com/lib@latest"),
      builds("tool cover|pprof|trace|nm|objdump|vet", "inspect a build"),
      edits("clean", "remove build outputs"),
      destroys("clean", "empty the module cache", { option: "-modcache" }),
    ],
  ),
  program("gofmt goimports gofumpt", { hasLongOptionsOnly: true }, () => [
    reads("", "check formatting", "-l ."),
    edits("", "format files", { option: "-w", example: ".", files: "named" }),
  ]),
  program("golangci-lint staticcheck govulncheck gosec revive gopls fieldalignment modernize", {}, () => [
    builds("", "check the project", { files: "named" }),
  ]),
  program("gotestsum", {}, () => [
    builds("", "run the project's tests", { files: "named" }),
    runsAnything("", "run any command", {
      option: "--raw-command --post-run-command",
      lines: ["--raw-command -- /tmp/script.sh", "--post-run-command /tmp/script.sh"],
    }),
  ]),
  program("goreleaser", {}, () => [
    builds("build|check", "build a release"),
    publishes("release", "publish a release"),
  ]),
];

const COMPILER_SYNTAX = { valued: "-o -wrapper", outputs: "-o", hasLongOptionsOnly: true } as const;
const COMPILING = [
  builds("", "compile files", { files: "named" }),
  runsAnything("", "run any command", { option: "-wrapper -fplugin -specs", lines: [] }),
  unknown("", "run code from outside the project", {
    when: ({ options }) => options.some((name) => /^-B[/~.]/.test(name)),
    lines: [],
  }),
];

const RUST: readonly Listing[] = [
  program(
    "cargo",
    {
      valued: "-p --package --manifest-path --features --config -Z -C --target --target-dir --bin",
      outputs: "--target-dir",
      loads: "--manifest-path",
      ignoresFirst: /^\+/,
      leadsTo: /^\w/,
      examples: { nextest: "run", new: "app", "remove|rm|search|info": "serde", deny: "check" },
      version: "-V",
      lacks: /^(owner|(tree|fmt) .*--config)/,
      lines: ["owner --add dev", "+stable publish"],
      switches: "-q --quiet -v --offline --locked",
      lead: "--quiet",
    },
    () => [
      builds(
        anyOf("build b check c test t clippy run r bench doc d nextest package expand"),
        "build or test the project",
        { files: "named" },
      ),
      runsAnything("build|b|check|c|test|t|clippy|run|r|bench|doc|tree|metadata|fmt", "run any command", {
        option: "--config",
        samples: [`'build.rustc-wrapper="/tmp/script.sh"'`],
      }),
      runsAnything(
        "fix|fetch|install|add|update|vendor|search|info|d|nextest|package|expand|clean",
        "run any command",
        {
          option: "--config",
          lines: ["fix", "fetch", "install serde"].map(
            (start) => `${start} --config 'build.rustc-wrapper="/tmp/script.sh"'`,
          ),
        },
      ),
      edits("fmt|fix|new|init|remove|rm|clean|generate-lockfile", "change the project's files"),
      destroys("clean", "delete any folder", { option: "--target-dir", samples: ["src"] }),
      dryRun("fmt|publish", "--check --dry-run"),
      reads("tree|metadata|search|info|version|locate-project|pkgid|audit|deny|outdated", "look at crates"),
      fetches("fetch|vendor", "download crates"),
      unknown("vendor", "replace what a folder holds", {
        operand: /^(?!(\.\/)?vendor\/?$)/,
        samples: ["src"],
      }),
      reads("", "look at crates", { option: "--list" }),
      installs("add|install|update", "install crates", "serde"),
      publishes("publish|owner", "publish a crate"),
      destroysRemote("yank", "withdraw a published crate", "--version 1.0.0"),
      secrets("login", "store a registry token"),
    ],
  ),
  program("rustc javac kotlinc swiftc luac ld ar strip", COMPILER_SYNTAX, () => COMPILING),
  program("clang clang++", { ...COMPILER_SYNTAX, lines: ["-fplugin=/tmp/code.so main.c"] }, () => COMPILING),
  program(
    "gcc g++ cc c++",
    { ...COMPILER_SYNTAX, lines: ["-wrapper /tmp/script.sh main.c", "-fplugin=/tmp/code.so main.c"] },
    () => COMPILING,
  ),
  program("rustfmt", {}, () => [edits("", "format files", "src/main.rs"), dryRun("", "--check")]),
  program("clang-format shfmt", {}, () => [
    reads("", "show a formatted file"),
    edits("", "format files", { option: "-i -w", lines: [], files: "changed" }),
  ]),
  program("rustup", {}, () => [
    reads("show|which|check", "look at tool chains"),
    installs("update|install|default", "install a tool chain", "stable"),
    installs("component|target|toolchain add|install", "install a tool chain", {
      lines: ["component add clippy"],
    }),
    reads("component|target|toolchain list", "look at tool chains"),
    wraps("run", { skips: 1 }, "stable"),
  ]),
];

/** MSBuild's properties come as `-p:Name=value`, or with a slash. */
const hasProperty =
  (name: RegExp) =>
  ({ options, operands }: Invocation): boolean =>
    [...options, ...operands].some((word) => /^[-/]+(p|property|t|target):/i.test(word) && name.test(word));

const DOTNET = program(
  "dotnet",
  {
    valued: "--project -c --configuration -o --output --filter -v -f",
    outputs: "-o --output",
    hasLongOptionsOnly: true,
    examples: {
      new: "console",
      sln: "list",
      "add|remove": "package Serilog",
      "build-server": "shutdown",
      "ef migrations add": "Init",
      vstest: "tests.dll",
    },
    lacks: /^(fsi|script|dnx) /,
    lines: ["fsi /tmp/script.fsx"],
  },
  () => [
    runsAnything("", "run any command", {
      when: hasProperty(/buildevent|custom(before|after)/i),
      lines: ["build", "test", "run", "publish"].map((verb) => `${verb} -p:PreBuildEvent=/tmp/script.sh`),
      telltales: ["BuildEvent"],
    }),
    unknown("", "load a logger from a file", {
      when: ({ options, operands }) =>
        [...options, ...operands].some((word) => /^[-/]+(l|logger|dl|distributedlogger):.*\.dll/i.test(word)),
      lines: [],
    }),
    destroys("new", "overwrite files", { option: "--force", example: "console" }),
    unknown("", "publish by a profile", {
      when: hasProperty(/publishprofile|deployon|publishcontainer/i),
      lines: [],
    }),
    builds("build|test|run|watch|pack|publish|msbuild|vstest", "build or test the project", {
      files: "named",
    }),
    reads("", "show its versions", { option: "--info --list-sdks --list-runtimes" }),
    reads("list", "look at packages", "package"),
    edits("new|format|sln|remove|clean|build-server", "change the project's files"),
    installs("restore|add", "install packages"),
    installs("tool|workload|package install|update|restore|add", "install a tool", {
      lines: ["tool restore"],
    }),
    reads("tool|workload|nuget|package list|search", "look at packages", { lines: ["tool list"] }),
    runsAnything("exec|fsi|script|dnx", "run any code", "/tmp/tool.dll"),
    runsAnything("tool exec", "download and run any package", "some-package"),
    publishes("nuget push", "publish a package", "app.nupkg"),
    destroysRemote("nuget delete", "withdraw a published package", "App 1.0.0"),
    secrets("user-secrets list", "show the project's secrets"),
    edits("ef migrations add|remove|script|list", "write a migration"),
    publishes("ef database update", "change a database's schema"),
    destroys("ef database drop", "wipe a database"),
  ],
);

const GRADLE_BUILDS =
  /(^|:)(clean$|build|assemble|bundle|compile|check|test|\w+Test|lint|ktlint|detekt|spotless|jar|bootJar|bootRun|run|javadoc|jacoco|classes|tasks|projects|dependencies|help|wrapper)([A-Z]\w*)?$/;

const JAVA: readonly Listing[] = [
  program(
    "java",
    { valued: "-cp -classpath -p", hasLongOptionsOnly: true, stopsAtOperand: true, lacks: /^-?$/ },
    () => [
      ...interprets({ extension: "java", otherWork: "-version" }),
      reads("", "show its version", { option: "-version" }),
    ],
  ),
  ...alike(
    { "jshell kotlin scala": null, jbang: "/tmp/script.java", groovy: "/tmp/script.groovy" },
    {},
    () => [runsAnything("", "run any code")],
  ),
  program("mvn ./mvnw", { valued: "-f -pl -P -s", hasLongOptionsOnly: true, switches: "-q -B -o -U" }, () => [
    unknown("", "run a Maven goal", "other:goal"),
    builds("", "build or test the project", {
      when: ({ operands }) =>
        operands.every((goal) =>
          /^(clean|validate|compile|test(-compile)?|package|verify|install|site|(dependency|spotless|checkstyle|help|spring-boot):(?!purge|system|evaluate)[\w-]+)$/.test(
            goal,
          ),
        ),
      lines: ["clean test"],
    }),
    secrets("", "show the passwords in its settings", {
      option: "-DshowPasswords",
      lines: ["-DshowPasswords=true help:effective-settings"],
    }),
    publishes("", "publish a package", {
      operand: /^(deploy|release:|site-deploy|jib:build)/,
      samples: ["deploy", "release:perform"],
    }),
    runsAnything("", "run any command", {
      operand: /^exec:|:.*:/,
      samples: ["exec:exec"],
      example: "-Dexec.executable=/tmp/script.sh",
    }),
  ]),
  ...alike(
    { "gradle ./gradlew": null, sbt: "test; publish" },
    { valued: "-p -x --tests -I --init-script" },
    () => [
      // A task's name can be cut short, so only known ones are vouched for.
      unknown("", "run a task that whyask does not know", "other"),
      builds("", "build or test the project", {
        when: ({ operands }) =>
          operands.every((task) => GRADLE_BUILDS.test(task) && !/publish|upload|deploy|push/i.test(task)),
        lines: ["build"],
        files: "named",
      }),
      publishes("", "publish a package", {
        operand: /(^|:)publish(?!ToMavenLocal|Local)/,
        samples: ["publish"],
      }),
      publishes("", "publish a report of the build", { option: "--scan", example: "build" }),
      runsAnything("", "run any code", {
        option: "-I --init-script",
        samples: ["/tmp/init.gradle"],
        example: "build",
      }),
    ],
  ),
];

const RUBY_TASKS = [
  ...tasks("", Infinity),
  destroys("", "wipe a database", {
    operand: /^db:(drop|reset|purge|truncate_all|schema:load|rollback|migrate:reset)/,
    samples: ["db:drop", "db:reset"],
  }),
];

const RUBY: readonly Listing[] = [
  ...alike({ ruby: null, irb: "/tmp/script.rb" }, { valued: "-e -I -r", stopsAtOperand: true }, () => [
    ...interprets({ inline: ["-e", `'system("rm -r src")'`], extension: "rb", otherWork: "-c -v" }),
    reads("", "check a script's syntax", {
      option: "-c -v",
      when: ({ has, operands }) => has("-c") || operands.length === 0,
    }),
  ]),
  program("bundle bundler", { examples: { "add|info": "rails", init: "" }, version: "-v" }, () => [
    wraps("exec"),
    installs("install|update|add|lock", "install gems"),
    reads("list|show|info|outdated|check|audit", "look at gems"),
    edits("remove|init", "change the Gemfile", "rails"),
  ]),
  program("gem", { examples: { "info|search|which|contents": "rails" } }, () => [
    installs("install|update", "install gems", "rails"),
    reads("list|info|search|which|env|contents", "look at gems"),
    builds("build", "build a gem"),
    edits("uninstall", "remove gems", "rails"),
    publishes("push|owner", "publish a gem", { lines: ["push app-1.0.0.gem", "owner app --add dev"] }),
    destroysRemote("yank", "withdraw a published gem", "app -v 1.0.0"),
    runsAnything("exec", "download and run any package", "some-package"),
  ]),
  program("rspec rubocop standardrb brakeman phpunit pest phpstan", {}, () => [
    builds("", "check or test the project", { files: "named" }),
  ]),
  program("rake", { valued: "-f -r -e --execute -E --execute-continue -p --execute-print" }, () => [
    ...RUBY_TASKS,
    runsAnything("", "run any code", {
      option: "-e --execute -E --execute-continue -p --execute-print",
      samples: [`'system("rm -r src")'`],
    }),
  ]),
  program("rails", { valued: "-e", lacks: /^(build|deploy)$/, lines: ["test"] }, () => [
    ...RUBY_TASKS,
    runsAnything("runner|r", "run any code", "/tmp/script.rb"),
    runsAnything("console|c|dbconsole", "run any code"),
    secrets("credentials:show|credentials:edit", "show the project's secrets"),
    secrets("credentials:fetch|encrypted:show", "show the project's secrets", {
      lines: ["credentials:fetch secret_key_base"],
    }),
  ]),
];

const OTHERS: readonly Listing[] = [
  program("composer", { examples: { require: "monolog/monolog" } }, () => [
    installs("install|require|update", "install packages"),
    reads("show|outdated|validate|audit", "look at packages"),
    ...tasks("run|run-script"),
    builds("test|dump-autoload", "build or test the project"),
    wraps("exec"),
  ]),
  ...alike(
    {
      "swift zig stack cabal": "build; test",
      mix: "test; format; deps.get; hex.publish",
      "dart flutter": "test; analyze; pub get; pub publish",
    },
    {},
    () => [
      builds("build|test|compile|analyze|credo", "build or test the project"),
      edits("fmt|format", "format files"),
      installs("deps.get", "install packages"),
      installs("pub|package get|add|resolve|update", "install packages", { lines: ["pub get"] }),
      publishes("hex.publish", "publish a package"),
      publishes("pub publish", "publish a package"),
    ],
  ),
  program("xcodebuild ninja ctest", { valued: "-C -j" }, () => buildsUnlessTold("build or test the project")),
  program("meson", {}, () => [
    builds("setup|compile|test", "build or test the project", { lines: ["compile -C build"] }),
  ]),
  program("cmake", { valued: "--build -t --target" }, () => [
    ...buildsUnlessTold("build the project", "--build build", "-t --target"),
    runsAnything("", "run any command", {
      option: "-E -P",
      lines: ["-E env sh /tmp/script.sh", "-P /tmp/script.cmake"],
    }),
    installs("", "install the build", { option: "--install", lines: ["--install build"] }),
  ]),
  program("bazel bazelisk", { examples: { "c?query": "//..." } }, () => [
    builds("build|test|coverage", "build or test the project", "//..."),
    reads("query|cquery|info", "look at targets"),
    ...tasks("run"),
  ]),
  program(
    "shellcheck yamllint hadolint actionlint vale typos codespell tflint tokei cloc",
    { valued: "--config" },
    () => [
      reads("", "check files", { files: "named" }),
      edits("", "fix files", { option: "-w --write-changes --fix", lines: [], files: "named" }),
    ],
  ),
];

export const COMPILED: readonly Listing[] = [...GO, ...RUST, DOTNET, ...JAVA, ...RUBY, ...OTHERS];
