import { readFile } from "node:fs/promises";
import { Marked, type Token, type Tokens } from "marked";
import { InputError } from "../trace/input-error";
import { readFlags } from "./arguments";
import { EXIT } from "./exit-codes";
import { paint, print } from "./output";

export const help = `Say what a cause or a finding means, with an example and what to do about it.

Usage: whyask explain [ID]

  ID  a cause that check or replay names, such as cd-git, or a code that lint names, such as shadowed

With no ID it lists them all. Where two engines share an ID, both are shown.
To get only one, put its engine in front: claude-variable, harness-variable.`;

// This file is two folders down, both in a checkout (lib/cli) and in the package (dist/js).
const PAGES = ["causes", "findings"].map(
  (name) => new URL(`../../docs/reference/${name}.md`, import.meta.url),
);

/** The part of a page under one third-level heading: `claude: cd-git` for a cause, `shadowed` for a finding. */
interface Section {
  /** The engine of a cause. Absent for a finding. */
  readonly engine?: string;
  readonly id: string;
  readonly tokens: Token[];
}

/** As much as fits a line of 80 columns, up to a space. */
const LINE_OF_WORDS = /\S.{0,77}(?=\s|$)|\S+/g;
const LINE_START = /^(?=.)/gm;

const wrap = (text: string): string => text.replaceAll("\n", " ").match(LINE_OF_WORDS)?.join("\n") ?? "";
const indent = (text: string): string => text.replace(LINE_START, "  ");

const terminalText = new Marked({
  renderer: {
    heading: ({ text }) => `${paint("bold", text)}\n\n`,
    code: ({ text }) => `${indent(text)}\n\n`,
    codespan: ({ raw }) => raw,
    text: ({ text }) => text,
    paragraph({ tokens }) {
      return `${wrap(this.parser.parseInline(tokens))}\n\n`;
    },
    link({ tokens }) {
      return this.parser.parseInline(tokens);
    },
    strong({ tokens }) {
      return this.parser.parseInline(tokens);
    },
  },
});

function sectionUnder({ text }: Tokens.Heading): Section {
  const [first = "", second] = text.split(": ");
  return second === undefined ? { id: first, tokens: [] } : { engine: first, id: second, tokens: [] };
}

function sectionsOf(markdown: string): Section[] {
  const sections: Section[] = [];
  let open: Section | undefined;
  for (const token of terminalText.lexer(markdown)) {
    if (token.type === "heading") {
      open = token.depth === 3 ? sectionUnder(token as Tokens.Heading) : undefined;
      if (open) sections.push(open);
    }
    open?.tokens.push(token);
  }
  return sections;
}

function listOfIds(sections: readonly Section[]): string {
  const groups = [...new Set(sections.map(({ engine }) => engine))].map((engine) => {
    const ids = sections.filter((section) => section.engine === engine).map(({ id }) => id);
    return `${engine ? `Causes (${engine})` : "Findings"}:\n${indent(wrap(ids.sort().join(" ")))}`;
  });
  return groups.join("\n\n");
}

export async function run(args: string[]): Promise<number> {
  const [wanted, ...extra] = readFlags(args, {}, { allowPositionals: true }).positionals;
  if (extra.length > 0) throw new InputError("explain takes one ID. See --help.");
  const sections = (await Promise.all(PAGES.map((page) => readFile(page, "utf8")))).flatMap(sectionsOf);
  const found = sections.filter(
    ({ engine, id }) => wanted === id || (engine && wanted === `${engine}-${id}`),
  );
  if (wanted === undefined) await print(listOfIds(sections));
  else if (found.length > 0)
    await print(terminalText.parser(found.flatMap(({ tokens }) => tokens)).trimEnd());
  else
    throw new InputError(`There is no cause or finding "${wanted}". These exist:\n\n${listOfIds(sections)}`);
  return EXIT.ok;
}
