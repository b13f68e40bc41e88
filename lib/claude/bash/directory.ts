import { resolvePath, type Place } from "../../shell/paths";
import type { Command } from "./command";

/** What the line's `cd` does to the commands around it. */
export interface DirectoryChange {
  /** Each `cd`, `pushd` and `popd`. A `cd` that spells out the working directory does not count. */
  readonly moves: readonly Command[];
  /** Where the first one leads, by its text. */
  readonly target?: string;
  /** Whether Claude Code is sure that this command runs in `target`. It demands more of a write. */
  readonly isCertainFor: (command: Command, writes: boolean) => boolean;
}

export function staysInPlace({ part, program }: Command, { cwd }: Place): boolean {
  return (
    program === "cd" &&
    part.words.length === 2 &&
    part.words[1]?.text === cwd &&
    part.assignments.length === 0 &&
    part.redirects.length === 0
  );
}

export function findDirectoryChange(all: readonly Command[], place: Place): DirectoryChange | undefined {
  const isMove = (command: Command): boolean =>
    /^(cd|pushd|popd)$/.test(command.program) && !staysInPlace(command, place);
  if (!all.some(isMove)) return undefined;
  const commands = all.filter((command) => !staysInPlace(command, place));
  const moves = commands.filter(isMove);
  const [move] = moves as [Command];
  const path = move.args.find((arg) => !arg.startsWith("-"));
  const isFollowed =
    moves.length === 1 &&
    move === commands[0] &&
    move.argv.length === 2 &&
    move.program === "cd" &&
    move.part.redirects.length === 0 &&
    /^(\/|\.\/|\.$)/.test(path ?? "");
  const isChained = ({ part }: Command): boolean =>
    part.operator === "&&" || part.within.at(-1)?.kind === "substitution";
  const firstBreak = commands.findIndex((command, index) => index > 1 && !isChained(command));
  const isCertainFor = (command: Command, writes: boolean): boolean => {
    if (
      !isFollowed ||
      command.part.within.some(({ kind }) => kind === "for" || kind === "while" || kind === "if")
    )
      return false;
    return writes
      ? commands.slice(1).every(isChained)
      : firstBreak < 0 || commands.indexOf(command) < firstBreak;
  };
  return { moves, target: path === undefined ? undefined : resolvePath(path, place), isCertainFor };
}
