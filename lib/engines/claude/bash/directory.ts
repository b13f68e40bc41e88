import { resolvePath, type Place } from "../../../shell/paths";
import type { CompiledClaude } from "../compiled";
import { isInWorkingDirectories } from "../rules/path-rules";
import { resolveAnyPath } from "../windows-paths";
import type { Command } from "./command";
import { isReadOnly } from "./read-only";

/** A path that `CDPATH` cannot send elsewhere: `/a`, `./a` or `.`. */
const ANCHORED_PATH = /^(\/|\.\/|\.$)/;

/** What Bash or zsh would expand, but for its quotes. */
const EXPANDS_IF_UNQUOTED = /[{}$`]|^[=~]|=[=~]|^[^=]*=.*:~/s;

/** What the line's `cd` does to the commands around it. */
export interface DirectoryChange {
  /** Each `cd`, `pushd` and `popd`. A `cd` to the working directory's own path counts only beside a pipe. */
  readonly moves: readonly Command[];
  /** Where the first one leads, by its text. */
  readonly target?: string;
  /** Where Claude Code takes this command to run, if it is sure. It is sure less often for one that writes. */
  readonly directoryOf: (command: Command, writes: boolean) => string | undefined;
  /** Whether a pipe stands between the command and the last `cd` before it. */
  readonly isBehindPipe: (command: Command) => boolean;
}

export function staysInPlace({ part, program }: Command, { cwd }: Place): boolean {
  const { words, assignments, redirects } = part;
  return (
    program === "cd" &&
    words.length === 2 &&
    words[1]?.text === cwd &&
    assignments.length + redirects.length === 0
  );
}

/** Whether the line begins with `cd <working directory> &&`, which Claude Code cuts off before all else. */
export function opensInPlace([first, second]: readonly Command[], place: Place): boolean {
  return first !== undefined && staysInPlace(first, place) && second?.part.operator === "&&";
}

export const isPiped = ({ part }: Command): boolean => part.operator === "|" || part.operator === "|&";
const isChained = ({ part }: Command): boolean =>
  part.operator === "&&" || part.within.at(-1)?.kind === "substitution";
const isInBlock = ({ part }: Command): boolean =>
  part.within.some(({ kind }) => kind === "for" || kind === "while" || kind === "if");

/** Claude Code follows the `cd` of `cd ./src && touch a`: the only one, first on its line, with an anchored path. */
function canBeFollowed([move, ...laterMoves]: readonly Command[], [first]: readonly Command[]): boolean {
  if (!move || move !== first || laterMoves.length > 0 || move.part.redirects.length > 0) return false;
  return move.argv.length === 2 && move.argv[0] === "cd" && ANCHORED_PATH.test(move.argv[1] ?? "");
}

/** Oddity "quoted-signs-lose-cd": beside a pipe, `echo "==="` counts as more than a read. */
function readsPlainly(command: Command): boolean {
  const expands =
    command.words.some(({ hasGlob }) => hasGlob) || command.args.some((arg) => EXPANDS_IF_UNQUOTED.test(arg));
  return !expands && command.part.redirects.every(({ operator }) => operator !== "<") && isReadOnly(command);
}

export function findDirectoryChange(
  all: readonly Command[],
  compiled: CompiledClaude,
): DirectoryChange | undefined {
  const place = compiled.context;
  const isMove = ({ program }: Command): boolean =>
    program === "cd" || program === "pushd" || program === "popd";
  const [anyMove] = all.filter(isMove);
  if (!anyMove) return undefined;
  const isBehindPipe = (command: Command): boolean => {
    const last = all.slice(0, all.indexOf(command) + 1).findLast((other) => isPiped(other) || isMove(other));
    return last !== undefined && isPiped(last);
  };
  // Oddity "pipe-loses-cd": `cd ./src && touch a` is followed, but not with a pipe anywhere on the line.
  const losesTrack = all.some(isPiped) && !all.every(readsPlainly);
  const commands = all.filter((command) => !staysInPlace(command, place));
  const moves = commands.filter(isMove);
  if (moves.length === 0)
    return losesTrack && !opensInPlace(all, place)
      ? { moves: [anyMove], target: place.cwd, directoryOf: () => undefined, isBehindPipe }
      : undefined;

  const path = moves[0]?.args.find((arg) => !arg.startsWith("-"));
  const target =
    path === undefined ? undefined : (compiled.isForWindows ? resolveAnyPath : resolvePath)(path, place);
  const isFollowed =
    target !== undefined && isInWorkingDirectories(compiled, target) && canBeFollowed(moves, commands);
  const directoryOf = (command: Command, writes: boolean): string | undefined => {
    if (!isFollowed || losesTrack || isInBlock(command)) return undefined;
    const upToHere = commands.slice(0, commands.indexOf(command) + 1);
    if (upToHere.some(isPiped)) return place.cwd;
    // Oddity "stderr-loses-cd": `cd ./src && touch a 2>&1` is not followed, as if the `&` were an operator.
    if (writes && commands.some(({ part }) => part.redirects.some(({ operator }) => operator.includes("&"))))
      return undefined;
    return (writes ? commands.slice(1) : upToHere.slice(2)).every(isChained) ? target : undefined;
  };
  return { moves, target, directoryOf, isBehindPipe };
}
