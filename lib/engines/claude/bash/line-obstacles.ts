import { resolvePath } from "../../../shell/paths";
import type { Script } from "../../../shell/bash/syntax";
import type { Command } from "./command";
import { isPiped, opensInPlace } from "./directory";
import { firstFound, obstacleAt, type Obstacle } from "./obstacle";
import type { Line } from "./part";

/** Parentheses around commands, and pipes that a split at each `|` would tear apart. */
export function findGroupObstacle({ text, commands }: Line, { constructs }: Script): Obstacle | undefined {
  for (const construct of constructs) {
    const { kind, within } = construct;
    if (kind === "subshell" && !within.some((outer) => outer.kind === "substitution"))
      return obstacleAt(text, construct, "group");
    if (kind !== "pipeline") continue;
    const isNested = within.some((outer) => !/^(background|negation|time)$/.test(outer.kind));
    const hasBareAssignment = commands.some(
      ({ part }) => part.words.length === 0 && part.within.includes(construct),
    );
    if (isNested || hasBareAssignment) return obstacleAt(text, construct, "nested-pipe");
  }
  return undefined;
}

/** A `\` that ends a line right where Claude Code cuts the text: at a pipe, or after an opening `cd`. */
export function findStrandedContinuation({ text, commands, compiled }: Line): Obstacle | undefined {
  if (!text.includes("\\\n")) return undefined;
  return firstFound(commands, (command) => {
    const { part } = command;
    const followsOpener = command === commands[1] && opensInPlace(commands, compiled.context);
    if (!followsOpener && !isPiped(command)) return undefined;
    const before = commands.findLast(
      (other) => other.part.end <= part.start && other.part.within.at(-1) === part.within.at(-1),
    );
    const from = followsOpener ? text.indexOf("&&") : (before?.words.at(-1)?.end ?? part.start);
    // A file redirect is cut off with the pipe. `2>&1` and `<` stay with their command.
    const at = text.slice(from, part.start).search(/\\\n(?!\s*(\d>&|<))/);
    return at < 0
      ? undefined
      : obstacleAt(text, { start: from + at, end: from + at + 1 }, "stranded-continuation");
  });
}

function runsGit({ program, argv }: Command): boolean {
  return program === "git" || (program === "xargs" && argv.includes("git"));
}

/** Files that would make the working directory itself look like a bare repository, with hooks of its own. */
export function findGitStructure({ text, commands }: Line): Obstacle | undefined {
  if (!/HEAD|objects|refs|hooks/.test(text) || !commands.some(runsGit)) return undefined;
  const created = commands.flatMap(({ program, words, part }) => [
    ...(/^(mkdir|touch|cp|mv|tee)$/.test(program) ? words.slice(1) : []),
    ...part.redirects.flatMap(({ operator, target }) => (target && operator.includes(">") ? [target] : [])),
  ]);
  const found = created.find(({ value }) => /^(\.\/)?(HEAD$|(objects|refs|hooks)(\/|$))/.test(value));
  return found && obstacleAt(text, found, "git-structure");
}

/** Changes of directory that leave it unclear where the commands run. */
export function findDirectoryObstacle({ text, commands, change, compiled }: Line): Obstacle | undefined {
  if (!change) return undefined;
  const [first, second] = change.moves;
  if (second) return obstacleAt(text, second.part, "cd-twice");

  const [target = ""] = first?.args ?? [];
  const goesNowhere =
    /^(\/|\.\/?$)/.test(target) && resolvePath(target, compiled.context) === compiled.context.cwd;
  return first && commands.some(runsGit) && !goesNowhere ? obstacleAt(text, first.part, "cd-git") : undefined;
}

export function findBackground(
  { text }: Line,
  { constructs }: Script,
  isSoleReason: boolean,
): Obstacle | undefined {
  const background = constructs.find(({ kind }) => kind === "background");
  return (
    background &&
    obstacleAt(
      text,
      { start: background.end - 1, end: background.end },
      isSoleReason ? "background" : "background-too",
    )
  );
}
