import { escapeGlob } from "../../../shell/bash/quote";
import type { ConstructKind, Word } from "../../../shell/bash/syntax";
import { resolvePath, type Place } from "../../../shell/paths";
import type { Call } from "../../../trace/call";
import { plainText, type Sentence } from "../../../trace/sentence";
import { findOption } from "../../../shell/bash/arguments";
import { wrapperArguments } from "../../../effects/launchers";
import type { Run } from "../../../effects/run";
import { linesWithin, readLine, type CommandLine, type Step } from "../../../effects/line";
import { isHarmlessTarget, splitAtBase, writtenBy } from "../../../shell/bash/locate";
import { commandOf, filePathOf, kindOf } from "../tools";
import { physically, type Directory, type Surroundings } from "./directory";
import { visitsOf } from "./flow";
import { changesByProgram, type Manner, type Written } from "./programs";

export interface Target {
  /** Absolute. Any `..` stays in it, since after a link only the file system knows where that leads. */
  readonly path: string;
  /** Set if the path holds a glob. */
  readonly pattern?: string;
  /** The word starts with the glob, so a match such as `-r` would be taken for an option. */
  readonly mayBeOption?: boolean;
}

/** Something that a call would write or remove. Only the file system can tell which files that comes to. */
export interface FileChange extends Target, Manner {
  /** What is copied or moved here. For a link, the text that it will hold. */
  readonly sources?: readonly Target[];
}

export interface Changes {
  /** In the order of the line, and once for each directory in which the command may run. */
  readonly seen: readonly FileChange[];
  /** What else may change, each as a phrase that follows "not covered:". */
  readonly notCovered: readonly Sentence[];
  /** Changes may repeat, or come in another order. */
  readonly isUnordered?: boolean;
}

const IN_ORDER = new Set<ConstructKind>(["subshell", "group", "if", "case", "test", "negation", "time"]);
/** The name of a variable that decides which file or program a word stands for, other than where it is only read. */
const STEERING_VARIABLE =
  /(?<![\w$/.-]|\$\{)(HOME|PWD|OLDPWD|CDPATH|PATH|IFS|GLOBIGNORE|BASH_ENV|BASHOPTS|SHELLOPTS|DIRSTACK|POSIXLY_CORRECT|LD_PRELOAD)(?![\w/.])|\$\{(HOME|CDPATH):?=/;
const MAX_QUOTED = 80;

function quoted(text: string): { code: string } {
  return { code: text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text };
}

function targetOf(word: Word, directory: Directory, home: string): Target | undefined {
  // `find -exec` and `xargs -I` fill in the braces.
  const split = word.value.includes("{}") ? undefined : splitAtBase(word, { home, cwd: directory?.path });
  if (!split) return undefined;
  const { base, rest } = split;
  if (!word.hasGlob) return { path: base + rest };
  if (word.pattern === undefined) return undefined;
  // The base takes the place of a `~` or a variable at the start, if there is one.
  const replaced = word.value.length - rest.length;
  const pattern = escapeGlob(base) + (replaced < 0 ? `/${word.pattern}` : word.pattern.slice(replaced));
  return { path: base + rest, pattern, mayBeOption: /^[*?[][^/]*$/.test(word.pattern) };
}

/** A link holds its source as the shell hands it over, and a relative one starts at the link's own folder. */
function linkText(word: Word, directory: Directory, home: string): Target | undefined {
  const isAsWritten = word.expansions.length === 0 && !word.text.startsWith("~");
  return isAsWritten ? { path: word.value } : targetOf(word, directory, home);
}

/** Where the program that `run` starts will run. */
function directoriesInside(run: Run, directories: readonly Directory[], home: string): readonly Directory[] {
  if (run.program !== "env") return directories;
  const { options } = wrapperArguments(run);
  const word = findOption({ options: options.toReversed(), operands: [] }, "-C --chdir")?.value;
  if (!word) return directories;
  const inside = directories.map((directory) => physically(word, directory, home));
  // The shell has expanded globs and `$PWD` in the folder where it stands, and not in this one.
  const isExpandedOutside = run.args.some(
    ({ hasGlob, expansions }) => hasGlob || expansions.some(({ name }) => name === "PWD"),
  );
  return isExpandedOutside ? [...inside, undefined] : inside;
}

class ChangeReader {
  readonly seen: FileChange[] = [];
  readonly notCovered = new Map<string, Sentence>();

  constructor(private readonly surroundings: Surroundings) {}

  readLine(line: CommandLine, start: readonly Directory[]): void {
    if (line.fault) this.noteGap(`what the line does where it cannot be read (${line.fault})`);
    const [, ...variables] = STEERING_VARIABLE.exec(line.text) ?? [];
    for (const name of variables) if (name) this.noteGap(`what follows from a change of ${name}`);
    for (const { kind, name = "" } of line.script.constructs)
      if (kind === "function") this.noteGap("what the function ", quoted(name), " changes");
    for (const { step, redirects, directories } of visitsOf(line, start, this.surroundings)) {
      for (const word of redirects.flatMap((redirect) => writtenBy(redirect) ?? []))
        this.add({ word, action: "write" }, directories);
      if (step) this.readStep(step, directories);
    }
  }

  private noteGap(...gap: Sentence): void {
    this.notCovered.set(plainText(gap), gap);
  }

  private readStep({ runs, inner }: Step, start: readonly Directory[]): void {
    let directories = start;
    for (const run of runs) {
      const { written, isComplete } = changesByProgram(run);
      if (!isComplete)
        this.noteGap("what ", quoted(run.name.text), written.length > 0 ? " changes besides" : " changes");
      for (const change of written) this.add(change, directories);
      directories = directoriesInside(run, directories, this.surroundings.home);
    }
    for (const line of inner) this.readLine(line, directories);
  }

  private add({ word, sources: words, ...manner }: Written, directories: readonly Directory[]): void {
    if (isHarmlessTarget(word) && manner.action !== "move") return;
    for (const directory of directories) {
      const locate = (one: Word, how = targetOf): Target[] => {
        const target = how(one, directory, this.surroundings.home);
        if (!target) this.noteGap(quoted(one.text), ", whose place is known only when it runs");
        return target ? [target] : [];
      };
      const sources = words?.flatMap((one) => locate(one, manner.action === "link" ? linkText : targetOf));
      for (const target of locate(word)) this.seen.push({ ...target, ...manner, sources });
    }
  }
}

/** A path as a tool or a flag gives it, where no shell has a say. */
export function pathFrom(path: string, { home, cwd }: Place): string {
  return path === "~" || path.startsWith("~/")
    ? home + path.slice(1)
    : path.startsWith("/")
      ? path
      : `${cwd}/${path}`;
}

function changesOfCommand(command: string, place: Place, canEnter: Surroundings["canEnter"]): Changes {
  const line = readLine(command, place);
  const reader = new ChangeReader({ home: place.home, canEnter });
  reader.readLine(line, [{ path: place.cwd }]);
  const constructs = linesWithin(line).flatMap(({ script }) => script.constructs);
  const isUnordered = constructs.some(({ kind }) => !IN_ORDER.has(kind));
  return { seen: reader.seen, notCovered: [...reader.notCovered.values()], isUnordered };
}

/** What a call may change. Without `canEnter`, any `cd` may fail. */
export function changesOf(
  call: Call,
  place: Place,
  canEnter: Surroundings["canEnter"] = () => false,
): Changes {
  const kind = kindOf(call);
  if (kind === "shell") return changesOfCommand(commandOf(call), place, canEnter);
  if (kind === "read" || kind === "bookkeeping") return { seen: [], notCovered: [] };
  const given = kind === "write" ? filePathOf(call) : undefined;
  if (!given) return { seen: [], notCovered: [["what the tool ", quoted(call.tool), " changes"]] };
  // A tool may take `..` off the text, or leave it to the system.
  const paths = new Set([pathFrom(given, place), resolvePath(given, place)]);
  const seen = [...paths].map((path): FileChange => ({ path, action: "write" }));
  return { seen, notCovered: [] };
}
