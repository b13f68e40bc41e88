// Gemini CLI has a list of commands that run and one of commands that ask. Both look at the line as one row of
// words, operators included, and only when no rule with a pattern has matched it.
import { parse } from "shell-quote";
import { isWithin, resolvePath, type Place } from "../../shell/paths";

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(" "));

const TAKE_NO_FILE = setOf("echo expr false id pwd seq tr true uname which whoami");
const READ_FILES = setOf("cat cut grep head ls nl numfmt paste rev stat tac tail uniq wc");
const FIND_ACTIONS = setOf("-exec -execdir -ok -okdir -delete -fls -fprint -fprint0 -fprintf");
const GIT_READS = setOf("status log diff show branch");
const GIT_VALUED = setOf("-C --exec-path --git-dir --namespace --super-prefix --work-tree");
const GIT_CONFIG = /^(-c|--config-env(=|$))/;
const GIT_UNSAFE = /^--((output|exec)(=|$)|(ext-diff|textconv|paginate)$)/;
const BRANCH_LISTING = /^(--(list|show-current|all|remotes|verbose|format=.*)|-[larv]|-vv)$/s;
const BASE64_OUTPUT = /^(-o|--output(=|$))/;
const BEFORE_A_PROGRAM = setOf("sudo env time && || ; | & (");

/** Every variable counts as empty. There are no words if the line cannot be read. */
export function wordsOf(line: string): string[] {
  try {
    return parse(line).map((entry) =>
      typeof entry === "string" ? entry : "pattern" in entry ? entry.pattern : "op" in entry ? entry.op : "",
    );
  } catch {
    return [];
  }
}

/** Absent for a subcommand that is on neither list. */
function isGitReading(rest: readonly string[]): boolean | undefined {
  if (rest.some((word) => GIT_CONFIG.test(word))) return false;
  const at = rest.findIndex((word, index) => !word.startsWith("-") && !GIT_VALUED.has(rest[index - 1] ?? ""));
  if (!GIT_READS.has(rest[at] ?? "")) return undefined;
  const after = rest.slice(at + 1);
  return after.every((word) => (rest[at] === "branch" ? BRANCH_LISTING.test(word) : !GIT_UNSAFE.test(word)));
}

export function isDangerous(words: readonly string[]): boolean {
  const [program = "", ...rest] = words.slice(
    Math.max(
      0,
      words.findIndex((word) => word !== "sudo"),
    ),
  );
  const has = (pattern: RegExp): boolean => rest.some((word) => pattern.test(word));
  if (/(^|\/)rg$/.test(program)) return has(/^(--(pre|hostname-bin)(=|$)|--search-zip$|-z$)/);
  if (program === "rm") return /^-(f|rf|fr)$/.test(rest[0] ?? "");
  if (program === "ln") return has(/^(--symbolic$|-(?!-).*s)/);
  if (program === "find") return rest.some((word) => FIND_ACTIONS.has(word));
  if (program === "base64") return has(BASE64_OUTPUT);
  return program === "git" && isGitReading(rest) === false;
}

/** The part of an argument that is taken for a path. */
function pathIn(word: string, program: string): string {
  if (!word.startsWith("-")) return word;
  if (program === "grep" && /^-f./.test(word)) return word.slice(2);
  return word.includes("=") ? word.slice(word.indexOf("=") + 1) : "";
}

export function isReadOnly(words: readonly string[], place: Place): boolean {
  const [program = "", ...rest] = words;
  const staysInside = (path: string): boolean =>
    !/[$`]|^~[^/]/.test(path) && isWithin(resolvePath(path, place), place.cwd);
  const operands = rest.filter((word) => !word.startsWith("-"));
  if (TAKE_NO_FILE.has(program)) return true;
  if (READ_FILES.has(program)) return rest.every((word) => staysInside(pathIn(word, program)));
  if (program === "cd") return (operands.length > 0 ? operands : ["~"]).every(staysInside);
  if (program === "find" || program === "base64") return !isDangerous(words) && operands.every(staysInside);
  if (program === "git") return isGitReading(rest) === true;
  const [flag, script = "", file = ""] = rest;
  return (
    program === "sed" &&
    rest.length <= 3 &&
    flag === "-n" &&
    /^\d+(,\d+)?p$/.test(script) &&
    staysInside(file)
  );
}

export function runsGit(words: readonly string[]): boolean {
  const unassigned = words.filter((word) => !/^[A-Za-z_]\w*=/.test(word));
  return unassigned.some(
    (word, at) => /(^|\/)git$/i.test(word) && (at === 0 || BEFORE_A_PROGRAM.has(unassigned[at - 1] ?? "")),
  );
}
