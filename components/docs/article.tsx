"use client";

import { useRouter } from "next/navigation";
import { useEffect, type MouseEvent, type ReactNode } from "react";
import styles from "./article.module.css";

/** The text of a page of docs/. It must never be given a user's text, which would become markup. */
export function Article({ html }: { readonly html: string }): ReactNode {
  const router = useRouter();

  // The text appears only once the app has started, when the browser has given up looking for the anchor.
  useEffect(() => {
    const heading = document.getElementById(location.hash.slice(1));
    heading?.scrollIntoView();
    heading?.focus();
  }, [html]);

  /** Loading a new page would lose what is only in memory, such as a replayed transcript. */
  function followWithinApp(event: MouseEvent): void {
    const link = (event.target as Element).closest("a");
    const opensElsewhere = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
    if (link?.origin !== location.origin || opensElsewhere) return;
    event.preventDefault();
    router.push(link.pathname.slice(process.env.BASE_PATH?.length) + link.hash);
  }

  return (
    <article
      className={styles.article}
      onClick={followWithinApp}
      dangerouslySetInnerHTML={{ __html: html }}
    />
  );
}
