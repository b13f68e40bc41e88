import { programNamed } from "../../effects/catalogue";
import type { Program } from "../../effects/program";
import { namesIn, syntaxOf } from "../../effects/reading";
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

type Variant = readonly [how: string, words: readonly PatternWord[]];

/** Of two flags that stand for one, a rule names the first, or it would take one for each order and spelling. */
const synonymWord = (text: string): PatternWord => ({ text, glob: text.replace(/ -.*/, ` ${ANY}`) });
const textOf = (words: readonly PatternWord[]): string => words.map(({ text }) => text).join(" ");
const isNamedFlag = ({ text, glob }: PatternWord): boolean => glob !== ANY && /^--?\w/.test(text);

function programOf(words: readonly PatternWord[]): Program | undefined {
  return programNamed(words[0]?.text ?? "");
}

/** Whether the flag's value is the next word, which has to move with it. */
function takesValue(words: readonly PatternWord[], at: number): boolean {
  const program = programOf(words);
  return (
    at + 1 < words.length &&
    namesIn(program && syntaxOf(program, words[1]?.text).valued).includes(words[at]?.text ?? "")
  );
}

function withLeadingOption(words: readonly PatternWord[]): Variant[] {
  const { lead, leadsTo = /./ } = programOf(words) ?? {};
  const subcommand = words[1];
  if (
    !lead ||
    !subcommand ||
    subcommand.glob === ANY ||
    subcommand.text.startsWith("-") ||
    !leadsTo.test(subcommand.text)
  )
    return [];
  return [["with an option before the subcommand", words.toSpliced(1, 0, { text: lead, glob: `-${ANY}` })]];
}

function withSynonyms(words: readonly PatternWord[]): Variant[] {
  const sets = programOf(words)?.synonyms?.filter(
    ([subcommand]) => subcommand === "" || subcommand === words[1]?.text,
  );
  return (sets ?? []).flatMap(([, synonyms]) => {
    const at = words.findIndex(
      ({ text, glob }, index) => index > 0 && glob !== ANY && synonyms.includes(text),
    );
    return synonyms
      .filter((synonym) => at > 0 && synonym !== words[at]?.text)
      .map((synonym): Variant => [
        `with \`${synonym}\` for \`${words[at]?.text}\``,
        words.with(at, synonymWord(synonym)),
      ]);
  });
}

/** Whether the program is known to take its flags anywhere among the operands. */
function hasFreeOrder(words: readonly PatternWord[]): boolean {
  const program = programOf(words);
  if (!program || program.stopsAtOperand || program.hasLongOptionsOnly) return false;
  return !program.uses.some(
    (use) => use.starts && (use.words === "" || use.words.split("|").includes(words[1]?.text ?? "")),
  );
}

function withFlagMoved(words: readonly PatternWord[]): Variant[] {
  const at = words.findIndex(isNamedFlag);
  if (at < 0 || !hasFreeOrder(words)) return [];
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
