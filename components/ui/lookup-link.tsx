import Link from "next/link";
import type { ReactNode } from "react";

/** It moves within the app and does not load a new page, so Back finds everything as it was left. */
function LookupLink({ href, name }: { readonly href: string; readonly name: string }): ReactNode {
  return (
    <Link
      href={href}
      prefetch={false}
      aria-label={`What is this? Look up ${name}`}
      className="text-muted hover:text-ink decoration-edge inline-block py-1 font-sans text-xs font-normal whitespace-nowrap underline underline-offset-2"
    >
      What is this?
    </Link>
  );
}

/** Leads to the section of the docs about a cause. `engine` and `id` are as a trace gives them. */
export function CauseLink({ engine, id }: { readonly engine: string; readonly id: string }): ReactNode {
  return <LookupLink href={`/docs/reference/causes/#${engine}-${id}`} name={id} />;
}

/** Leads to the section of the docs about a finding's code. */
export function FindingLink({ code }: { readonly code: string }): ReactNode {
  return <LookupLink href={`/docs/reference/findings/#${code}`} name={code} />;
}
