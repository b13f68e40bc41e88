import type { Word } from "../../../shell/bash/syntax";
import {
  findOption,
  isOption,
  readArguments,
  type Arguments,
  type Syntax,
} from "../../../shell/bash/arguments";
import { startedBy, wrapperArguments } from "../../../effects/launchers";
import type { Run } from "../../../effects/run";
import { fromSubcommand, RM_RECURSIVE } from "../normalise";

/** How a path changes. */
export interface Manner {
  readonly action: "write" | "replace" | "remove" | "create" | "mkdir" | "chmod" | "copy" | "move" | "link";
  /** A folder changes with all that it holds. Otherwise a folder is left alone. */
  readonly isRecursive?: boolean;
  /** Missing folders above the path are made too. */
  readonly makesParents?: boolean;
  /** The old file is kept under its name with this ending. */
  readonly backupSuffix?: string;
  /** What arrives takes this very path, even if a folder is there. */
  readonly isExact?: boolean;
  /** A copied folder passes its mode on to the folder that it is merged into. */
  readonly keepsMode?: boolean;
}

/** A change whose words are not located yet. */
export interface Written extends Manner {
  readonly word: Word;
  /** What is copied, moved or linked here. */
  readonly sources?: readonly Word[];
}

export interface ProgramChanges {
  readonly written: readonly Written[];
  /** The program changes nothing else. */
  readonly isComplete: boolean;
}

interface FileProgram extends Syntax {
  /** Besides the valued ones. With any other option, we cannot tell all that the program changes. */
  readonly flags: string;
  readonly written: (parsed: Arguments) => Written[];
  readonly isComplete?: (parsed: Arguments) => boolean;
}

const TARGET_FOLDER = "-t --target-directory";
const SED_SCRIPT = "-e --expression";
const SED_TEXT =
  /s([/|#,:@])(?:\\.|(?!\1)[^\\])*\1(?:\\.|(?!\1)[^\\])*\1|\/(?:\\.|[^\\/])*\/|(?<![a-z])[aic][\\ ].*/g;
const MAX_SED_SCRIPT = 2000;

function has(parsed: Arguments, names: string): boolean {
  return findOption(parsed, names) !== undefined;
}

function isLiteral({ expansions }: Word): boolean {
  return expansions.every(({ kind }) => kind === "ansi-c");
}

function isOneWord({ expansions, hasGlob }: Word): boolean {
  return !hasGlob && expansions.every(({ kind, quotes }) => quotes !== undefined || kind === "ansi-c");
}

function each(words: readonly Word[], manner: Manner): Written[] {
  return words.map((word) => ({ word, ...manner }));
}

function sedWords(parsed: Arguments): { scripts: Word[]; files: Word[] } {
  const given = parsed.options.flatMap((option) => (isOption(option, SED_SCRIPT) && option.value) || []);
  // BSD sed takes an empty word after -i.
  const operands = parsed.operands.filter(({ value }) => value !== "");
  const taken = has(parsed, `${SED_SCRIPT} -f --file`) ? 0 : 1;
  return { scripts: [...given, ...operands.slice(0, taken)], files: operands.slice(taken) };
}

function bySed(parsed: Arguments): Written[] {
  const inPlace = findOption(parsed, "-i --in-place");
  const action = has(parsed, "--follow-symlinks") ? "write" : "replace";
  return inPlace ? each(sedWords(parsed).files, { action, backupSuffix: inPlace.value?.value }) : [];
}

/** Outside its regexes and texts, a script writes a file with `w` and runs a command with `e`. */
function isPlainSed(parsed: Arguments): boolean {
  const isPlain = ({ value, hasGlob }: Word): boolean =>
    !hasGlob && value.length <= MAX_SED_SCRIPT && !/[wWe]/.test(value.replace(SED_TEXT, ""));
  const suffix = findOption(parsed, "-i --in-place")?.value?.value ?? "";
  return !has(parsed, "-f --file") && !/[*/]/.test(suffix) && sedWords(parsed).scripts.every(isPlain);
}

function byTransfer(parsed: Arguments, manner: Manner): Written[] {
  const { operands } = parsed;
  const folder = findOption(parsed, TARGET_FOLDER)?.value;
  const word = folder ?? operands.at(-1);
  if (!word) return [];
  const sources = folder ? operands : operands.slice(0, -1);
  // A glob at the end can stand for sources as well as for the destination.
  const leaving = word.hasGlob ? [...sources, word] : sources;
  if (leaving.length === 0) return [];
  const departures = manner.action === "move" ? each(leaving, { action: "remove", isRecursive: true }) : [];
  return [{ word, sources, isExact: has(parsed, "-T --no-target-directory"), ...manner }, ...departures];
}

const TRANSFER_FLAGS = "-f --force -i --interactive -n -v --verbose -T --no-target-directory";

const FILE_PROGRAMS = new Map<string, FileProgram>(
  Object.entries<FileProgram>({
    rm: {
      flags: `${RM_RECURSIVE} -d --dir -f --force -i -I -v --verbose`,
      written: (parsed) =>
        each(parsed.operands, { action: "remove", isRecursive: has(parsed, `${RM_RECURSIVE} -d --dir`) }),
    },
    unlink: { flags: "", written: ({ operands }) => each(operands, { action: "remove" }) },
    rmdir: {
      flags: "-v --verbose --ignore-fail-on-non-empty",
      written: ({ operands }) => each(operands, { action: "remove", isRecursive: true }),
    },
    mv: {
      valued: TARGET_FOLDER,
      flags: `${TRANSFER_FLAGS} -u --update --no-clobber`,
      written: (parsed) => byTransfer(parsed, { action: "move", isRecursive: true }),
    },
    cp: {
      valued: TARGET_FOLDER,
      flags: `${TRANSFER_FLAGS} -u --update --no-clobber -r -R --recursive -a --archive -p -P`,
      written: (parsed) =>
        byTransfer(parsed, {
          action: "copy",
          isRecursive: has(parsed, "-r -R --recursive -a --archive"),
          keepsMode: has(parsed, "-p -a --archive"),
        }),
    },
    ln: {
      valued: TARGET_FOLDER,
      flags: `${TRANSFER_FLAGS} -s --symbolic`,
      written: (parsed) =>
        byTransfer(parsed, { action: "link" }).flatMap((link) =>
          // With -n a link to a folder is replaced, but a real folder is still entered.
          has(parsed, "-n") ? [link, { ...link, isExact: true }] : link,
        ),
      isComplete: (parsed) =>
        has(parsed, "-s --symbolic") &&
        parsed.operands.length > 1 &&
        !parsed.operands.some(({ hasGlob }) => hasGlob),
    },
    tee: { flags: "-a --append -i", written: ({ operands }) => each(operands, { action: "write" }) },
    truncate: {
      valued: "-s --size -r --reference",
      flags: "-c --no-create",
      written: ({ operands }) => each(operands, { action: "write" }),
    },
    touch: {
      valued: "-d --date -r --reference -t",
      flags: "-a -m -c --no-create",
      written: ({ operands }) => each(operands, { action: "create" }),
    },
    mkdir: {
      valued: "-m --mode",
      flags: "-p --parents -v --verbose",
      written: (parsed) =>
        each(parsed.operands, { action: "mkdir", makesParents: has(parsed, "-p --parents") }),
    },
    chmod: {
      // `chmod -x file` has its mode among the options.
      flags: "-r -w -x -c -f -v",
      written: (parsed) => each(parsed.operands.slice(has(parsed, "-r -w -x") ? 0 : 1), { action: "chmod" }),
    },
    sed: {
      valued: `${SED_SCRIPT} -f --file -l --line-length`,
      attached: "-i",
      flags: "-i --in-place -n --quiet -E -r --regexp-extended -s -u -z --follow-symlinks",
      written: bySed,
      isComplete: isPlainSed,
    },
  }),
);

/** Whatever their arguments, these change no file. */
const CHANGE_NOTHING = new Set(
  `: [ basename break cat cd cmp comm continue cut date df diff dirname dirs du echo exit false fgrep egrep grep
  head id jq ls md5sum nl popd printenv printf pushd pwd read readlink realpath seq sha256sum sleep stat tac tail test
  tr true type uname unset wait wc which whoami yes`.split(/\s+/),
);

/** These change nothing but through the command that they start, as long as they have only these options. */
const PLAIN_WRAPPERS = new Map(
  Object.entries({
    builtin: "",
    chrt: "-b -i -o",
    command: "",
    env: "-C --chdir -u --unset",
    exec: "",
    ionice: "-c -n -t",
    nice: "-n --adjustment",
    setsid: "-w --wait",
    stdbuf: "-i -o -e",
    taskset: "-c --cpu-list",
    time: "-p",
    timeout: "-s --signal -k --kill-after --foreground --preserve-status",
  }),
);

/** These change no file, unless their arguments match. */
const WRITE_WITH = new Map([
  ["find", /(^| )-(delete|exec|ok|fprint|fls)/],
  ["git", /^(?!(status|diff|log|show|blame|rev-parse|ls-files)( |$))| --ou/],
  ["rg", /--pre|--hostname-bin/],
  ["set", /^(?!([-+][eux]*(o (pipefail|errexit|nounset))?( |$))+$)/],
  ["sort", /(^| )-(\w*o|-o|-co)/],
]);

function hasOnly({ options }: Arguments, names: string): boolean {
  return options.every((option) => isOption(option, names));
}

/** The script is read as a line of its own, by the rules of Bash. `sh` may lack its braces and `pushd`. */
function isPlainShell({ program, args }: Run): boolean {
  const parsed = readArguments(args, { stopsAtOperand: true });
  const [script] = parsed.operands;
  if (!script || !isLiteral(script) || !has(parsed, "-c") || !hasOnly(parsed, "-c -e -u -x --norc"))
    return false;
  return program === "bash" || (program === "sh" && !/\{\S|pushd|\$'|\[\^/.test(script.value));
}

function changesNothingItself(run: Run): boolean {
  const { program, args } = run;
  if (CHANGE_NOTHING.has(program)) return true;
  if (program === "command" && args[0]?.value === "-v") return true;
  const options = PLAIN_WRAPPERS.get(program);
  if (options !== undefined) {
    const command = startedBy(run)[0]?.name;
    const own = command ? args.slice(0, args.indexOf(command)) : args;
    return own.every(isOneWord) && hasOnly(wrapperArguments(run), options);
  }
  if (program === "export") return args.every(({ value }) => /^\w+(=|$)/.test(value));
  const writing = WRITE_WITH.get(program);
  if (!writing) return isPlainShell(run);
  return args.every(isLiteral) && !writing.test(args.map(({ value }) => value).join(" "));
}

function byGit({ program, args }: Run): Written[] {
  const parsed = readArguments(fromSubcommand(program, args), { valued: "--output" });
  const word = findOption(parsed, "--output")?.value;
  return word ? [{ word, action: "write" }] : [];
}

/** `./rm` is some script, and not the program that we know. */
function isSystemProgram({ program, name }: Run): boolean {
  return [program, `/bin/${program}`, `/usr/bin/${program}`].includes(name.value);
}

/** What a program changes by its arguments. The programs that it starts answer for themselves. */
export function changesByProgram(run: Run): ProgramChanges {
  const known = FILE_PROGRAMS.get(run.program);
  if (!known)
    return {
      written: run.program === "git" ? byGit(run) : [],
      isComplete: isSystemProgram(run) && changesNothingItself(run),
    };
  const parsed = readArguments(run.args, known);
  const written = known.written(parsed);
  const paths = new Set(written.flatMap(({ word, sources = [] }) => [word, ...sources]));
  // A computed word can become any number of options and paths. One that stands as a path is reported as that.
  const isComplete =
    isSystemProgram(run) &&
    hasOnly(parsed, `${known.flags} ${known.valued ?? ""}`) &&
    run.args.every((word) => isLiteral(word) || paths.has(word)) &&
    (known.isComplete?.(parsed) ?? true);
  return { written, isComplete };
}
