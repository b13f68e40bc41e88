import { marked } from "marked";
import Link from "next/link";
import type { ReactNode } from "react";
import { INDEX, routeOf, tokensOf } from "./pages";

interface Group {
  readonly title: string;
  readonly pages: { readonly file: string; readonly title: string }[];
}

/** Each section of the index, with the pages that its table links to. */
function readGroups(): Group[] {
  const groups: Group[] = [];
  for (const token of tokensOf(INDEX)) {
    if (token.type === "heading" && token.depth === 2) groups.push({ title: token.text, pages: [] });
    if (token.type !== "table") continue;
    marked.walkTokens([token], (inner) => {
      if (inner.type === "link") groups.at(-1)?.pages.push({ file: inner.href, title: inner.text });
    });
  }
  return groups;
}

/** Every page beside the text. A narrow screen has no room for that, and gets only the link to the index. */
export function DocsMenu({ current }: { readonly current: string }): ReactNode {
  const linkTo = (file: string, title: string): ReactNode => (
    <Link
      key={file}
      href={routeOf(file)}
      prefetch={false}
      aria-current={file === current ? "page" : undefined}
      className="text-muted hover:text-ink aria-[current]:bg-sunken aria-[current]:text-ink block rounded-lg py-1 max-lg:underline max-lg:underline-offset-2 lg:px-2"
    >
      {title}
    </Link>
  );
  return (
    <nav
      aria-label="Documentation"
      className={`shrink-0 lg:w-60 ${current === INDEX ? "max-lg:hidden" : ""}`}
    >
      {linkTo(INDEX, "All documentation")}
      {readGroups().map(({ title, pages }) => (
        <div key={title} className="mt-4 max-lg:hidden">
          <p className="px-2 pb-1 font-semibold">{title}</p>
          {pages.map((page) => linkTo(page.file, page.title))}
        </div>
      ))}
    </nav>
  );
}
