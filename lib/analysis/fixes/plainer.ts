import { parseShell } from "../../shell/bash/parse";
import type { Part, Word } from "../../shell/bash/syntax";
import { isWithin, resolvePath, type Place } from "../../shell/paths";

export interface PlainerSpelling {
  readonly command: string;
  /** What was done to it: "with literal values". */
  readonly how: string;
}

interface Simplification {
  readonly how: string;
  readonly word?: (word: Word, place: Place) => string;
  readonly keepsPart?: (part: Part) => boolean;
  readonly dropsRedirects?: boolean;
  readonly dropsVariables?: boolean;
}

function withLiterals({ text, start, expansions }: Word): string {
  return expansions.reduceRight((spelt, expansion) => {
    const value =
      expansion.kind === "brace"
        ? (/[^{,.]+/.exec(expansion.text)?.[0] ?? "")
        : (expansion.name?.toLowerCase() ?? "value");
    return spelt.slice(0, expansion.start - start) + value + spelt.slice(expansion.end - start);
  }, text);
}

function inProject(word: Word, place: Place): string {
  const path = resolvePath(word.value, place);
  const isPath = /^[/~]|^\.\.(\/|$)/.test(word.value);
  return isPath && !isWithin(path, place.cwd) && /\/[\w.-]+$/.test(path)
    ? `.${path.slice(path.lastIndexOf("/"))}`
    : withLiterals(word);
}

/** Each keeps the simplifications before it. */
const SIMPLIFICATIONS: readonly Simplification[] = [
  { how: "as plain commands with literal values" },
  { how: "without variables in front", dropsVariables: true },
  { how: "without its redirects", dropsRedirects: true },
  { how: "without changing directory", keepsPart: ({ words }) => words[0]?.value !== "cd" },
  { how: "with paths inside the project", word: inProject },
];

function spell(parts: readonly Part[], command: string, style: Simplification, place: Place): string {
  const kept = parts.filter(style.keepsPart ?? (() => true));
  const texts = kept.map(({ assignments, words, redirects, operator }, index) => {
    const joint = index === 0 ? "" : /^\|/.test(operator) ? ` ${operator} ` : " && ";
    const pieces = [
      ...(style.dropsVariables ? [] : assignments.map(({ text }) => text)),
      ...words.map((word, at) => (at === 0 ? withLiterals : (style.word ?? withLiterals))(word, place)),
      ...(style.dropsRedirects
        ? []
        : redirects.flatMap(({ start, end, heredoc }) => (heredoc ? [] : command.slice(start, end)))),
    ];
    return joint + pieces.join(" ");
  });
  return texts.join("");
}

/** The command with less and less of what built-in checks object to. Each does less than the original, or does it otherwise. */
export function plainerSpellings(command: string, place: Place): PlainerSpelling[] {
  const parts = parseShell(command).parts.filter(
    ({ words, within }) => words.length > 0 && within.every(({ kind }) => kind !== "substitution"),
  );
  const [spellings, done]: [PlainerSpelling[], string[]] = [[], []];
  let style: Simplification = { how: "" };
  for (const next of SIMPLIFICATIONS) {
    style = { ...style, ...next };
    const spelt = spell(parts, command, style, place);
    if (spelt === (spellings.at(-1)?.command ?? command) || spelt === "") continue;
    done.push(next.how);
    spellings.push({ command: spelt, how: new Intl.ListFormat("en").format(done) });
  }
  return spellings;
}
