import type { ReactNode } from "react";
import { Article } from "./article";
import { DocsMenu } from "./docs-menu";
import { htmlOf } from "./render";

/** A page of docs/, such as `guides/stop-a-prompt.md`, beside the menu of all pages. The build renders it. */
export function DocsPage({ file }: { readonly file: string }): ReactNode {
  return (
    <div className="mx-auto flex w-full max-w-280 gap-x-10 gap-y-2 max-lg:flex-col">
      <DocsMenu current={file} />
      <Article html={htmlOf(file)} />
    </div>
  );
}
