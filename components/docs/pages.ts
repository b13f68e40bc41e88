/* eslint-disable no-restricted-imports -- Only the build reads docs/. None of this reaches the browser. */
import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { marked, type Token } from "marked";

/** The way in, whose lists of links are also the site's navigation. Files are named from docs/ on. */
export const INDEX = "README.md";

const EXTERNAL = /^https?:\/\//;
const NOT_IN_ANCHOR = /[^\p{L}\p{N} _-]/gu;

export function docsFiles(extension: string): string[] {
  const files = readdirSync("docs", { recursive: true, encoding: "utf8" });
  return files.filter((file) => file.endsWith(extension)).map((file) => file.replaceAll(sep, "/"));
}

export function readDocsFile(file: string): Buffer<ArrayBuffer> {
  return readFileSync(join(process.cwd(), "docs", file));
}

export function tokensOf(file: string): Token[] {
  return marked.lexer(readDocsFile(file).toString());
}

export function titleOf(file: string): string {
  const [first] = tokensOf(file);
  return first?.type === "heading" ? first.text : file;
}

/** The same as GitHub's, so that one link works there and on the site. */
export function anchorOf(heading: string): string {
  return heading.toLowerCase().replace(NOT_IN_ANCHOR, "").replaceAll(" ", "-");
}

/** Where a link in the page `from` leads. Absent for another site. */
export function targetOf(href: string, from: string): { file: string; anchor?: string } | undefined {
  if (EXTERNAL.test(href)) return undefined;
  const [path, anchor] = href.split("#");
  return { file: path ? posix.join(posix.dirname(from), path) : from, anchor };
}

/** A page's or a picture's address on the site, without the base path. */
export function routeOf(file: string): string {
  if (file === INDEX) return "/docs/";
  return file.endsWith(".md") ? `/docs/${file.slice(0, -".md".length)}/` : `/docs/${file}`;
}
