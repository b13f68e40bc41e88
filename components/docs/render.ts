import { Marked, Renderer, type Token } from "marked";
import { anchorOf, routeOf, targetOf, tokensOf } from "./pages";

function pointAtSite(token: Token, file: string): void {
  if (token.type !== "link" && token.type !== "image") return;
  const target = targetOf(token.href, file);
  if (target)
    token.href = `${process.env.BASE_PATH}${routeOf(target.file)}${target.anchor ? `#${target.anchor}` : ""}`;
}

const markdown = new Marked({
  renderer: {
    heading({ depth, text, tokens }) {
      const [id, content] = [anchorOf(text), this.parser.parseInline(tokens)];
      return `<h${depth} id="${id}" tabindex="-1">${depth === 1 ? content : `<a href="#${id}">${content}</a>`}</h${depth}>`;
    },
    // These two scroll sideways on a narrow screen, and the keyboard has to reach them for that.
    table(table) {
      return `<div tabindex="0">${Renderer.prototype.table.call(this, table)}</div>`;
    },
    code(code) {
      return Renderer.prototype.code.call(this, code).replace("<pre>", '<pre tabindex="0">');
    },
  },
});

/** A page of docs/ as HTML, with its links leading to the site's own addresses. */
export function htmlOf(file: string): string {
  const tokens = tokensOf(file);
  markdown.walkTokens(tokens, (token) => pointAtSite(token, file));
  return markdown.parser(tokens);
}
