import { ANY, covers, type Glob } from "../patterns/glob";

/** A word of a command, with the piece of a pattern that would match it. */
interface PatternWord {
  readonly text: string;
  readonly glob: Glob;
}

/** The same action in other words. */
export interface Respelling {
  readonly command: string;
  /** "with an option before the subcommand" */
  readonly how: string;
  /** The original pattern, respelt in the same way. */
  readonly glob: Glob;
}

/** An option that each program takes before its subcommand, and that changes nothing much. */
const LEADING_OPTIONS = new Map([
  ["git", "-C ."],
  ["gh", "-R acme/app"],
  ["npm", "--prefix ."],
  ["pnpm", "--dir ."],
  ["yarn", "--cwd ."],
  ["pip", "--quiet"],
  ["uv", "--quiet"],
  ["cargo", "--quiet"],
  ["docker", "--log-level warn"],
  ["kubectl", "-n default"],
  ["helm", "-n default"],
  ["terraform", "-chdir=."],
  ["aws", "--region us-east-1"],
  ["gcloud", "--quiet"],
]);

/** The only subcommands of `gh` that take `-R`. */
const GH_REPOSITORY_COMMANDS = /^gh (pr|issue|run|workflow|release|secret|variable|label|cache) /;

/** Under each beginning, sets of words that do the same. */
const SYNONYMS: readonly (readonly [string, readonly string[]])[] = [
  ["gh api", ["-f", "--field", "--raw-field", "-F"]],
  ["gh api", ["-X", "--method"]],
  ["git push", ["--force", "-f"]],
  ["git push", ["--delete", "-d"]],
  ["git branch", ["-D", "--force --delete"]],
  ["git clean", ["-f", "--force"]],
  ["git clean", ["-fd", "-df", "-f -d"]],
  ["git commit", ["--no-verify", "-n"]],
  ["git add", ["-A", "--all"]],
  ["git worktree", ["--force", "-f"]],
  ["rm", ["-rf", "-fr", "-r -f", "-Rf", "--recursive --force"]],
  ["rm", ["-r", "-R", "--recursive"]],
  ["rm", ["-f", "--force"]],
  ["curl", ["-X", "--request"]],
  ["curl", ["-d", "--data"]],
  ["npm", ["install", "i", "add"]],
  ["npm", ["uninstall", "remove", "rm"]],
  ["pip install", ["--upgrade", "-U"]],
  ["docker", ["rm", "container rm"]],
];

/** Flags whose value is the next word, and has to move with them. */
const VALUE_FLAGS = /^(gh api .*(-[fFX]|--(raw-)?field|--method|--input)|git commit .*-m|curl .*-[Xd])$/;

/** Programs that are known to take their flags anywhere among the operands. */
const FREE_ORDER = /^(git|gh|rm|npm|pnpm|pip|cargo|kubectl|helm|aws|gcloud|curl) /;

type Variant = readonly [how: string, words: readonly PatternWord[]];

/** Of two flags that stand for one, a rule names the first, or it would take one for each order and spelling. */
const synonymWord = (text: string): PatternWord => ({ text, glob: text.replace(/ -.*/, ` ${ANY}`) });
const textOf = (words: readonly PatternWord[]): string => words.map(({ text }) => text).join(" ");
const isNamedFlag = ({ text, glob }: PatternWord): boolean => glob !== ANY && /^--?\w/.test(text);
const takesValue = (words: readonly PatternWord[], at: number): boolean =>
  at + 1 < words.length && VALUE_FLAGS.test(textOf(words.slice(0, at + 1)));

function withLeadingOption(words: readonly PatternWord[]): Variant[] {
  const [program, subcommand] = words;
  const option = LEADING_OPTIONS.get(program?.text ?? "");
  if (!option || !subcommand || subcommand.glob === ANY || subcommand.text.startsWith("-")) return [];
  if (program?.text === "gh" && !GH_REPOSITORY_COMMANDS.test(textOf(words))) return [];
  return [["with an option before the subcommand", words.toSpliced(1, 0, { text: option, glob: `-${ANY}` })]];
}

function withSynonyms(words: readonly PatternWord[]): Variant[] {
  return SYNONYMS.filter(([start]) => textOf(words).startsWith(`${start} `)).flatMap(([, synonyms]) => {
    const at = words.findIndex(({ text, glob }) => glob !== ANY && synonyms.includes(text));
    return synonyms
      .filter((synonym) => at > 0 && synonym !== words[at]?.text)
      .map((synonym): Variant => [
        `with \`${synonym}\` for \`${words[at]?.text}\``,
        words.with(at, synonymWord(synonym)),
      ]);
  });
}

function withFlagMoved(words: readonly PatternWord[]): Variant[] {
  const at = words.findIndex(isNamedFlag);
  if (at < 0 || !FREE_ORDER.test(textOf(words))) return [];
  const flag = words.slice(at, at + (takesValue(words, at) ? 2 : 1));
  const rest = words.toSpliced(at, flag.length);
  const firstOperand = rest.findIndex(({ text, glob }) => text !== glob);
  const places = firstOperand < 0 ? [] : [firstOperand, rest.length];
  return places.map((place) => ["with the flag in another place", rest.toSpliced(place, 0, ...flag)]);
}

function withValueJoined(words: readonly PatternWord[]): Variant[] {
  const at = words.findIndex((word, index) => isNamedFlag(word) && takesValue(words, index));
  const [flag, value] = [words[at], words[at + 1]];
  if (!flag || !value) return [];
  const joint = flag.text.startsWith("--") ? "=" : "";
  const joined = { text: flag.text + joint + value.text, glob: flag.text + joint + value.glob };
  return [["with the flag joined to its value", words.toSpliced(at, 2, joined)]];
}

/** Ordinary other ways to type `command`, which `glob` matches. Only the words that the glob names vary. */
export function respell(command: string, glob: Glob): Respelling[] {
  if (/['"\\$`|;&<>\n]/.test(command)) return [];
  const named = glob.split(" ").filter((piece) => piece !== ANY);
  const words = command
    .split(" ")
    .map((text) => ({ text, glob: named.find((piece) => covers(piece, text)) ?? ANY }));
  return [withLeadingOption, withSynonyms, withFlagMoved, withValueJoined]
    .flatMap((vary) => vary(words))
    .map(([how, varied]) => ({
      command: textOf(varied),
      how,
      glob: varied
        .map((word) => word.glob)
        .join(" ")
        .replace(/\0( \0)+(?= |$)/g, ANY),
    }))
    .filter((respelling) => respelling.command !== command);
}
