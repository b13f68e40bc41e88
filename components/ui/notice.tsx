import clsx from "clsx";
import { Info, OctagonAlert, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

const ICONS = { info: Info, warning: TriangleAlert, error: OctagonAlert };

interface NoticeProps {
  /** An error is announced to screen readers as it appears. */
  readonly kind?: keyof typeof ICONS;
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

/** Notices differ by icon and weight. Colour is kept for decisions. */
export function Notice({ kind = "info", actions, children }: NoticeProps): ReactNode {
  const Icon = ICONS[kind];
  return (
    <div
      role={kind === "error" ? "alert" : undefined}
      className={clsx(
        "flex flex-wrap items-center gap-x-3 gap-y-2 rounded-lg border px-3 py-2",
        kind === "info" ? "bg-sunken" : "border-ink/60 bg-surface",
      )}
    >
      <div className="flex min-w-0 grow basis-64 gap-2">
        <Icon aria-hidden className={clsx("mt-0.5 size-4 shrink-0", kind === "info" && "text-muted")} />
        <div className="min-w-0 wrap-anywhere">{children}</div>
      </div>
      {actions && <div className="flex flex-wrap gap-2">{actions}</div>}
    </div>
  );
}
