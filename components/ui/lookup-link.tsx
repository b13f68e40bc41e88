import Link from "next/link";
import type { ReactNode } from "react";

interface LinkTarget {
  /** For a link in a dialog, whose unsaved draft would not outlast leaving the screen. */
  readonly inNewTab?: boolean;
}

/** It moves within the app and does not load a new page, so Back finds the policy and the call as they were. */
function LookupLink({
  href,
  name,
  inNewTab,
}: LinkTarget & { readonly href: string; readonly name: string }): ReactNode {
  return (
    <Link
      href={href}
      prefetch={false}
      target={inNewTab ? "_blank" : undefined}
      aria-label={`What is this? Look up ${name}${inNewTab ? " in a new tab" : ""}`}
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
export function FindingLink({ code, inNewTab }: LinkTarget & { readonly code: string }): ReactNode {
  return <LookupLink href={`/docs/reference/findings/#${code}`} name={code} inNewTab={inNewTab} />;
}
