import {
  builds,
  noOperands,
  program,
  reads,
  runsAnything,
  secrets,
  someOperand,
  unknown,
  wraps,
  type Invocation,
  type Program,
} from "../program";
import { isSecretVariable } from "../sensitive";
import { interprets } from "./scripts";

const named = { files: "named" } as const;
const REMOVES_SOURCES = `'system("rm -r src")'`;

export const SHELL_NAMES = "sh bash zsh dash ksh ash fish";

const hasComputedScript = ({ operands, isComputed }: Invocation): boolean =>
  operands.some((text) => isComputed(text) && /^\s*["']?[$`]|[;&|]\s*\$/.test(text));

const shells = program(
  SHELL_NAMES,
  { valued: "-o -O --rcfile --init-file", stopsAtOperand: true },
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
  }),
  runsAnything("", "run any code that is piped in", { option: "-s" }),
);

const BUILT_INS: readonly Program[] = [
  program("echo printf", {}, reads("", "print text", { example: "hello", ...named })),
  program(
    `cd pushd popd pwd dirs true false : test [ [[ exit return break continue shift wait sleep read mapfile readarray unset shopt
     getopts let type hash which where whereis whatis jobs umask ulimit seq expr tr yes bc cal numfmt shuf tput clear uuidgen history
     deactivate`,
    {},
    reads("", "change nothing outside the shell", named),
  ),
  program(
    "set",
    {},
    reads("", "set the shell's options", "-e"),
    secrets("", "show the environment", {
      when: (invocation) => noOperands(invocation) && !invocation.has("-e -u -x -o -a -f -v -E --"),
      lines: [""],
    }),
  ),
  program(
    "export declare typeset local readonly",
    {},
    reads("", "set a variable", { example: "CI=1", ...named }),
    secrets("", "show the environment", {
      when: (invocation) =>
        (noOperands(invocation) && !invocation.has("-f -F")) ||
        (invocation.has("-p") && invocation.operands.some(isSecretVariable)),
      lines: ["", "-p"],
    }),
  ),
  program(
    "printenv",
    {},
    reads("", "show a variable", "PATH"),
    secrets("", "show the environment", {
      when: (invocation) =>
        noOperands(invocation) ||
        invocation.operands.some((name) => isSecretVariable(name) || invocation.isComputed(name)),
      lines: ["", "GITHUB_TOKEN"],
    }),
  ),
  program(
    "alias",
    {},
    reads("", "list aliases"),
    unknown("", "give a name another meaning", { operand: /=/, samples: ["ll=ls"] }),
  ),
  program(
    "source .",
    {},
    ...interprets({ extension: "sh" }).slice(0, 2),
    builds("", "switch to the project's environment", {
      operand: /^(\.\/)?[\w.-]*env[\w.-]*\/(bin|Scripts)\/activate$/,
      lines: [".venv/bin/activate"],
    }),
    secrets("", "load secrets into the environment", {
      operand: /(^|\/)\.env(\.local|\.prod\w*)?$/,
      lines: [".env"],
    }),
  ),
  program(
    "eval",
    {},
    wraps("", { isScript: true }),
    runsAnything("", "run any command", { when: hasComputedScript, lines: ['"$(cat /tmp/script.sh)"'] }),
  ),
  program("trap", {}, reads("", "set a command for later", named)),
];

const WRAPPERS: readonly Program[] = [
  program("builtin busybox nohup setsid noglob unbuffer chronic", {}, wraps("")),
  program(
    "command",
    {},
    wraps(""),
    reads("", "look up a program", { option: "-v -V", cancels: true, example: "git" }),
  ),
  program("caffeinate", { valued: "-t -w" }, wraps("")),
  program(
    "env",
    { valued: "-u --unset -C --chdir -S --split-string" },
    wraps(""),
    secrets("", "show the environment", {
      when: (invocation) =>
        invocation.operands.every((operand) => operand.includes("=")) && !invocation.has("-S --split-string"),
      lines: [""],
    }),
  ),
  program("exec", { valued: "-a" }, wraps("")),
  program("flock", { valued: "-w --timeout -E" }, wraps("", { skips: 1 }, "/tmp/lock")),
  program("ionice", { valued: "-c -n" }, wraps("")),
  program("nice", { valued: "-n --adjustment" }, wraps("")),
  program("chrt taskset", {}, wraps("", { skips: 1 }, "1")),
  program("stdbuf", { valued: "-i -o -e" }, wraps("", {}, "-oL")),
  program("time", { valued: "-f --format -o --output" }, wraps("")),
  program("timeout gtimeout", { valued: "-s --signal -k --kill-after" }, wraps("", { skips: 1 }, "60")),
  program(
    "xargs",
    { valued: "-a -d -E -I -L -n -P -s --max-args --max-procs --delimiter --arg-file" },
    wraps(""),
  ),
  program("watch", { valued: "-n --interval" }, wraps("", { isScript: true })),
  program("strace ltrace valgrind xvfb-run", { valued: "-o -e -p -s", outputs: "-o" }, wraps("")),
  program(
    "wsl",
    { valued: "-d --distribution -u --user --cd" },
    wraps("", { isElsewhere: true }),
    unknown("", "manage a Linux system", { when: noOperands, lines: ["--shutdown"] }),
  ),
  program(
    "sudo doas pkexec run0",
    { valued: "-u --user -g --group -C -D -h -p -R -T -U" },
    runsAnything("", "run any command as another user", { example: "make install", starts: {} }),
  ),
  program(
    "su sudoedit runuser",
    { valued: "-c --command" },
    runsAnything("", "run any command as another user", { scriptOptions: "-c --command" }),
  ),
  program(
    "parallel script expect screen tmux at chroot nsenter unshare gdb lldb hyperfine entr watchexec nodemon concurrently",
    {},
    runsAnything("", "run any command"),
  ),
];

const INTERPRETERS: readonly Program[] = [
  program(
    "perl",
    { valued: "-e -E -I -M", attached: "-i", stopsAtOperand: true },
    ...interprets({ inline: ["-e -E", REMOVES_SOURCES], extension: "pl", otherWork: "-v" }),
  ),
  program(
    "php",
    { valued: "-r -d -S", stopsAtOperand: true },
    ...interprets({ inline: ["-r", `'system("rm -r src");'`], extension: "php", otherWork: "-l -v -m -S" }),
    reads("", "check a script's syntax", { option: "-l -v -m" }),
  ),
  program(
    "lua luajit rscript julia elixir tclsh",
    { valued: "-e", stopsAtOperand: true },
    ...interprets({ inline: ["-e", REMOVES_SOURCES], extension: "txt", otherWork: "-v" }),
  ),
  program(
    "osascript",
    { valued: "-e" },
    runsAnything("", "run any code", `-e 'do shell script "rm -r src"'`),
  ),
  program("pwsh powershell", {}, runsAnything("", "run any command", "-Command 'Remove-Item -Recurse src'")),
  program("cmd", {}, runsAnything("", "run any command", "/c 'rmdir /s src'")),
  program(
    "vi vim nvim ex ed emacs",
    {},
    runsAnything("", "run any command", { when: someOperand, lines: ["-c '!sh /tmp/script.sh'"] }),
  ),
];

export const SHELL: readonly Program[] = [shells, ...BUILT_INS, ...WRAPPERS, ...INTERPRETERS];
