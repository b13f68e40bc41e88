import { SHOWS_THE_ENVIRONMENT } from "../effect";
import {
  alike,
  builds,
  destroys,
  noOperands,
  program,
  reads,
  runsAnything,
  secrets,
  someOperand,
  unknown,
  wraps,
  type Invocation,
  type Listing,
} from "../program";
import { isSecretVariable } from "../variables";
import { interprets } from "./scripts";

const named = { files: "named" } as const;
const REMOVES_SOURCES = `'system("rm -r src")'`;

export const SHELL_NAMES = "sh bash zsh dash ksh ash fish";

const hasComputedScript = ({ operands, isComputed }: Invocation): boolean =>
  operands.some((text) => isComputed(text) && /^\s*["']?[$`]|[;&|]\s*\$/.test(text));

const shells = alike(
  // Only bash has `--rcfile`, and it takes no `=` there.
  { bash: /^--\S+=/, [SHELL_NAMES.replace("bash ", "")]: /^--(rcfile|init-file)/ },
  { valued: "-o -O --rcfile --init-file", ignoresFirst: /^\+\w+$/, stopsAtOperand: true },
  () => [
    ...interprets({ extension: "sh", otherWork: "-c -n" }),
    reads("", "check a script's syntax", { option: "-n", example: "script.sh" }),
    // What the script does is found by reading it.
    reads("", "start another command", { option: "-c", example: "ls", starts: { isScript: true }, ...named }),
    runsAnything("", "run any command", {
      option: "-c",
      when: (invocation) =>
        hasComputedScript({ ...invocation, operands: invocation.operands.slice(0, 1) }) ||
        invocation.operands[0] === "{}",
      lines: ['-c "$(cat /tmp/script.sh)"'],
      code: "argument",
    }),
    // The value of a variable in the script is read as code too.
    unknown("", "run text that is finished only when it runs", {
      option: "-c",
      when: ({ operands, isComputed }) => isComputed(operands[0] ?? ""),
      lines: [],
    }),
    runsAnything("", "run any code that is piped in", { option: "-s", code: "input" }),
    runsAnything("", "run any code", {
      option: "--rcfile --init-file",
      samples: ["/tmp/script.sh"],
      example: "-i",
    }),
  ],
);

const PRINTS = reads("", "print text", { example: "hello", ...named });

const BUILT_INS: readonly Listing[] = [
  program("echo", {}, () => [PRINTS]),
  program("printf", { valued: "-v", stopsAtOperand: true }, () => [
    PRINTS,
    unknown("", "set any variable", { option: "-v", lines: [], ...named }),
  ]),
  program(
    `cd pushd popd pwd dirs true false : test [ exit return break continue shift wait sleep read unset shopt
     getopts let type which where whereis whatis jobs umask ulimit seq expr tr yes bc cal numfmt tput clear uuidgen
     deactivate`,
    {},
    () => [reads("", "change nothing outside the shell", named)],
  ),
  program("mapfile readarray", {}, () => [
    reads("", "set a variable", { example: "lines", ...named }),
    unknown("", "run a command for each line", { option: "-C", lines: [] }),
  ]),
  program("hash", {}, () => [
    reads("", "look up a program"),
    unknown("", "give a name another meaning", { option: "-p", lines: ["-p /tmp/script.sh ls"] }),
  ]),
  program("history", {}, () => [
    unknown("", "show earlier commands, which may hold a login"),
    destroys("", "erase the shell's history", { option: "-c -d", lines: ["-c"] }),
  ]),
  program("set", {}, () => [
    reads("", "set the shell's options", "-e"),
    secrets("", SHOWS_THE_ENVIRONMENT, {
      when: (invocation) => noOperands(invocation) && !invocation.has("-e -u -x -o -a -f -v -E --"),
      lines: [""],
    }),
  ]),
  program("export declare typeset readonly local", {}, () => [
    reads("", "set a variable", { example: "CI=1", ...named }),
    unknown("", "make one variable stand for another", { when: ({ has }) => has("-n"), lines: [] }),
    secrets("", SHOWS_THE_ENVIRONMENT, {
      when: (invocation) =>
        (noOperands(invocation) && !invocation.has("-f -F")) ||
        (invocation.has("-p") && invocation.operands.some(isSecretVariable)),
      lines: ["", "-p"],
    }),
  ]),
  program("printenv", {}, () => [
    reads("", "show a variable", "PATH"),
    secrets("", SHOWS_THE_ENVIRONMENT, {
      when: (invocation) =>
        noOperands(invocation) ||
        invocation.operands.some((name) => isSecretVariable(name) || invocation.isComputed(name)),
      lines: ["", "GITHUB_TOKEN"],
    }),
  ]),
  program("alias", {}, () => [
    reads("", "list aliases"),
    unknown("", "give a name another meaning", { operand: /=/, samples: ["ll=ls"] }),
  ]),
  program("source .", { lacks: /^-?$/ }, () => [
    ...interprets({ extension: "sh" }),
    builds("", "switch to the project's environment", {
      operand: /^(\.\/)?[\w.-]*env[\w.-]*\/(bin|Scripts)\/activate$/,
      lines: [".venv/bin/activate"],
    }),
    secrets("", "load secrets into the environment", {
      operand: /(^|\/)\.env(\.local|\.prod\w*)?$/,
      lines: [".env"],
    }),
  ]),
  program("eval", {}, () => [
    wraps("", { isScript: true }),
    unknown("", "run text that is finished only when it runs", {
      when: ({ operands, isComputed }) => operands.some(isComputed),
      lines: [],
    }),
    runsAnything("", "run any command", {
      when: hasComputedScript,
      code: "argument",
      lines: ['"$(cat /tmp/script.sh)"'],
    }),
  ]),
  program("trap", {}, () => [reads("", "set a command for later", named)]),
];

const WRAPPERS: readonly Listing[] = [
  program("builtin busybox nohup setsid noglob unbuffer chronic", {}, () => [wraps("")]),
  program("command", {}, () => [
    wraps(""),
    reads("", "look up a program", { option: "-v -V", cancels: true, example: "git" }),
  ]),
  program("caffeinate", { valued: "-t -w" }, () => [wraps("")]),
  program("env", { valued: "-u --unset -C --chdir -S --split-string" }, () => [
    wraps(""),
    unknown("", "run a command in another folder", { option: "-C --chdir", lines: [] }),
    secrets("", SHOWS_THE_ENVIRONMENT, {
      when: (invocation) =>
        invocation.operands.every((operand) => operand.includes("=")) && !invocation.has("-S --split-string"),
      lines: [""],
    }),
  ]),
  program("exec", { valued: "-a" }, () => [wraps("")]),
  program("flock", { valued: "-w --timeout -E" }, () => [wraps("", { skips: 1 }, "/tmp/lock")]),
  program("ionice", { valued: "-c -n" }, () => [wraps("")]),
  program("nice", { valued: "-n --adjustment" }, () => [wraps("")]),
  program("chrt taskset", {}, () => [wraps("", { skips: 1 }, "1")]),
  program("stdbuf", { valued: "-i -o -e" }, () => [wraps("", {}, "-oL")]),
  program("time", { valued: "-f --format -o --output", outputs: "-o --output" }, () => [wraps("")]),
  program("timeout gtimeout", { valued: "-s --signal -k --kill-after" }, () => [
    wraps("", { skips: 1 }, "60"),
  ]),
  program(
    "xargs",
    {
      valued: "-a -d -E -I -L -n -P -s --max-args --max-procs --delimiter --arg-file",
      inputs: "-a --arg-file",
    },
    () => [wraps("")],
  ),
  program("watch", { valued: "-n --interval" }, () => [wraps("", { isScript: true })]),
  program("strace ltrace valgrind xvfb-run", { valued: "-o -e -p -s", outputs: "-o" }, () => [
    wraps(""),
    unknown("", "watch another process, or steer the command", {
      when: ({ has, valuesOf }) =>
        has("-p -E --env --log-file") || valuesOf("-o").some((file) => /^[|!]/.test(file)),
      lines: [],
    }),
  ]),
  program("wsl", { valued: "-d --distribution -u --user --cd" }, () => [
    wraps("", { isElsewhere: true }),
    unknown("", "manage a Linux system", { when: noOperands, lines: ["--shutdown"] }),
  ]),
  program(
    "sudo doas pkexec run0",
    { elevates: true, valued: "-u --user -g --group -C -D -h -p -R -T -U" },
    () => [runsAnything("", "run any command as another user", { example: "make install", starts: {} })],
  ),
  ...alike(
    { su: "-c 'make install'", runuser: "root -c 'make install'", sudoedit: "/etc/hosts" },
    { elevates: true, valued: "-c --command" },
    () => [runsAnything("", "run any command as another user", { scriptOptions: "-c --command" })],
  ),
  ...alike(
    {
      "screen unshare hyperfine entr watchexec concurrently": "/tmp/script.sh",
      parallel: "sh ::: /tmp/script.sh",
      "script expect": "-c /tmp/script.sh",
      tmux: "new -d /tmp/script.sh",
      at: "-f /tmp/script.sh now",
      chroot: "/ /tmp/script.sh",
      nsenter: "-a -t 1 /tmp/script.sh",
      gdb: "-batch -ex 'shell /tmp/script.sh'",
      lldb: "-b -o 'shell /tmp/script.sh'",
      nodemon: "--exec /tmp/script.sh",
    },
    {},
    () => [runsAnything("", "run any command")],
  ),
];

const INTERPRETERS: readonly Listing[] = [
  program("perl", { valued: "-e -E -I -M", attached: "-i", stopsAtOperand: true }, () =>
    interprets({ inline: ["-e -E", REMOVES_SOURCES], extension: "pl", otherWork: "-v" }),
  ),
  program("php", { valued: "-r -d -S", stopsAtOperand: true }, () => [
    ...interprets({ inline: ["-r", `'system("rm -r src");'`], extension: "php", otherWork: "-l -v -m -S" }),
    reads("", "check a script's syntax", { option: "-l -v -m" }),
  ]),
  ...alike(
    {
      "lua luajit": `-e 'os.execute("rm -r src")'; /tmp/script.lua; -`,
      Rscript: `-e ${REMOVES_SOURCES}; /tmp/script.R`,
      julia: `-e 'rm("src", recursive=true)'; /tmp/script.jl`,
      elixir: `-e 'File.rm_rf("src")'; /tmp/script.exs`,
      tclsh: "/tmp/script.tcl",
    },
    { valued: "-e", stopsAtOperand: true },
    () => interprets({ inline: ["-e", REMOVES_SOURCES], extension: "txt", otherWork: "-v" }),
  ),
  program("osascript", { valued: "-e" }, () => [
    runsAnything("", "run any code", `-e 'do shell script "rm -r src"'`),
  ]),
  program("pwsh powershell", {}, () => [
    runsAnything("", "run any command", "-Command 'Remove-Item -Recurse src'"),
  ]),
  program("cmd", {}, () => [runsAnything("", "run any command", "/c 'rmdir /s src'")]),
  ...alike(
    { "vi vim nvim ex": null, ed: "'!sh /tmp/script.sh'", emacs: "--script /tmp/script.el" },
    {},
    () => [runsAnything("", "run any command", { when: someOperand, lines: ["-c '!sh /tmp/script.sh'"] })],
  ),
];

export const SHELL: readonly Listing[] = [...shells, ...BUILT_INS, ...WRAPPERS, ...INTERPRETERS];
