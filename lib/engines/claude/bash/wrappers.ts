import { words } from "../word-lists";

/** Variables that an allow rule looks past. */
const TOLERATED = words(`
  ANTHROPIC_API_KEY BLOCKSIZE BLOCK_SIZE CGO_ENABLED CHARSET CI CLICOLOR CLICOLOR_FORCE COLORTERM COLUMNS
  DEBIAN_FRONTEND FORCE_COLOR GCC_COLORS GIT_TERMINAL_PROMPT GO111MODULE GOARCH GOEXPERIMENT GOOS GREP_COLOR
  GREP_COLORS LANG LANGUAGE LC_ALL LC_CTYPE LC_TIME LINES LSCOLORS LS_COLORS NODE_ENV NO_COLOR PYTEST_DEBUG
  PYTEST_DISABLE_PLUGIN_AUTOLOAD PYTHONDONTWRITEBYTECODE PYTHONUNBUFFERED RUST_BACKTRACE RUST_LOG TERM TIME_STYLE TZ`);

const LOCALE_VARIABLES = words("LANG LC_ALL LC_CTYPE");

const UNQUOTED_ASSIGNMENT = /^(\w+)=([\w./:-]+)$/;
const PLAIN_OR_UTF8_LOCALE = /^(C|POSIX|.+\.utf-?8)$/i;
/** `TZ=/tmp/zone` names a file to load, where `TZ=Europe/Paris` names a zone. */
const ZONE_FILE = /^[/.:]|\.\./;

/** Whether an allow rule looks past this assignment, as typed: `CI=1` is tolerated, and `CI="1"` is not. */
export function isToleratedAssignment(text: string): boolean {
  const [, name = "", value = ""] = UNQUOTED_ASSIGNMENT.exec(text) ?? [];
  if (LOCALE_VARIABLES.has(name)) return PLAIN_OR_UTF8_LOCALE.test(value);
  if (name === "TZ") return !ZONE_FILE.test(value);
  return TOLERATED.has(name);
}

const NO_OPTIONS = /^/;

/** Wrappers that every rule looks through, each with the only options that it may have. */
const TRANSPARENT = new Map([
  [
    "timeout",
    /^(?:(?:--foreground|--preserve-status|--verbose|-v|--(?:kill-after|signal)[= ][\w.+-]+|-[ks] ?[\w.+-]+) )*\d+(?:\.\d+)?[smhd]? /,
  ],
  ["nice", /^(?:-n -?\d+ |-\d+ )?/],
  ["stdbuf", /^(?:-[ioe][LN\d]+ )+/],
  ["command", /^(?:-p )*(?:-- )?(?!-)/],
  ["builtin", /^(?:-- )?(?!-)/],
  ["time", NO_OPTIONS],
  ["nohup", NO_OPTIONS],
  ["noglob", NO_OPTIONS],
]);

/** A wrapper and its options take up no more words than this. */
const LONGEST_WRAPPER = 12;

/** How many words the transparent wrapper at `from` takes up: 2 in `timeout 5 make`, and 0 if there is none. */
export function transparentWrapperLength(
  texts: readonly string[],
  from: number,
  name = texts[from] ?? "",
): number {
  const options = TRANSPARENT.get(name)?.exec(texts.slice(from + 1, from + LONGEST_WRAPPER).join(" "))?.[0];
  if (options === undefined) return 0;
  const length = options.split(" ").length;
  return from + length < texts.length ? length : 0;
}

interface Launcher {
  /** Options that take the next word. */
  readonly valued: ReadonlySet<string>;
  /** An operand that comes before the command, such as the `5` of `timeout 5 make`. */
  readonly operand?: RegExp;
  /** Options whose value is the command line itself, as in `flock lock -c make`. */
  readonly inline?: ReadonlySet<string>;
}

function launcher(valued = "", operand?: RegExp, inline = ""): Launcher {
  return { valued: words(valued), operand, inline: words(inline) };
}

const NUMBER = /^\d/;
const ANY_WORD = /^/;

/** Programs that start another. Ask and deny rules look through all of them, with any options. */
const LAUNCHERS = new Map(
  Object.entries({
    timeout: launcher("-k -s --kill-after --signal", NUMBER),
    nice: launcher("-n --adjustment"),
    stdbuf: launcher("-i -o -e --input --output --error"),
    time: launcher("-f -o --format --output"),
    command: launcher(),
    builtin: launcher(),
    nohup: launcher(),
    noglob: launcher(),
    nocorrect: launcher(),
    exec: launcher("-a"),
    env: launcher("-u -C --unset --chdir", undefined, "-S --split-string"),
    sudo: launcher("-u -g -h -p -C -D -R -T -U -r -t --user --group --host --prompt --chdir --role --type"),
    doas: launcher("-u -C"),
    pkexec: launcher("--user"),
    xargs: launcher("-a -d -E -I -L -n -P -s --arg-file --delimiter --max-args --max-procs --max-chars"),
    watch: launcher("-n --interval"),
    setsid: launcher(),
    ionice: launcher("-c -n -p --class --classdata"),
    chrt: launcher("", NUMBER),
    taskset: launcher("", NUMBER),
    flock: launcher("-w -E --timeout --wait", ANY_WORD, "-c --command"),
    strace: launcher("-o -e -p -s -u -E -P"),
    ltrace: launcher("-o -e -p -s -u -l"),
    script: launcher("", ANY_WORD, "-c --command"),
    nsenter: launcher("-t --target -S -G"),
    unshare: launcher("-S -G -R -w"),
    "sandbox-exec": launcher("-f -n -p -D"),
  }),
);

/** Every program that some rule looks through. */
export const WRAPPER_NAMES: ReadonlySet<string> = new Set(LAUNCHERS.keys());

export function baseName(program: string): string {
  return program.includes("/") ? program.slice(program.lastIndexOf("/") + 1) : program;
}

const ASSIGNMENT = /^[A-Za-z_]\w*\+?=/;

export function isAssignment(text: string): boolean {
  return ASSIGNMENT.test(text);
}

/** `command -v make` says where `make` is, and does not start it. */
const LOOKUP_OPTION = /^-.*[vV]/;

/** Where the program stands that the launcher at `from` starts: 3 in `sudo -u web make`. Absent if it starts none. */
export function launchedAt(values: readonly string[], from: number): number | undefined {
  const name = baseName(values[from] ?? "");
  const found = LAUNCHERS.get(name);
  if (!found) return undefined;
  let { operand } = found;
  for (let index = from + 1; index < values.length; index++) {
    const value = values[index] ?? "";
    if (name === "command" && LOOKUP_OPTION.test(value)) return undefined;
    if (found.inline?.has(value)) return index + 1 < values.length ? index + 1 : undefined;
    if (found.valued.has(value)) index++;
    else if (value.startsWith("-") || isAssignment(value)) continue;
    else if (operand?.test(value)) operand = undefined;
    else return index;
  }
  return undefined;
}
