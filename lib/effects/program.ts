import { once } from "../trace/remembered";
import type { Action, Effect } from "./effect";

// The language that the files in programs/ are written in.

/** One start of a program, as an entry's own test sees it. */
export interface Invocation {
  /** Those after the entry's subcommand. */
  readonly operands: readonly string[];
  /** The text of its heredoc or here-string, or what `echo` pipes into it. */
  readonly input?: string;
  /** Whether anything is piped or redirected into it. */
  readonly isFed?: boolean;
  /** The names of the options that are given. */
  readonly options: readonly string[];
  /** Whether any of these options is given. They have spaces between them. */
  has(options: string): boolean;
  valuesOf(options: string): string[];
  /** Whether some of this argument is known only when it runs. */
  isComputed(argument: string): boolean;
  isInProject(path: string): boolean;
}

/** Where packages come from. One name is a different package in each. */
export type Registry = "npm" | "pypi";

/** How a program finds the command that it starts. */
export interface Launch {
  /** How many operands come before the command: the `5` of `timeout 5 make`. */
  readonly skips?: number;
  /** The command is what follows `--`. */
  readonly isAfterDashes?: true;
  /** The command is a package, which is downloaded from there if the project lacks it. */
  readonly packageOf?: Registry;
  /** Its words are joined and handed to a shell, as `eval` and `watch` do. */
  readonly isScript?: true;
  /** It runs on another machine, in a container or in other folders, so its paths are not ours. */
  readonly isElsewhere?: true;
}

/** One thing that a program can do, and how it is asked to. With no condition, it is what the subcommand does. */
export interface Use extends Action {
  /** The subcommand, as in `stash drop|clear`. A `*` is any text within a word, and `**` any number of words. */
  readonly words: string;
  /** A condition: one of these options. */
  readonly option?: string;
  /** A condition on that option's value. */
  readonly value?: RegExp;
  /** A condition: an operand after the subcommand looks like this. */
  readonly operand?: RegExp;
  /** A condition that the others cannot express. */
  readonly when?: (invocation: Invocation) => boolean;
  /** It cancels what the command would otherwise change, as `--dry-run` does. */
  readonly cancels?: true;

  /** The ordinary arguments after the subcommand, for an example. Of several, each is spelt. */
  readonly example?: string | readonly string[];
  /** Values or operands that meet the condition. */
  readonly samples?: readonly string[];
  /** Whole argument lists, for an entry that cannot be spelt from its parts. With none, it is never searched for. */
  readonly lines?: readonly string[];
  /** Text that tells the examples apart from harmless uses, for rules that have to: `repos/` in `gh api`. */
  readonly telltales?: readonly string[];
  /** The letters of other options that people put in one cluster with this one: the `u` of `-uf`. */
  readonly clustersWith?: string;

  /**
   * What becomes of the files that it names. "shown": their contents are put out, which is also assumed where
   * nothing is said. "copied": the last one gets the others' contents. "moved": the others are gone as well.
   * "saved": each address becomes a file of its name. "named": the contents are left alone.
   */
  readonly files?: "shown" | "copied" | "moved" | "changed" | "saved" | "named";
  /** Options whose value is a file or a folder that it writes, besides those of the whole program. */
  readonly outputs?: string;
  /** As a program's `patternOptions`, for one subcommand. */
  readonly patternOptions?: string;
  /** An example that puts out a file, whose path goes in the place of `{}`. */
  readonly shows?: string;
  /** It is an interpreter, and this is where it takes its code from. */
  readonly code?: "argument" | "file" | "input";
  /** It starts the command in its arguments. */
  readonly starts?: Launch;
  /** The values of these options are shell text that it runs. */
  readonly scriptOptions?: string;
  /** The program in its first operand does the work, if it is a known tool from there: `python -m pytest`. */
  readonly delegates?: Registry;
}

export interface Program {
  /** Every name that it goes by. */
  readonly names: readonly string[];
  readonly uses: readonly Use[];
  /** The options that take a value. */
  readonly valued?: string;
  /** For a subcommand that gives an option another meaning, its own such list. */
  readonly valuedIn?: Readonly<Record<string, string>>;
  /** Options that take a name and then a text, which is no operand: `--arg name text`. */
  readonly paired?: string;
  /** A first argument that changes nothing that matters here: the `+nightly` of cargo. */
  readonly ignoresFirst?: RegExp;
  /** The option that, alone, shows its version, where that is not only `--version`. */
  readonly version?: string;
  /** A short option whose value is optional, and so must be attached: `-i.bak`. */
  readonly attached?: string;
  /** Options without a value that may stand before the subcommand. */
  readonly switches?: string;
  /** Options are words with one dash, and do not cluster: `find -name`. */
  readonly hasLongOptionsOnly?: true;
  /** With those, `--exec` is the same as `-exec`. */
  readonly takesTwoDashes?: true;
  /** A long option may be cut short, as `getopt_long` permits. */
  readonly abbreviates?: true;
  /** By subcommand, how far its risky long options can be cut: `--h` is `--hard` to `git reset`. */
  readonly shortestIn?: Readonly<Record<string, string>>;
  /** By subcommand, the harmless letters that can begin a cluster with a risky one: the `q` of `-qf`. */
  readonly lettersIn?: Readonly<Record<string, string>>;
  /** Its options end at the first operand. */
  readonly stopsAtOperand?: true;
  /** A harmless option that can stand before the subcommand, with its value. */
  readonly lead?: string;
  /** The subcommands that take it, where not all do. */
  readonly leadsTo?: RegExp;
  /** Sets of options or subcommands that mean just the same, each after the subcommand that it belongs to. */
  readonly synonyms?: readonly (readonly [words: string, same: readonly string[]])[];
  /** It takes in whole folders: always, or with one of these options. */
  readonly descends?: true | string;
  /** Its first operand is a pattern or a script, unless one of these options gives that. */
  readonly patternOptions?: string;
  /** The option that names the folder from which its other paths start: the `-C` of git. */
  readonly folder?: string;
  /** Options whose values it does not put out, even where they name a file. */
  readonly discreet?: string;
  /** Options whose value is a file that it writes. */
  readonly outputs?: string;
  /** Options whose value is a file that it puts out, whatever becomes of its operands. */
  readonly inputs?: string;
  /** Options whose value is a file of code that it loads. */
  readonly loads?: string;
  /** It runs a command as another user. */
  readonly elevates?: true;
  /** Its job is to bring in whatever an address holds. */
  readonly downloads?: true;
  /** A secret variable in its arguments is the login for its own server, and is not shown. */
  readonly logsIn?: true;
  /** A tool that projects depend on, so `npx` or its like finds it there and downloads nothing. */
  readonly toolOf?: Registry;
  /** By a regex for the subcommand, arguments that suit it better than its entry's example. `null`: it is not spelt. */
  readonly examples?: Readonly<Record<string, string | null>>;
  /** Spellings that it does not have, where it shares its entries with other programs. */
  readonly lacks?: RegExp;
  /** Whole argument lists of its own. Each is a spelling of the entry that applies to it. `{}` is a file that it shows. */
  readonly lines?: readonly string[];
}

type Details = Omit<Use, "words" | "effects" | "does"> & { readonly also?: readonly Effect[] };
type Entry = (words: string, does: string, details?: Details | string) => Use;

function entryFor(...effects: Effect[]): Entry {
  return (words, does, details = {}) => {
    if (typeof details === "string") return { words, effects, does, example: details };
    return { words, effects: details.also ? [...effects, ...details.also] : effects, does, ...details };
  };
}

// Each takes the subcommand, what it does, and then an example or the other details.
export const reads = entryFor("reads");
export const fetches = entryFor("fetches");
export const edits = entryFor("edits");
export const builds = entryFor("builds");
export const installs = entryFor("installs");
export const destroys = entryFor("destroys");
export const publishes = entryFor("publishes");
/** Loses something that is beyond this machine. */
export const destroysRemote = entryFor("destroys", "publishes");
export const secrets = entryFor("secrets");
export const runsAnything = entryFor("runs-anything");
export const permissions = entryFor("permissions");
export const unknown = entryFor("unknown");

/** A wrapper: it does what the command in its arguments does. `example` comes between the two. */
export function wraps(words: string, starts: Launch = {}, example = ""): Use {
  return { words, effects: ["reads"], does: "start another command", starts, example, files: "named" };
}

export function dryRun(words: string, option: string, details: Details = {}): Use {
  return reads(words, "show what it would do", { option, cancels: true, ...details });
}

type Syntax = Omit<Program, "names" | "uses">;

/** A program that is put together on first use. A hook loads the catalogue for every call, and needs little of it. */
export interface Listing {
  readonly names: readonly string[];
  readonly syntax: Syntax;
  readonly load: () => Program;
}

export function program(spaced: string, syntax: Syntax, uses: () => readonly Use[]): Listing {
  const names = spaced.trim().split(/\s+/);
  return { names, syntax, load: once(() => ({ names, ...syntax, uses: uses() })) };
}

/**
 * Programs that are classified alike and spelt differently, by their names. A regex gives the shared spellings that
 * those names lack, and `null` says that they have all. A string gives all their spellings, with `; ` between them.
 */
export function alike(
  spellings: Readonly<Record<string, RegExp | string | null>>,
  syntax: Syntax,
  uses: () => readonly Use[],
): Listing[] {
  const shared = once(uses);
  return Object.entries(spellings).map(([names, own]) =>
    program(
      names,
      typeof own === "string"
        ? { ...syntax, lacks: EVERY_SPELLING, lines: own.split("; ") }
        : { ...syntax, lacks: own ?? undefined },
      shared,
    ),
  );
}

/** For `lacks`, where a name is never typed as a command of its own. */
export const EVERY_SPELLING = /^/;

export const noOperands = ({ operands }: Invocation): boolean => operands.length === 0;
export const someOperand = ({ operands }: Invocation): boolean => operands.length > 0;

/** `a|b|c`, from names with any white space between them. */
export function anyOf(names: string): string {
  return names.trim().split(/\s+/).join("|");
}

/** Each subcommand that an entry's words stand for: `stash drop` and `stash clear`, from `stash drop|clear`. */
export function subcommandsOf(words: string): string[][] {
  return (words.match(/\S+/g) ?? []).reduce<string[][]>(
    (starts, word) => starts.flatMap((start) => word.split("|").map((one) => [...start, one])),
    [[]],
  );
}
