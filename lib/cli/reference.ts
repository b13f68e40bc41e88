// The pages of the docs that say what each cause, finding and result means. They ship with the package.
import { readFile } from "node:fs/promises";
import { Marked, type Token, type Tokens } from "marked";
import { paint } from "./output";

// This file is two folders down, both in a checkout (lib/cli) and in the package (dist/js).
const PAGES = ["causes", "findings", "reports"].map(
  (name) => new URL(`../../docs/reference/${name}.md`, import.meta.url),
);

/** The part of a page under one third-level heading: `claude: cd-git` for a cause, `shadowed` for a finding. */
export interface Section {
  /** The engine of a cause. Absent for a finding. */
  readonly engine?: string;
  readonly id: string;
  readonly tokens: Token[];
}

/** As much as fits a line of 80 columns, up to a space. */
const LINE_OF_WORDS = /\S.{0,77}(?=\s|$)|\S+/g;
const LINE_START = /^(?=.)/gm;

export const wrap = (text: string): string =>
  text.replaceAll("\n", " ").match(LINE_OF_WORDS)?.join("\n") ?? "";
export const indent = (text: string): string => text.replace(LINE_START, "  ");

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

export async function readReference(): Promise<Section[]> {
  return (await Promise.all(PAGES.map((page) => readFile(page, "utf8")))).flatMap(sectionsOf);
}

/** Without markup, and 80 columns wide. */
export function sectionText(tokens: Token[]): string {
  return terminalText.parser(tokens).trimEnd();
}
