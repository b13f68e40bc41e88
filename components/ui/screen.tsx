import type { ReactNode } from "react";

interface ScreenProps {
  readonly title: string;
  /** One sentence on what the screen is for. */
  readonly summary?: ReactNode;
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

/** The heading and the vertical rhythm that every screen shares. */
export function Screen({ title, summary, actions, children }: ScreenProps): ReactNode {
  return (
    <div className="flex flex-col gap-4">
      <div className="flex flex-wrap items-end justify-between gap-3">
        <div className="min-w-0">
          <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
          {summary && <p className="text-muted mt-0.5">{summary}</p>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-1 sm:gap-2">{actions}</div>}
      </div>
      {children}
    </div>
  );
}
