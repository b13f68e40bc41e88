import { resolvePath } from "../../../shell/paths";
import type { Word } from "../../../shell/bash/syntax";
import { readArguments } from "../../../shell/bash/arguments";
import type { Run } from "../../../effects/run";
import { splitAtBase } from "../../../shell/bash/locate";

/** A working directory. Absent when only running the command would tell. */
export type Directory =
  | {
      readonly path: string;
      /** The shell knows it by its real path, which we do not have, so we cannot tell where `cd ..` leads. */
      readonly isPhysical?: boolean;
    }
  | undefined;

/** Where a shell stands, and where `cd -` and `popd` would take it. */
export interface Position {
  readonly current: Directory;
  readonly previous?: Directory;
  /** Absent when it is not known. */
  readonly stack?: readonly Directory[];
}

/** Where the shell may stand after a command, by how the command ended. */
export interface Outcomes {
  readonly succeeded: readonly Position[];
  readonly failed: readonly Position[];
}

export interface Surroundings {
  readonly home: string;
  /** Whether a `cd` to this path is sure to succeed. */
  readonly canEnter: (path: string) => boolean;
}

export const ANYWHERE: Position = { current: undefined };

const MAX_PATH = 4096;
const GOES_UP = /(^|\/)\.\.(\/|$)/;

export function isMove({ program }: Run): boolean {
  return program === "cd" || program === "pushd" || program === "popd";
}

/** Where the system takes a word, following each link before any `..`, as for `cd -P` and `env -C`. */
export function physically(word: Word, from: Directory, home: string): Directory {
  const split = word.hasGlob ? undefined : splitAtBase(word, { home, cwd: from?.path });
  const path = split && split.base + split.rest;
  return path && path.length <= MAX_PATH ? { path, isPhysical: true } : undefined;
}

/** The directories that `cd` tries in turn: Bash takes `..` off the text first, and failing that asks the system. */
function attempts(word: Word, from: Directory, home: string): Directory[] {
  const physical = physically(word, from, home);
  if (!physical) return [undefined];
  const goesUp = GOES_UP.test(word.value);
  if (from?.isPhysical && physical.path.startsWith(from.path)) return [goesUp ? undefined : physical];
  const logical = { path: resolvePath(physical.path, { home, cwd: "/" }) };
  return goesUp ? [logical, physical] : [logical];
}

function destinations({ program, args }: Run, from: Position, home: string): Directory[] | undefined {
  const { options, operands } = readArguments(args);
  const flags = options.map(({ name }) => name).join();
  const [word] = operands;
  if (program === "popd") return args.length === 0 ? from.stack?.slice(0, 1) : undefined;
  if (operands.length > 1 || word?.value.startsWith("+")) return undefined;
  if (program === "cd" && flags === "-P" && word && word.value !== "-")
    return [physically(word, from.current, home)];
  if (flags !== "") return undefined;
  if (!word) return program === "cd" ? [{ path: home }] : undefined;
  return word.value === "-" ? [from.previous] : attempts(word, from.current, home);
}

/** Follows `cd`, `pushd` or `popd`. */
export function move(run: Run, from: Position, { home, canEnter }: Surroundings): Outcomes {
  const tried = destinations(run, from, home);
  if (!tried) return { succeeded: [ANYWHERE], failed: [from] };
  const { current: previous, stack: before } = from;
  const stack =
    run.program === "cd"
      ? before
      : run.program === "popd"
        ? before?.slice(1)
        : before && [previous, ...before];
  const [first] = tried;
  const isSure = first !== undefined && canEnter(first.path);
  return {
    succeeded: (isSure ? [first] : tried).map((current) => ({ current, previous, stack })),
    failed: isSure ? [] : [from],
  };
}
