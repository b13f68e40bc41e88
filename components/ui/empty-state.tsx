import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface EmptyStateProps {
  readonly icon: LucideIcon;
  readonly title: string;
  readonly actions?: ReactNode;
  /** What to do next. */
  readonly children: ReactNode;
}

export function EmptyState({ icon: Icon, title, actions, children }: EmptyStateProps): ReactNode {
  return (
    <div className="border-edge flex flex-col items-center gap-2 rounded-xl border border-dashed px-6 py-10 text-center">
      <Icon aria-hidden className="text-muted size-6" />
      <p className="text-base font-semibold">{title}</p>
      <p className="text-muted max-w-md">{children}</p>
      {actions && <div className="mt-2 flex flex-wrap justify-center gap-2">{actions}</div>}
    </div>
  );
}
