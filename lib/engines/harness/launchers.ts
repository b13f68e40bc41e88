import type { Part, Word } from "../../shell/bash/syntax";
import { findOption, readArguments, type Arguments } from "./arguments";

/** One program that a part starts. */
export interface Run {
  /** Without its folder, and in lower case, since some file systems ignore case. */
  readonly program: string;
  readonly name: Word;
  readonly args: readonly Word[];
}

interface Wrapper {
  readonly valued?: string;
  /** How many operands come before the command: the `5` of `timeout 5 make`. */
  readonly skips?: number;
  /** It starts a command only after this word: `uv run make`. */
  readonly subcommand?: string;
}

/** Programs whose remaining arguments are a command. */
const WRAPPERS = new Map<string, Wrapper>([
  ["builtin", {}],
  ["bundle", { subcommand: "exec" }],
  ["busybox", {}],
  ["caffeinate", { valued: "-t -w" }],
  ["chrt", { skips: 1 }],
  ["command", {}],
  ["doas", { valued: "-u -C" }],
  ["env", { valued: "-u --unset -C --chdir -S --split-string" }],
  ["exec", { valued: "-a" }],
  ["flock", { valued: "-w --timeout -E", skips: 1 }],
  ["ionice", { valued: "-c -n" }],
  ["nice", { valued: "-n --adjustment" }],
  ["nohup", {}],
  ["npx", { valued: "-p --package" }],
  ["pnpm", { subcommand: "exec" }],
  ["poetry", { subcommand: "run" }],
  ["setsid", {}],
  ["stdbuf", { valued: "-i -o -e" }],
  ["sudo", { valued: "-u --user -g --group -C -D -h -p -R -T -U" }],
  ["taskset", { skips: 1 }],
  ["time", { valued: "-f --format -o --output" }],
  ["timeout", { valued: "-s --signal -k --kill-after", skips: 1 }],
  ["uv", { subcommand: "run" }],
  ["xargs", { valued: "-a -d -E -I -L -n -P -s --max-args --max-procs --delimiter --arg-file" }],
]);

const SHELLS = new Set(["sh", "bash", "zsh", "dash", "ksh", "ash", "fish"]);
const FIND_RUNS = /^-(exec|ok)(dir)?$/;

export function isShell(program: string): boolean {
  return SHELLS.has(program);
}

export function programNameOf({ value }: Word): string {
  return value.slice(value.lastIndexOf("/") + 1).toLowerCase();
}

export function runOf([name, ...args]: readonly Word[]): Run | undefined {
  return name && { program: programNameOf(name), name, args };
}

export function joinValues(words: readonly Word[]): string {
  return words.map(({ value }) => value).join(" ");
}

/** A wrapper's own options, which end where its command begins. */
export function wrapperArguments({ program, args }: Run): Arguments {
  return readArguments(args, { ...WRAPPERS.get(program), stopsAtOperand: true });
}

function wrappedWords({ program, args }: Run): readonly Word[] {
  const wrapper = WRAPPERS.get(program);
  if (!wrapper || (wrapper.subcommand && args[0]?.value !== wrapper.subcommand)) return [];
  const own = args.slice(wrapper.subcommand ? 1 : 0);
  const words = readArguments(own, { ...wrapper, stopsAtOperand: true }).operands.slice(wrapper.skips);
  const start = words.findIndex(({ value }) => !/^(\w+=|-$)/.test(value));
  return start < 0 ? [] : words.slice(start);
}

function findCommands(args: readonly Word[]): Word[][] {
  const commands: Word[][] = [];
  let open: Word[] | undefined;
  for (const word of args) {
    if (word.value === ";" || word.value === "+") open = undefined;
    else if (open) open.push(word);
    else if (FIND_RUNS.test(word.value)) commands.push((open = []));
  }
  return commands;
}

/** The programs that this one starts from its arguments. */
export function startedBy(run: Run): Run[] {
  const commands = run.program === "find" ? findCommands(run.args) : [wrappedWords(run)];
  return commands.flatMap((words) => runOf(words) ?? []);
}

function shellScripts(args: readonly Word[], { redirects }: Part): (string | undefined)[] {
  const parsed = readArguments(args, { valued: "-o -O --rcfile --init-file", stopsAtOperand: true });
  if (findOption(parsed, "-c")) return [parsed.operands[0]?.value];
  return redirects.map(
    ({ operator, target, heredoc }) => (operator === "<<<" ? target : heredoc?.body)?.value,
  );
}

function possibleScripts(run: Run, part: Part): (string | undefined)[] {
  const { program, args } = run;
  if (isShell(program)) return shellScripts(args, part);
  const valueOf = (valued: string): string | undefined =>
    findOption(readArguments(args, { valued }), valued)?.value?.value;
  switch (program) {
    case "eval":
      return [joinValues(args)];
    case "watch":
      return [joinValues(readArguments(args, { valued: "-n --interval", stopsAtOperand: true }).operands)];
    case "trap":
      return [readArguments(args).operands[0]?.value];
    case "su":
      return [valueOf("-c --command")];
    case "flock":
      return [args.find((_, index) => /^(-c|--command)$/.test(args[index - 1]?.value ?? ""))?.value];
    case "env": {
      const parsed = wrapperArguments(run);
      const split = findOption(parsed, "-S --split-string")?.value;
      return [split && joinValues([split, ...parsed.operands])];
    }
    default:
      return [];
  }
}

/** The shell text that this program is handed to run, as with `bash -c` and `eval`. */
export function scriptsOf(run: Run, part: Part): string[] {
  return possibleScripts(run, part).filter((script) => script !== undefined);
}
