import { Marked } from "marked";
import type { ReactNode } from "react";
import styles from "./docs-page.module.css";

const renderer = new Marked({
  renderer: {
    // The other pages of docs/ are not part of the site, so a link to one would lead nowhere.
    link({ href, tokens }) {
      return href.startsWith("https://") ? false : this.parser.parseInline(tokens);
    },
  },
});

/** A page of the project's own docs. It must never be given a user's text, which would become markup. */
export function DocsPage({ markdown }: { readonly markdown: string }): ReactNode {
  return (
    <article
      className={styles.page}
      dangerouslySetInnerHTML={{ __html: renderer.parse(markdown, { async: false }) }}
    />
  );
}
