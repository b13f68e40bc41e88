import clsx from "clsx";
import type { ReactNode } from "react";

interface PanelProps {
  readonly title?: ReactNode;
  /** Controls at the end of the title row. */
  readonly actions?: ReactNode;
  /** Lets rows and tables run from edge to edge. */
  readonly flush?: boolean;
  readonly className?: string;
  readonly children: ReactNode;
}

export function Panel({ title, actions, flush, className, children }: PanelProps): ReactNode {
  return (
    <section className={clsx("bg-surface min-w-0 overflow-clip rounded-xl border", className)}>
      {title && (
        <div className="flex min-h-11 flex-wrap items-center justify-between gap-x-3 gap-y-1 px-4 py-2">
          <h2 className="min-w-0 text-[13px] font-semibold wrap-anywhere">{title}</h2>
          {actions && <div className="flex flex-wrap items-center gap-1.5">{actions}</div>}
        </div>
      )}
      <div className={clsx(!flush && "px-4 pb-4", !flush && !title && "pt-4")}>{children}</div>
    </section>
  );
}
