import { existsSync } from "node:fs";
import { join } from "node:path";
import { marked } from "marked";
import { expect, test } from "vitest";
import { anchorOf, docsFiles, INDEX, targetOf, tokensOf } from "@/components/docs/pages";

const pages = docsFiles(".md");
const README = "../README.md";

function targetsIn(file: string) {
  const hrefs: string[] = [];
  marked.walkTokens(tokensOf(file), (token) => {
    if (token.type === "link" || token.type === "image") hrefs.push(token.href);
  });
  return hrefs.flatMap((href) => targetOf(href, file) ?? []);
}

const anchorsIn = (file: string) =>
  tokensOf(file).flatMap((token) => (token.type === "heading" ? anchorOf(token.text) : []));

test.each([README, ...pages])("every link in %s leads somewhere", (page) => {
  const broken = targetsIn(page).filter(({ file, anchor }) => {
    // The site has only what is in docs/.
    const isOffSite = page !== README && file.startsWith("../");
    return (
      isOffSite ||
      !existsSync(join("docs", file)) ||
      (anchor !== undefined && !anchorsIn(file).includes(anchor))
    );
  });
  expect(broken).toEqual([]);
});

test.each(pages)("no two headings in %s share an anchor", (page) => {
  expect(anchorsIn(page)).toEqual([...new Set(anchorsIn(page))]);
});

test("the index leads to every page, and every picture is on one", () => {
  const listed = targetsIn(INDEX).map(({ file }) => file);
  expect(pages.filter((page) => page !== INDEX && !listed.includes(page))).toEqual([]);
  const shown = pages.flatMap(targetsIn).map(({ file }) => file);
  expect(docsFiles(".png").filter((picture) => !shown.includes(picture))).toEqual([]);
});
