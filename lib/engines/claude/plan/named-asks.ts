// The gate stops the spellings that the catalogue writes out. These asks come from its entries themselves, so they
// also stop an option that stands later, in a cluster or cut short.
import { subcommandsOf, type Program, type Use } from "../../../effects/program";
import { entryIn, namesIn } from "../../../effects/reading";
import { SECRET_MARKS } from "../../../effects/sensitive";
import { isConditional } from "../../../effects/uses";
import { quoteTemplate } from "../../../policy/template";

function listOf(choices: Iterable<string>): string {
  const all = [...new Set(choices)];
  return all.length === 1 ? all.join() : `{${all.join()}}`;
}

/** `cat .env` runs by itself. With a rule for `cat` it would run on any line, and in any address. */
export const SECRET_FILE_ASKS = `Bash(*${listOf([
  ...SECRET_MARKS.flatMap((mark) =>
    mark.endsWith("$") ? [mark.slice(0, -1), `${mark.slice(0, -1)} *`] : `${mark}*`,
  ),
  // At the end only, or a search for `process.env` would ask.
  ".env",
  "://*$(*",
])})`;

/** Nearly any program has an option that names a file to write. These hold settings, or commands that run later. */
export const GUARDED_FILES =
  "Bash(*{.claude/{settings,hooks/},.mcp.json,.git/{config,hooks/},.husky/,.bashrc,.zshrc,.gitconfig}*)";

/** An entry whose option is enough to tell it, whatever the option's value. */
function isToldByOption({ option, value, telltales, cancels }: Use): boolean {
  return option !== undefined && !value && !telltales && !cancels;
}

/** Templates that stop the options of these entries, wherever they stand after `start`, which ends with the subcommand. */
export function optionAsks(
  start: string,
  program: Program,
  subcommand: string | undefined,
  uses: readonly Use[],
): string[] {
  const options = uses.filter(isToldByOption).flatMap(({ option }) => namesIn(option));
  if (options.length === 0) return [];
  const shortest = namesIn(entryIn(program.shortestIn, subcommand));
  const beginnings = options.map((option) => shortest.find((one) => option.startsWith(one)) ?? option);
  const letters = options.flatMap((option) => (option.length === 2 ? option.slice(1) : []));
  const harmless = [...(entryIn(program.lettersIn, subcommand) ?? "")];
  const clusters =
    letters.length > 0 && harmless.length > 0 ? [`-${listOf(harmless)}*${listOf(letters)}`] : [];
  // Without a subcommand, `rm* -r*` would take in `rmdir`.
  const gap = start.includes(" ") ? "* " : " {,* }";
  return [`Bash(${quoteTemplate(start)}${gap}${listOf([...beginnings, ...clusters])}*)`];
}

/** Templates that stop these entries of a program, as far as their subcommand or an option tells them. */
export function entryAsks(name: string, program: Program, uses: readonly Use[]): string[] {
  const named = uses.filter(({ words }) => words !== "" && !words.includes("*"));
  const commandsOf = ({ words }: Use): string[] => subcommandsOf(words).map((one) => one.join(" "));
  const whole = new Set(named.filter((use) => !isConditional(use)).flatMap(commandsOf));
  const byOption = new Set(named.filter(isToldByOption).flatMap(commandsOf));
  return [
    ...named.flatMap((use) => (isConditional(use) ? [] : `Bash(${name} ${listOf(commandsOf(use))} *)`)),
    ...[...byOption]
      .filter((command) => !whole.has(command))
      .flatMap((command) =>
        optionAsks(
          `${name} ${command}`,
          program,
          command.split(" ")[0],
          named.filter((use) => commandsOf(use).includes(command)),
        ),
      ),
  ];
}

/** For these, the gate would need a hundred narrow asks, or has no spelling to go by. */
const PLAIN_USES: readonly (readonly [stem: RegExp, ask: string])[] = [
  [/^gh api$/, "Bash(gh api* {-X,-f,-F,-i,--method,--field,--raw-field,--input,graphql}*)"],
  [/^sort$/, "Bash(sort* --co*)"],
  // A further task could follow.
  [/^mise /, "Bash(mise *::: *)"],
  [/^git (-\S+ (\S+ )?)?(diff|log|show|rev-list|stash)\b/, "Bash(git * --output*)"],
  // Claude Code checks no path behind an option of git's own.
  [/^git -\S+ (\S+ )?diff\b/, "Bash(git -* diff* {--no-index,/dev/null}*)"],
  [/^git (-\S+ (\S+ )?)?restore\b/, "Bash(git *restore* -{-w,W,S*W,q*W}*)"],
  [/^git (-\S+ (\S+ )?)?branch\b/, "Bash(git *branch* -{m,c}f*)"],
  [/^git stash$/, "Bash(git stash -* {drop,clear}*)"],
  [/^chmod$/, "Bash(chmod *-R*)"],
  [/^(ba|z|da)?sh -n$/, "Bash({bash,zsh,dash,sh} -n {-,+}*)"],
];

/** Templates that leave only the plain use of a command that begins so. */
export function plainUseAsks(stem: string): string[] {
  return PLAIN_USES.flatMap(([stems, ask]) => (stems.test(stem) ? ask : []));
}
