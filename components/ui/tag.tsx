import type { ReactNode } from "react";

/** A count or a short neutral label. */
export function Tag({ children }: { readonly children: ReactNode }): ReactNode {
  return (
    <span className="bg-ink/7 text-muted inline-flex h-5 shrink-0 items-center gap-1 rounded-full px-1.75 align-middle font-sans text-xs font-medium whitespace-nowrap tabular-nums">
      {children}
    </span>
  );
}
