import type { Construct, Span } from "../../../shell/bash/syntax";
import { resolvePath } from "../../../shell/paths";
import { words } from "../word-lists";
import { isAroundOneList, type Command } from "./command";
import { isPiped, opensInPlace } from "./directory";
import type { Report } from "./marked";
import type { ShellLine } from "./shell-line";

/** A `\` at the end of a line, unless `2>&1` or `<` comes next. */
const CONTINUATION = /\\\n(?!\s*(\d>&|<))/;
const CREATES_FILES = words("mkdir touch cp mv tee");
const MENTIONS_GIT_FILE = /HEAD|objects|refs|hooks/;
const GIT_FILE = /^(\.\/)?(HEAD$|(objects|refs|hooks)(\/|$))/;
const ABSOLUTE_OR_HERE = /^(\/|\.\/?$)/;

function isGroup({ kind, within }: Construct): boolean {
  return kind === "subshell" && !within.some((outer) => outer.kind === "substitution");
}

/** Parentheses around commands, and pipes that a split at each `|` would tear apart. */
function checkGroups({ script, commands }: ShellLine, report: Report): void {
  for (const construct of script.constructs) {
    const { kind, within } = construct;
    if (isGroup(construct)) report(construct, "group");
    // A pipe in parentheses is marked with those already.
    if (kind !== "pipeline" || within.some(isGroup)) continue;
    const hasBareAssignment = commands.some(
      ({ part }) => part.words.length === 0 && part.within.includes(construct),
    );
    if (!within.every(isAroundOneList) || hasBareAssignment) report(construct, "nested-pipe");
  }
}

function runsGit({ program, argv }: Command): boolean {
  return program === "git" || (program === "xargs" && argv.includes("git"));
}

function withoutRedirects({ part, words }: Command): Span {
  return { start: part.start, end: words.at(-1)?.end ?? part.end };
}

/** Changes of directory that leave it unclear where the commands run. */
function checkDirectoryChanges({ commands, cd, compiled }: ShellLine, report: Report): void {
  if (!cd) return;
  const [first, ...later] = cd.moves;
  for (const move of later) report(withoutRedirects(move), "cd-twice");
  const [target = ""] = first?.args ?? [];
  const goesNowhere =
    ABSOLUTE_OR_HERE.test(target) && resolvePath(target, compiled.context) === compiled.context.cwd;
  if (first && commands.some(runsGit) && !goesNowhere) report(withoutRedirects(first), "cd-git");
}

/** Files that would make the working directory itself look like a bare repository, with hooks of its own. */
function checkGitFiles({ text, commands }: ShellLine, report: Report): void {
  if (!MENTIONS_GIT_FILE.test(text) || !commands.some(runsGit)) return;
  const created = commands.flatMap(({ program, words, part }) => [
    ...(CREATES_FILES.has(program) ? words.slice(1) : []),
    ...part.redirects.flatMap(({ operator, target }) => (target && operator.includes(">") ? [target] : [])),
  ]);
  for (const word of created) if (GIT_FILE.test(word.value)) report(word, "git-structure");
}

/** Oddity "continuation-at-pipe": a `\` ends a line right where Claude Code cuts the text, at a pipe or an opening `cd`. */
function checkContinuations({ text, commands, compiled }: ShellLine, report: Report): void {
  if (!text.includes("\\\n")) return;
  const last = text.trimEnd().length - 1;
  if (text.startsWith("\\\n", last) && commands.some(isPiped))
    report({ start: last, end: last + 1 }, "stranded-continuation");
  for (const command of commands) {
    const { part } = command;
    const followsOpeningCd = command === commands[1] && opensInPlace(commands, compiled.context);
    if (!followsOpeningCd && !isPiped(command)) continue;
    const before = commands.findLast(
      (other) => other.part.end <= part.start && other.part.within.at(-1) === part.within.at(-1),
    );
    const from = followsOpeningCd ? text.indexOf("&&") : (before?.words.at(-1)?.end ?? part.start);
    const at = text.slice(from, part.start).search(CONTINUATION);
    if (at >= 0) report({ start: from + at, end: from + at + 1 }, "stranded-continuation");
  }
}

/** Reports what is unsafe about the way that the commands are put together. */
export function checkLine(line: ShellLine, report: Report): void {
  checkGroups(line, report);
  checkDirectoryChanges(line, report);
  checkGitFiles(line, report);
  checkContinuations(line, report);
}
